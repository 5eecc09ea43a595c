import { type FormEvent, type ReactElement, useState } from "react";
import { toSource } from "../../runtime/model/source.ts";
import { Alert } from "../../ui/Boundary.tsx";
import { Button } from "../../ui/Button.tsx";
import { chooseFile } from "../../ui/choose-file.ts";
import { TextField } from "../../ui/TextField.tsx";
import { useWorkspace } from "../store/app.ts";
import { cancelTrial, restoreShippedModel, tryModel, useModelAttempt } from "./switch-model.ts";
import "./model-picker.css";

/** Lets MetaTree run another network, such as an export of the authors' checkpoint, from a file or a URL. */
export function ModelPicker(): ReactElement {
  const model = useWorkspace((state) => state.model);
  const { status, error } = useModelAttempt();
  const [address, setAddress] = useState("");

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
      <details>
        <summary>Use another model</summary>
        <form className="row" onSubmit={openAddress}>
          <Button
            onClick={() => chooseFile().then((file) => file && tryModel({ name: file.name, bytes: file }))}
          >
            Choose an ONNX file
          </Button>
          <TextField label="Or its URL" type="url" value={address} onChange={setAddress} />
          <Button type="submit" disabled={!URL.canParse(address)}>
            Load
          </Button>
        </form>
      </details>
      <Alert>{error}</Alert>
    </div>
  );
}
