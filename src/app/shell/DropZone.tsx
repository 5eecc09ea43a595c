import type { ReactElement } from "react";
import { Button } from "../../ui/Button.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { useWorkspace, workspace } from "../store/app.ts";
import { openFiles } from "../store/open-files.ts";
import { useDragDepth } from "./listen-for-files.ts";
import "./drop-zone.css";

const FILE_PICKER = "file-picker";

export function chooseFile(): void {
  document.getElementById(FILE_PICKER)?.click();
}

/** The file picker, and the progress of a read. A file may be dropped or pasted anywhere on the page. */
export function DropZone(): ReactElement {
  const reading = useWorkspace((state) => state.reading);
  const isDragging = useDragDepth((depth) => depth > 0);
  return (
    <div className="drop-zone">
      <label className="inline" title="CSV, Excel or Parquet, a tree's JSON or a Copse project">
        <input
          id={FILE_PICKER}
          type="file"
          className="visually-hidden"
          onChange={({ target }) => {
            void openFiles([...(target.files ?? [])]);
            target.value = ""; // Or choosing the same file again would do nothing.
          }}
        />
        <Icon name="upload" />
        <strong>Drop or choose a table</strong>
      </label>
      {reading && (
        <div className="inline reading">
          <span className="note ellipsis" role="status">
            Reading {reading.name}
          </span>
          <progress value={reading.done} aria-label="Reading" />
          <Button variant="quiet" small onClick={() => workspace.cancelOpening()}>
            Cancel
          </Button>
        </div>
      )}
      {isDragging && (
        <div className="drop-veil">
          <p>
            <strong>Drop to grow trees</strong>A CSV, Excel or Parquet file, a tree's JSON or a Copse project
          </p>
        </div>
      )}
    </div>
  );
}
