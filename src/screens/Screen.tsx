import { type ComponentType, type ReactElement, useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import type { Candidate, Scored, ViewProps } from "../study/compare/comparison.ts";
import { OWN_TREES_NOTE } from "../study/wording.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { lazyExport } from "../ui/lazy-export.ts";
import { scoredOwnTrees } from "../workspace/panels.ts";
import { isGrowing } from "../workspace/state.ts";
import { useWorkspace } from "./shell.ts";
import "./analysis.css";

/** Each is fetched when it is first shown. */
const VIEWS = {
  leaderboard: lazyExport(() => import("./verdict/Leaderboard.tsx"), "Leaderboard"),
  leaves: lazyExport(() => import("./tabs/Leaves.tsx"), "Leaves"),
  errors: lazyExport(() => import("./tabs/Errors.tsx"), "Errors"),
  ranking: lazyExport(() => import("./tabs/Ranking.tsx"), "Ranking"),
  agreement: lazyExport(() => import("./tabs/Agreement.tsx"), "Agreement"),
  trace: lazyExport(() => import("./trace/Trace.tsx"), "Trace"),
  regions: lazyExport(() => import("./Regions.tsx"), "Regions"),
  features: lazyExport(() => import("./tabs/Features.tsx"), "Features"),
  stability: lazyExport(() => import("./tabs/Stability.tsx"), "Stability"),
  why: lazyExport(() => import("./Why.tsx"), "Why"),
  drag: lazyExport(() => import("./Drag.tsx"), "Drag"),
  size: lazyExport(() => import("./tabs/Curve.tsx"), "Curve"),
};

export type ViewId = keyof typeof VIEWS;

/** These refit the learners, so a tree of the user's own is not enough for them. */
const REFITTING: ViewId[] = ["leaderboard", "stability", "size"];
const NO_CANDIDATES: Candidate[] = [];

/** One view of the comparison, as soon as there is a tree to show in it. */
export function Screen({ id }: { id: ViewId }): ReactElement {
  const View: ComponentType<ViewProps> = VIEWS[id];
  const study = useWorkspace((state) => state.study);
  const candidates = useWorkspace(({ comparison }) => comparison?.candidates ?? NO_CANDIDATES);
  const isUnfinished = useWorkspace(isGrowing);
  const tableId = useWorkspace((state) => state.table?.id);
  const trees = useTrees(candidates);
  if (!study || (REFITTING.includes(id) ? candidates : trees).length === 0) {
    return <p className="note">{isUnfinished ? "Growing the trees…" : "There is no tree to compare."}</p>;
  }
  return (
    <Boundary resetKey={`${tableId} ${id}`}>
      <View {...{ study, candidates, trees }} />
      {trees.some(({ isOwn }) => isOwn) && <p className="note footnote">{OWN_TREES_NOTE}</p>}
    </Boundary>
  );
}

/** The learners' trees and then the user's own, as one list that changes only when a tree does. */
function useTrees(candidates: Candidate[]): Scored[] {
  const own = useWorkspace(useShallow(({ panels }) => panels.filter(({ configuration }) => !configuration)));
  return useMemo(() => [...candidates, ...scoredOwnTrees(own)], [candidates, own]);
}
