import { type ReactElement, useMemo, useState } from "react";
import { FORMATS_WITH } from "../../export/export-tree.ts";
import { TEXT_FORMATS, type TextFormat } from "../../export/formats.ts";
import { DIALECTS, type SqlDialect } from "../../export/sql/dialects.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Select } from "../../ui/Select.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { notify, notifyError, useWorkspace } from "../store/app.ts";
import type { Subject } from "./subject.ts";
import { saveText, textOf } from "./texts.ts";
import "./code-dialog.css";

const LONGEST_PREVIEW = 20_000;
const [SQL, ...LANGUAGES] = TEXT_FORMATS.filter(({ id }) => FORMATS_WITH.details.includes(id));

const TARGETS: { label: string; format: TextFormat; dialect?: SqlDialect }[] = [
  ...Object.entries(DIALECTS).map(([id, { label }]) => ({ label, format: SQL, dialect: id as SqlDialect })),
  ...LANGUAGES.map((format) => ({ label: format.label, format })),
];

/** SQL or code that scores a table where it lives. */
export function CodeDialog({ subject, onClose }: { subject: Subject; onClose: () => void }): ReactElement {
  const columns = useWorkspace(({ table }) => table?.info.columns) ?? subject.fitted.trial.tree.columns;
  const [target, setTarget] = useState(0);
  const [details, setDetails] = useState(true);
  const [keys, setKeys] = useState<string[]>([]);
  const { format, dialect } = TARGETS[target];
  const text = useMemo(
    () => textOf(subject, format, { dialect, details, keep: dialect && keys }),
    [subject, format, dialect, details, keys],
  );
  const copy = (): Promise<void> =>
    navigator.clipboard
      .writeText(text)
      .then(() => notify({ tone: "info", text: "The code is on the clipboard." }), notifyError);
  const others = columns.flatMap(({ name }) => (keys.includes(name) ? [] : name));

  const footer = (
    <>
      <Button onClick={copy}>Copy</Button>
      <Button variant="primary" onClick={() => saveText(subject, format, text)}>
        Download
      </Button>
    </>
  );
  return (
    <Dialog title="Score a table elsewhere" size="large" footer={footer} onClose={onClose}>
      <div className="row code-choices">
        <Select
          label="Run it in"
          value={target}
          options={TARGETS.map(({ label }, value) => ({ value, label }))}
          onChange={setTarget}
        />
        <Switch
          label="Leaf number and probabilities"
          hint="To rank rows by risk"
          checked={details}
          onChange={setDetails}
        />
        {dialect && (
          <Select
            label="Key columns"
            value=""
            options={[{ value: "", label: "Add…" }, ...others]}
            onChange={(name) => setKeys([...keys, name])}
          />
        )}
        {dialect &&
          keys.map((name) => (
            <Button
              key={name}
              small
              aria-label={`Remove ${name}`}
              onClick={() => setKeys(keys.filter((key) => key !== name))}
            >
              <bdi>{name}</bdi> ×
            </Button>
          ))}
      </div>
      <textarea
        className="control code-preview"
        aria-label="Code"
        readOnly
        wrap="off"
        value={text.length > LONGEST_PREVIEW ? `${text.slice(0, LONGEST_PREVIEW)}\n…` : text}
      />
    </Dialog>
  );
}
