import { type ReactElement, useState } from "react";
import type { Fitted } from "../../runtime/workers/queries.ts";
import { Rivals } from "../../screens/Rivals.tsx";
import { useAnswer } from "../../screens/use-answer.ts";
import { formatCount } from "../../tree/format.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Switch } from "../../ui/Switch.tsx";
import type { Unfolding } from "../../views/diagram/outline.ts";
import { LargeView } from "../../views/explorer/LargeView.tsx";
import { figuresOf } from "../../views/trial-figures.ts";
import type { Panel } from "../../workspace/state.ts";
import { changeSettings, useWorkspace } from "../store/app.ts";
import { ExportMenu } from "./ExportMenu.tsx";
import { NodeRows } from "./NodeRows.tsx";
import { problemOf, type Subject } from "./subject.ts";
import "./inspector.css";

/** How the large view starts. */
export interface InspectorStart {
  node?: number;
  allRows?: boolean;
}

interface InspectorProps {
  panel: Panel;
  fitted: Fitted;
  opening: InspectorStart;
  onEdit: (subject: Subject) => void;
  onClose: () => void;
}

/** One tree, large, with the chosen node's rule and rows beside it. */
export function Inspector({
  panel,
  fitted: heldOut,
  opening,
  onEdit,
  onClose,
}: InspectorProps): ReactElement {
  const { configuration } = panel;
  const study = useWorkspace((state) => (configuration || heldOut.aligned ? state.study : null));
  const mergeLeaves = useWorkspace(({ settings }) => settings.mergeLeaves);
  const [switchedTo, setSwitchedTo] = useState<boolean>();
  const allRows = switchedTo ?? opening.allRows ?? false;
  const [chosen, setChosen] = useState(opening.node ?? 0);
  const [folding, setFolding] = useState<{ of: Fitted; unfolding?: Unfolding }>();
  // The page's own trees stay as they are.
  const whole = study ? problemOf({ allRows: true }) : undefined;
  const isRefitWanted = opening.allRows || switchedTo !== undefined;
  const { data: refitted, error } = useAnswer(
    (run): Promise<Fitted> | undefined => {
      if (!isRefitWanted) return undefined;
      if (configuration) return run("fit", configuration);
      return run("editAndScore", { tree: heldOut.trial.tree, edit: { recount: true } });
    },
    [configuration, heldOut, isRefitWanted],
    whole,
  );
  const fitted = allRows ? refitted : heldOut;
  const unfolding = folding?.of === fitted ? folding?.unfolding : undefined;
  const score = fitted && figuresOf(fitted.trial).score;
  const toolbar = (
    <div className="row inspector-tools">
      {score && (
        <p className="ellipsis copse-score">
          <strong>{score.value}</strong> {score.label}
        </p>
      )}
      <Switch
        label="Merge leaves that agree"
        checked={mergeLeaves}
        onChange={(checked) => changeSettings({ mergeLeaves: checked })}
      />
      {study && study.testRows > 0 && study.testFile === undefined && (configuration || panel.origin) && (
        <Switch
          label={`${configuration ? "Refit" : "Recount"} on all ${formatCount(study.trainRows + study.testRows)} rows`}
          hint="The tree to put to use. With no rows held out, its score flatters it."
          checked={allRows}
          onChange={(checked) => {
            setSwitchedTo(checked);
            setChosen(checked ? 0 : (opening.node ?? 0));
          }}
        />
      )}
      {study && fitted && (
        <Button onClick={() => onEdit({ panel, fitted })}>{panel.origin ? "Edit" : "Edit a copy"}</Button>
      )}
      {fitted && (
        <ExportMenu label="Export" variant="primary" subject={{ panel, fitted, allRows, unfolding }} />
      )}
    </div>
  );
  const tree = fitted?.trial.tree;
  // There is none for a saved tree that does not suit the table.
  const problem = allRows ? whole : study?.problem;
  return (
    <Dialog title={panel.label} size="full" toolbar={toolbar} onClose={onClose}>
      {tree ? (
        <LargeView
          key={String(allRows)}
          {...{ tree, mergeLeaves, evidence: fitted.evidence, wrongWays: fitted.wrongWays }}
          label={`${panel.label} tree`}
          selected={chosen}
          onSelect={setChosen}
          onFold={(unfolding) => setFolding({ of: fitted, unfolding })}
          takeFocus={switchedTo === undefined}
          zoomOnWheel
          more={(node) => problem && <Rivals {...{ tree, node, problem }} />}
        >
          {(node) => problem && <NodeRows {...{ tree, node, problem }} />}
        </LargeView>
      ) : (
        <p className="placeholder" role={error ? "alert" : "status"}>
          {error ?? "Working on all the rows…"}
        </p>
      )}
    </Dialog>
  );
}
