import type { ReactElement } from "react";
import { Boundary } from "../../ui/Boundary.tsx";
import { Switch } from "../../ui/Switch.tsx";
import { TreeLegend } from "../../views/TreeLegend.tsx";
import { allowsDeepTrees } from "../../workspace/settings.ts";
import { TreePanel } from "../inspect/TreePanel.tsx";
import { changeSettings, useWorkspace } from "../store/workspace.ts";
import "./trees.css";

export function Trees(): ReactElement {
  const panels = useWorkspace((state) => state.panels).filter(({ isUnsuited }) => !isUnsuited);
  const isDeep = useWorkspace(({ settings }) => allowsDeepTrees(settings));
  if (panels.length === 0) {
    return (
      <p className="placeholder">
        No learner that suits this target is switched on. Choose some under Learners.
      </p>
    );
  }
  return (
    <div className={isDeep ? "trees trees-deep" : "trees"}>
      {panels.map((panel) => (
        <Boundary key={panel.id} resetKey={panel.fitted}>
          <TreePanel panel={panel} panels={panels} />
        </Boundary>
      ))}
    </div>
  );
}

/** How to read the trees, and the one setting that changes only how they are drawn. */
export function DrawingKey(): ReactElement {
  const tree = useWorkspace((state) => state.comparison?.candidates[0].tree);
  const mergeLeaves = useWorkspace((state) => state.settings.mergeLeaves);
  return (
    <div className="row drawing-key">
      {tree && <TreeLegend tree={tree} />}
      <Switch
        label="Merge leaves"
        hint="Draw leaves that predict the same thing as one"
        checked={mergeLeaves}
        onChange={(mergeLeaves) => changeSettings({ mergeLeaves })}
      />
    </div>
  );
}
