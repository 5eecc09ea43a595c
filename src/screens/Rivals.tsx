import type { ReactNode } from "react";
import type { Problem } from "../study/problem/problem.ts";
import type { Tree } from "../tree/tree.ts";
import { RivalSplits } from "../views/details/RivalSplits.tsx";
import { useAnswer } from "./use-answer.ts";
import { useLatest } from "./use-latest.ts";

interface RivalsProps {
  tree: Tree;
  node: number;
  /** Where that is not the workspace's own. */
  problem?: Problem;
  onChoose?: (column: string) => void;
}

/** The splits that compete for a node. The last list stays until the next has come, but cannot be chosen from. */
export function Rivals({ tree, node, problem, onChoose }: RivalsProps): ReactNode {
  const { data, error } = useAnswer((run) => run("findRivals", { tree, node }), [tree, node], problem);
  const rivals = useLatest(data);
  if (error) return <p className="copse-detail copse-detail-note">{error}</p>;
  return (
    rivals && (
      <RivalSplits tree={tree} {...rivals} onChoose={onChoose && ((column) => data && onChoose(column))} />
    )
  );
}
