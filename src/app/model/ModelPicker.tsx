import { type FormEvent, type ReactElement, useRef, useState } from "react";
import { toSource } from "../../runtime/model/source.ts";
import { Alert } from "../../ui/Boundary.tsx";
import { Button } from "../../ui/Button.tsx";
import { useWorkspace } from "../store/workspace.ts";
import { cancelTrial, restoreShippedModel, tryModel, useModelAttempt } from "./switch-model.ts";
import "./model-picker.css";

/** Lets MetaTree run another network, such as an export of the authors' checkpoint, from a file or a URL. */
export function ModelPicker(): ReactElement {
  const model = useWorkspace((state) => state.model);
  const { status, error } = useModelAttempt();
  const [address, setAddress] = useState("");
  const fileInput = useRef<HTMLInputElement>(null);

  function openAddress(event: FormEvent): void {
    event.preventDefault();
    void tryModel(toSource(address));
  }

  return (
    <div className="stack model-picker">
      <div className="row">
        <span role="status">{status ?? `Model: ${model?.name ?? "Copse’s own"}`}</span>
        {status && (
          <Button small variant="quiet" onClick={cancelTrial}>
            Cancel
          </Button>
        )}
        {model && !status && (
          <Button small variant="quiet" onClick={restoreShippedModel}>
            Use the shipped model
          </Button>
        )}
      </div>
      <form className="row" onSubmit={openAddress}>
        <Button onClick={() => fileInput.current?.click()}>Choose an ONNX file</Button>
        <input
          ref={fileInput}
          type="file"
          accept=".onnx"
          hidden
          onChange={({ target }) => {
            const [file] = target.files ?? [];
            if (file) void tryModel({ name: file.name, bytes: file });
            target.value = ""; // Or choosing the same file again would do nothing.
          }}
        />
        <input
          type="url"
          className="control"
          aria-label="URL of an ONNX model"
          placeholder="or give its URL"
          required
          value={address}
          onChange={({ target }) => setAddress(target.value)}
        />
        <Button type="submit" disabled={!URL.canParse(address)}>
          Load
        </Button>
      </form>
      <Alert>{error}</Alert>
    </div>
  );
}
