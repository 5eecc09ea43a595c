import { create } from "zustand";
import { openFiles } from "../store/open-files.ts";

/** A slider, a switch and a file picker are inputs too, but text means nothing to them. */
const TAKES_PASTE = "dialog, textarea, input:not([type=range], [type=checkbox], [type=radio], [type=file])";

type DragType = "dragenter" | "dragleave" | "dragover" | "drop";

/** How many elements a dragged file is over. */
export const useDragDepth = create(() => 0);

/** Opens the files that are dropped, and the tables that are pasted, anywhere on the page. */
export function listenForFiles(): void {
  // Each element that the drag crosses fires a pair of events, the next one's `enter` before the last one's `leave`.
  const count = (step: number): void => useDragDepth.setState((depth) => Math.max(0, depth + step), true);
  onFileDrag("dragenter", () => count(1));
  onFileDrag("dragleave", () => count(-1));
  onFileDrag("dragover", (event) => event.preventDefault());
  onFileDrag("drop", (event) => {
    useDragDepth.setState(0, true);
    if (event.defaultPrevented) return; // A drop zone inside the page has taken it.
    event.preventDefault(); // Or the browser would leave the page to show the file.
    void openFiles([...(event.dataTransfer?.files ?? [])]);
  });

  addEventListener("paste", ({ target, clipboardData }) => {
    if (!clipboardData || (target instanceof Element && target.closest(TAKES_PASTE))) return;
    // A spreadsheet offers a picture of its cells too, so text comes first.
    const text = clipboardData.getData("text/plain");
    void openFiles(
      text.trim().includes("\n") ? [new File([text], "Pasted table")] : [...clipboardData.files],
    );
  });
}

function onFileDrag(type: DragType, handle: (event: DragEvent) => void): void {
  addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && handle(event));
}
