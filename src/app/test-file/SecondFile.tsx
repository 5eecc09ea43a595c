import { type ReactElement, useState } from "react";
import type { ColumnInfo } from "../../runtime/workers/protocol.ts";
import { quoted, quotedList } from "../../table/wording.ts";
import { neededColumns } from "../../tree/ensemble.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Note } from "../../ui/Note.tsx";
import { Select } from "../../ui/Select.tsx";
import { InOrder } from "../../views/text/InOrder.tsx";
import { predictFile } from "../inspect/predict-file.ts";
import { notifyError, tab, useWorkspace } from "../store/app.ts";
import { lacksOf } from "../store/attempts.ts";
import { openFile } from "../store/ways-in.ts";
import { addTestFile } from "./test-file.ts";
import "./second-file.css";

interface SecondFileProps {
  file: File;
  columns: ColumnInfo[];
  onClose: () => void;
}

/** Asks what a file that is like the open table is for. Until the user answers, the page stays as it is. */
export function SecondFile({ file, columns, onClose }: SecondFileProps): ReactElement | null {
  const study = useWorkspace((state) => state.study);
  const table = useWorkspace((state) => state.table?.source.name);
  if (!study) return null;
  const { isUnlabelled, absent } = lacksOf(columns, study);
  const choose = (act: () => Promise<unknown>): void => {
    onClose();
    act().catch(notifyError);
  };
  const them = absent.length === 1 ? "it" : "them";
  const lacking = `It lacks ${quotedList(absent, 12)}, which the trees learn from, so it cannot test them.`;

  let finding = `It has the columns of ${table}.`;
  if (isUnlabelled)
    finding = `It has no ${quoted(study.problem.target)} to score against, so it cannot test the trees.`;
  else if (absent.length > 0) finding = lacking;
  return (
    <Dialog title={`What is ${file.name} for?`} onClose={onClose}>
      <div className="stack second-file">
        <p>
          <InOrder>{finding}</InOrder>
        </p>
        <Predicting {...{ file, columns, choose }} isExpected={isUnlabelled} />
        {!isUnlabelled && absent.length < study.features.length && (
          <Choice
            isMain
            label={absent.length > 0 ? `Leave ${them} out and test` : "Test the trees on it"}
            onClick={() => choose(() => addTestFile(file, absent))}
          >
            {`The trees learn from all of ${table}${absent.length > 0 ? ` without ${them}` : ""}, and are scored on all of this file. Your goal, settings and own trees stay.`}
          </Choice>
        )}
        <Choice label="Open it as a new table" onClick={() => choose(() => openFile(tab, file))}>
          It gets a target, a goal and trees of its own, or those that you left it with.
        </Choice>
      </div>
    </Dialog>
  );
}

interface PredictingProps extends Omit<SecondFileProps, "onClose"> {
  choose: (act: () => Promise<unknown>) => void;
  /** Whether to say so if no tree can. */
  isExpected: boolean;
}

/** Offers the trees that find their columns in the file, and starts with the verdict's pick. */
function Predicting({ file, columns, choose, isExpected }: PredictingProps): ReactElement | null {
  const panels = useWorkspace((state) => state.panels);
  const pick = useWorkspace((state) => state.findings?.verdict.pick);
  const [chosen, setChosen] = useState<string>();
  const subjects = panels.flatMap((panel) => {
    const { state, fitted } = panel;
    if (state !== "done" || !fitted) return [];
    const { tree } = fitted.trial;
    const lacks = lacksOf(columns, { target: tree.target, features: neededColumns(tree) });
    return lacks.isUnlabelled && lacks.absent.length === 0 ? { panel, fitted } : [];
  });
  const subject =
    subjects.find(({ panel }) => panel.id === chosen) ??
    subjects.find(({ panel }) => panel.configuration?.learner.id === pick) ??
    subjects.at(0);
  if (!subject)
    return isExpected ? (
      <p>No finished tree finds all of its columns there, so none can predict it.</p>
    ) : null;
  return (
    <div className="row second-file-choice">
      <Button variant="primary" onClick={() => choose(() => predictFile(subject, file))}>
        Predict its rows
      </Button>
      <Select
        label="With the tree of"
        value={subject.panel.id}
        options={subjects.map(({ panel }) => ({ value: panel.id, label: panel.label }))}
        onChange={setChosen}
      />
    </div>
  );
}

interface ChoiceProps {
  label: string;
  isMain?: boolean;
  onClick: () => void;
  /** What will happen. */
  children: string;
}

function Choice({ label, isMain, onClick, children }: ChoiceProps): ReactElement {
  return (
    <div className="row second-file-choice">
      <Button variant={isMain ? "primary" : "plain"} onClick={onClick}>
        {label}
      </Button>
      <Note>{children}</Note>
    </div>
  );
}
