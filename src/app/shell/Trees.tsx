import type { ReactElement } from "react";
import { Boundary } from "../../ui/Boundary.tsx";
import { allowsDeepTrees } from "../../workspace/settings.ts";
import { TreePanel } from "../inspect/TreePanel.tsx";
import { useWorkspace } from "../store/workspace.ts";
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
