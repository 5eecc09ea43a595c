import { type ReactElement, useMemo, useState } from "react";
import type { Fitted } from "../../runtime/workers/queries.ts";
import { Rivals } from "../../screens/Rivals.tsx";
import { useAnswer } from "../../screens/use-answer.ts";
import { formatCount } from "../../tree/format.ts";
import { lineageOf } from "../../tree/shape.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { FitDetails } from "../../views/details/FitDetails.tsx";
import { NodeDetails } from "../../views/details/NodeDetails.tsx";
import { outlineOf, type Unfolding } from "../../views/diagram/outline.ts";
import { TreeExplorer } from "../../views/explorer/TreeExplorer.tsx";
import { TreeLegend } from "../../views/TreeLegend.tsx";
import { figuresOf } from "../../views/trial-figures.ts";
import type { Panel } from "../../workspace/state.ts";
import { changeSettings, useWorkspace } from "../store/app.ts";
import { ExportMenu } from "./ExportMenu.tsx";
import { NodeRows } from "./NodeRows.tsx";
import type { Subject } from "./subject.ts";
import "./inspector.css";

const MOST_IN_LEGEND = 26;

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
  const whole = useMemo(() => (study ? { ...study.problem, testShare: 0 } : undefined), [study]);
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
  const nodes = useMemo(
    () => fitted && outlineOf(fitted.trial.tree, mergeLeaves).nodes,
    [fitted, mergeLeaves],
  );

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
  if (!fitted || !nodes) {
    return (
      <Dialog title={panel.label} size="full" toolbar={toolbar} onClose={onClose}>
        <p className="inspector-status" role={error ? "alert" : "status"}>
          {error ?? "Working on all the rows…"}
        </p>
      </Dialog>
    );
  }

  const { tree } = fitted.trial;
  // There is none for a saved tree that does not suit the table.
  const problem = allRows ? whole : study?.problem;
  // Merging may swallow the chosen node, and then the leaf that took it in stands for it.
  const node = lineageOf(tree, chosen).find((step) => !nodes[step].children) ?? chosen;
  return (
    <Dialog title={panel.label} size="full" toolbar={toolbar} onClose={onClose}>
      <div key={String(allRows)} className="inspector">
        <div className="inspector-tree">
          <TreeExplorer
            tree={tree}
            label={`${panel.label} tree`}
            evidence={fitted.evidence}
            wrongWays={fitted.wrongWays}
            mergeLeaves={mergeLeaves}
            selected={node}
            onSelect={setChosen}
            onFold={(unfolding) => setFolding({ of: fitted, unfolding })}
            takeFocus={switchedTo === undefined}
            zoomOnWheel
          />
          <TreeLegend tree={tree} hasCharts={fitted.evidence !== undefined} limit={MOST_IN_LEGEND} />
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
        <section className="copse-details" aria-label="The chosen node" tabIndex={0}>
          <NodeDetails tree={tree} node={node} content={nodes[node]} wrongWay={fitted.wrongWays?.[node]} />
          {problem && <Rivals tree={tree} node={node} problem={problem} />}
          {tree.report && <FitDetails report={tree.report} />}
        </section>
        {problem && <NodeRows problem={problem} tree={tree} node={node} />}
      </div>
    </Dialog>
  );
}
