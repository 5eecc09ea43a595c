import { type FormEvent, type ReactElement, useEffect, useRef, useState } from "react";
import { messageOf } from "../../core/input-error.ts";
import type { Downloaded } from "../../runtime/model/download.ts";
import type { TableSource } from "../../runtime/workers/protocol.ts";
import { Alert } from "../../ui/Boundary.tsx";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { TextField } from "../../ui/TextField.tsx";
import { tab } from "../store/app.ts";
import { offerFile } from "../store/ways-in.ts";
import { fetchTable } from "./fetch-table.ts";
import "./data.css";

/** Opens a table that is not a file on this machine: pasted cells, or a link. */
export function OpenElsewhere({ onClose }: { onClose: () => void }): ReactElement {
  const [text, setText] = useState("");
  const [address, setAddress] = useState("");
  const [progress, setProgress] = useState<Downloaded>();
  const [error, setError] = useState<string>();
  const downloading = useRef<AbortController>(null);
  useEffect(() => () => downloading.current?.abort(), []);

  /** The dialog stays until the table is in, so that a refusal loses nothing that was typed. */
  async function open({ name, blob }: TableSource): Promise<void> {
    if (await offerFile(tab, new File([blob], name))) onClose();
  }

  async function openAddress(event: FormEvent): Promise<void> {
    event.preventDefault();
    downloading.current = new AbortController();
    const { signal } = downloading.current;
    setError(undefined);
    setProgress({ loaded: 0 });
    try {
      await open(await fetchTable(address, signal, setProgress));
    } catch (failure) {
      setError(messageOf(failure));
    }
    setProgress(undefined);
  }

  return (
    <Dialog title="Paste or link" onClose={onClose}>
      <div className="stack elsewhere">
        <label htmlFor="pasted-table">Paste cells from a spreadsheet, or CSV text</label>
        <textarea
          id="pasted-table"
          className="control"
          rows={9}
          wrap="off"
          spellCheck={false}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <Button
          variant="primary"
          disabled={!text.trim()}
          onClick={() => open({ name: "Pasted table", blob: new Blob([text]) })}
        >
          Use this table
        </Button>
      </div>
      <form className="stack elsewhere" onSubmit={openAddress}>
        <div className="inline">
          <TextField
            label="Or give a file's URL"
            inputMode="url"
            placeholder="https://"
            value={address}
            onChange={setAddress}
          />
          <Button type="submit" disabled={!address.trim() || progress !== undefined}>
            Download
          </Button>
        </div>
        {progress && (
          <progress aria-label="Downloading" value={progress.total && progress.loaded / progress.total} />
        )}
        <Alert>{error}</Alert>
        <p className="note">
          Your browser fetches it directly. Links to GitHub files and shared Google Sheets are turned into
          links to their CSV.
        </p>
      </form>
    </Dialog>
  );
}
