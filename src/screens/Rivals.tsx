import type { ReactNode } from "react";
import type { Problem } from "../study/problem/problem.ts";
import type { Tree } from "../tree/tree.ts";
import { Note } from "../ui/Note.tsx";
import { RivalSplits } from "../views/details/RivalSplits.tsx";
import { useAnswer } from "./use-answer.ts";

interface RivalsProps {
  tree: Tree;
  node: number;
  /** Where that is not the workspace's own. */
  problem?: Problem;
  onChoose?: (column: string) => void;
}

/** The splits that compete for a node. The last list stays until the next has come, but cannot be chosen from. */
export function Rivals({ tree, node, problem, onChoose }: RivalsProps): ReactNode {
  const { data, latest, error } = useAnswer(
    (run) => run("findRivals", { tree, node }),
    [tree, node],
    problem,
  );
  if (error) return <Note className="copse-detail copse-detail-note">{error}</Note>;
  return (
    latest && (
      <RivalSplits tree={tree} {...latest} onChoose={onChoose && ((column) => data && onChoose(column))} />
    )
  );
}
