import type { ReactElement } from "react";
import { NamedLeaves } from "../../screens/NamedLeaves.tsx";
import { Failure } from "../../screens/parts.tsx";
import { useAnswer } from "../../screens/use-answer.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { TextField } from "../../ui/TextField.tsx";
import { usualTitle } from "../../views/report/wording.ts";
import { changeSettings, notifyError, useWorkspace } from "../store/app.ts";
import { treeAsShown } from "./exported.ts";
import { saveReport } from "./save-report.ts";
import { problemOf, type Subject } from "./subject.ts";
import "../share/share.css";

/** The user's own words for a report. They are kept with the table. */
export function ReportDialog({ subject, onClose }: { subject: Subject; onClose: () => void }): ReactElement {
  const report = useWorkspace(({ settings }) => settings.report);
  const { data: table, error } = useAnswer(
    (run) => run("tabulateLeaves", treeAsShown(subject)),
    [subject],
    problemOf(subject),
  );
  const { tree } = subject.fitted.trial;
  const field = (label: string, key: "title" | "note", placeholder: string): ReactElement => (
    <TextField
      {...{ label, placeholder }}
      spellCheck
      value={report?.[key] ?? ""}
      onChange={(text) => changeSettings({ report: { ...report, [key]: text } })}
    />
  );
  const save = (): void => {
    onClose();
    saveReport(subject).catch(notifyError);
  };
  const footer = (
    <Button variant="primary" disabled={!table} onClick={save}>
      Download
    </Button>
  );
  return (
    <Dialog
      title={`Report on the ${subject.panel.label} tree`}
      size="large"
      footer={footer}
      onClose={onClose}
    >
      <div className="stack share">
        {field("Title", "title", usualTitle(tree.target.name))}
        {field("Note", "note", "A remark for its reader")}
        <Failure error={error} />
        {table && (
          <NamedLeaves
            label={subject.panel.label}
            {...{ tree, table }}
            side={table.overall.test.rows > 0 ? "test" : "train"}
          />
        )}
      </div>
    </Dialog>
  );
}
