import { type ReactElement, useState } from "react";
import type { ViewProps } from "../study/compare/comparison.ts";
import type { Trial } from "../study/compare/trial.ts";
import { nodeAt, surviving } from "../tree/edit.ts";
import type { Tree } from "../tree/tree.ts";
import { Button } from "../ui/Button.tsx";
import { TreeDiagram } from "../views/diagram/TreeDiagram.tsx";
import { CutSlider } from "../views/evidence/CutSlider.tsx";
import { figuresOf } from "../views/trial-figures.ts";
import { NodeSelect } from "./NodeSelect.tsx";
import { Failure, Intro } from "./parts.tsx";
import { usePicks } from "./shell.ts";
import { useAnswer } from "./use-answer.ts";

/** The first tree, with one cut to drag. The tree and its score follow. */
export function Drag({ trees: [{ label, tree: grown, trial }] }: ViewProps): ReactElement {
  const [{ node: picked = [] }] = usePicks();
  // Each move starts from the tree as it was when the node was chosen, so a branch that one empties can come back.
  const [move, setMove] = useState<{
    of: Tree;
    from: Tree;
    edit: { at: number[]; split: { column: string; threshold: number } };
  }>();
  const moved = move?.of === grown ? move : undefined;
  const { latest, error } = useAnswer(
    (run) => run("editAndScore", { tree: moved?.from ?? grown, edit: moved?.edit ?? { recount: true } }),
    [grown, moved],
  );
  const { tree } = latest?.trial ?? trial;
  const at = surviving(tree, picked);
  const node = nodeAt(tree, at);
  const { split } = tree.nodes[node];
  const here = `${moved?.edit.at}` === `${at}` ? moved : undefined;
  const scoreOf = (some: Trial): { value?: string; label?: string } => figuresOf(some).score ?? {};
  const now = scoreOf(latest?.trial ?? trial);
  return (
    <>
      <Intro
        title={`Drag a cut of the ${label} tree`}
        note={
          split?.kind === "threshold"
            ? `Slide the handle along ${split.column}.`
            : "Choose a node that cuts a number."
        }
      >
        <NodeSelect tree={tree} at={at} />
        <Button disabled={!moved} onClick={() => setMove(undefined)}>
          Put it back
        </Button>
      </Intro>
      {split?.kind === "threshold" && (
        <CutSlider
          {...{ tree, node, evidence: latest?.evidence }}
          split={{ ...split, ...here?.edit.split }}
          onDrag={(threshold) =>
            setMove({
              of: grown,
              from: here?.from ?? tree,
              edit: { at, split: { column: split.column, threshold } },
            })
          }
        />
      )}
      <p className="copse-score drag-score" role="status">
        <strong>{now.value}</strong> {now.label}, against {scoreOf(trial).value} as {label} grew it
      </p>
      <Failure error={error} />
      <TreeDiagram tree={tree} evidence={latest?.evidence} label={`${label} tree`} selected={node} unfolds />
    </>
  );
}
