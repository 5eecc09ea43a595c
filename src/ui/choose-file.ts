/** Opens the browser's file picker. Resolves to nothing if the user cancels. */
export function chooseFile(): Promise<File | undefined> {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  return new Promise((resolve) => {
    input.onchange = () => resolve(input.files?.[0]);
    input.oncancel = () => resolve(undefined);
    input.click();
  });
}
