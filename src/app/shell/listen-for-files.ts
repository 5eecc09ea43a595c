/** A slider, a switch and a file picker are inputs too, but text means nothing to them. */
const TAKES_PASTE = "dialog, textarea, input:not([type=range], [type=checkbox], [type=radio], [type=file])";

/** Hears of files dropped, and tables pasted, anywhere on the page. Returns a function that stops listening. */
export function listenForFiles(
  onFiles: (files: File[]) => void,
  onDragging: (isOver: boolean) => void,
): () => void {
  const listening = new AbortController();
  const onFileDrag = (
    type: "dragenter" | "dragleave" | "dragover" | "drop",
    handle: (event: DragEvent) => void,
  ): void =>
    addEventListener(
      type,
      (event) => event.dataTransfer?.types.includes("Files") && handle(event),
      listening,
    );

  // Each element that the drag crosses fires a pair of events, the next one's `enter` before the last one's `leave`.
  let entered = 0;
  onFileDrag("dragenter", () => onDragging(++entered > 0));
  onFileDrag("dragleave", () => {
    entered = Math.max(0, entered - 1);
    onDragging(entered > 0);
  });
  onFileDrag("dragover", (event) => event.preventDefault());
  onFileDrag("drop", (event) => {
    entered = 0;
    onDragging(false);
    if (event.defaultPrevented) return; // A drop zone inside the page has taken it.
    event.preventDefault(); // Or the browser would leave the page to show the file.
    onFiles([...(event.dataTransfer?.files ?? [])]);
  });

  addEventListener(
    "paste",
    ({ target, clipboardData }) => {
      if (!clipboardData || (target instanceof Element && target.closest(TAKES_PASTE))) return;
      // A spreadsheet offers a picture of its cells too, so text comes first.
      const text = clipboardData.getData("text/plain");
      onFiles(text.trim().includes("\n") ? [new File([text], "Pasted table")] : [...clipboardData.files]);
    },
    listening,
  );
  return () => listening.abort();
}
