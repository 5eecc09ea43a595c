import type { ComponentType, ReactElement } from "react";
import type { ViewProps } from "../study/compare/comparison.ts";
import { OWN_TREES_NOTE } from "../study/wording.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { isGrowing } from "../workspace/state.ts";
import { useWorkspace } from "./shell.ts";
import { useTrees } from "./use-trees.ts";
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
