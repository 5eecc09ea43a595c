import { useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import type { Scored } from "../study/compare/comparison.ts";
import { scoredOwnTrees } from "../workspace/panels.ts";
import { useWorkspace } from "./shell.ts";

/** The learners' trees and then the user's own, as one list that changes only when a tree does. */
export function useTrees(): Scored[] {
  const candidates = useWorkspace(({ comparison }) => comparison?.candidates);
  const own = useWorkspace(useShallow(({ panels }) => panels.filter(({ configuration }) => !configuration)));
  return useMemo(() => [...(candidates ?? []), ...scoredOwnTrees(own)], [candidates, own]);
}
