import { type ReactElement, useState } from "react";
import { allowsDeepTrees } from "../../study/problem/changes.ts";
import { Boundary } from "../../ui/Boundary.tsx";
import { useTopDialog } from "../../ui/Dialog.tsx";
import { useLatest } from "../../ui/use-latest.ts";
import { useHighlight } from "../../views/diagram/use-highlight.ts";
import { TreeLegend } from "../../views/TreeLegend.tsx";
import type { Panel } from "../../workspace/state.ts";
import { TreePanel } from "../inspect/TreePanel.tsx";
import { useWorkspace } from "../store/app.ts";
import "./trees.css";

/** Every tree, with the verdict's pick first, under the key to their colours. */
export function Trees(): ReactElement {
  const panels = useWorkspace((state) => state.panels).filter(({ isUnsuited }) => !isUnsuited);
  const isDeep = useWorkspace(({ settings }) => allowsDeepTrees(settings));
  const tree = useWorkspace((state) => state.comparison?.candidates[0].tree);
  const pick = useWorkspace(({ findings }) => findings?.outcome && (findings.verdict.pick ?? ""));
  const highlighting = useHighlight();
  // The cards keep their places until there is a new verdict, and while a move would shut a menu or a dialog.
  const [menu, setMenu] = useState<Element>();
  const first = useLatest(useTopDialog() || menu?.isConnected ? undefined : pick);
  const startingWith = (id: string): Panel[] =>
    panels.toSorted(
      (a, b) => Number(b.configuration?.learner.id === id) - Number(a.configuration?.learner.id === id),
    );

  if (panels.length === 0) {
    return (
      <p className="placeholder">
        No learner that suits this target is switched on. Choose some under Learners.
      </p>
    );
  }
  return (
    <>
      <div className="trees-key">{tree && <TreeLegend tree={tree} />}</div>
      <div
        className={isDeep ? "trees trees-deep" : "trees"}
        onToggle={({ target, newState }) => setMenu(newState === "open" ? (target as Element) : undefined)}
      >
        {startingWith(first ?? "").map((panel) => (
          <Boundary key={panel.id} resetKey={panel.fitted}>
            <TreePanel {...highlighting} panel={panel} panels={startingWith(pick ?? first ?? "")} />
          </Boundary>
        ))}
      </div>
    </>
  );
}
