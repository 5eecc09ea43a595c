import { type ComponentType, type ReactElement, useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import type { Scored, ViewProps } from "../study/compare/comparison.ts";
import { OWN_TREES_NOTE } from "../study/wording.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { scoredOwnTrees } from "../workspace/panels.ts";
import { isGrowing } from "../workspace/state.ts";
import { useWorkspace } from "./shell.ts";
import "./analysis.css";

/** One view of the comparison, as soon as there is a tree to show in it. */
export function Screen({ id, View }: { id: string; View: ComponentType<ViewProps> }): ReactElement {
  const comparison = useWorkspace((state) => state.comparison);
  const isUnfinished = useWorkspace(isGrowing);
  const tableId = useWorkspace((state) => state.table?.id);
  const trees = useTrees();
  if (!comparison) {
    return (
      <p className="analysis-note">{isUnfinished ? "Growing the trees…" : "There is no tree to compare."}</p>
    );
  }
  return (
    <Boundary resetKey={`${tableId} ${id}`}>
      <View {...comparison} trees={trees} />
      {trees.some(({ isOwn }) => isOwn) && (
        <p className="analysis-note analysis-footnote">{OWN_TREES_NOTE}</p>
      )}
    </Boundary>
  );
}

/** The learners' trees and then the user's own, as one list that changes only when a tree does. */
function useTrees(): Scored[] {
  const candidates = useWorkspace(({ comparison }) => comparison?.candidates);
  const own = useWorkspace(useShallow(({ panels }) => panels.filter(({ configuration }) => !configuration)));
  return useMemo(() => [...(candidates ?? []), ...scoredOwnTrees(own)], [candidates, own]);
}
