import type { ReactElement } from "react";
import type { ViewProps } from "../study/compare/comparison.ts";
import { refitOf } from "../study/compare/comparison.ts";
import type { Foresight } from "../study/inspect/why.ts";
import { sideName } from "../study/sides.ts";
import { formatScore, metricName } from "../study/wording.ts";
import { nodeAt, surviving } from "../tree/edit.ts";
import { NetworkScores } from "../views/details/NetworkScores.tsx";
import { TreeDiagram } from "../views/diagram/TreeDiagram.tsx";
import { isGrowing } from "../workspace/state.ts";
import { NodeSelect } from "./NodeSelect.tsx";
import { Failure, Intro, Tile } from "./parts.tsx";
import { usePicks, useWorkspace } from "./shell.ts";
import { useAnswer } from "./use-answer.ts";

/** Why MetaTree cut one node where it did, beside where CART would. */
export function Why({ study, candidates }: ViewProps): ReactElement {
  const [{ node: picked }] = usePicks();
  const isUnfinished = useWorkspace(isGrowing);
  const own = candidates.find(({ learner }) => learner.needsModel);
  const at = own ? surviving(own.tree, picked ?? []) : [];
  const { data, error } = useAnswer(
    (run) =>
      own &&
      run("explainNode", {
        tree: own.tree,
        at: surviving(own.tree, picked ?? []),
        configuration: refitOf(own),
      }),
    [own, picked],
  );
  if (!own)
    return (
      <p className="note">
        {isUnfinished ? "Growing MetaTree…" : "This explains MetaTree, which has no tree here."}
      </p>
    );

  const { tree } = own;
  const tile = (title: string, foresight?: Foresight): ReactElement | undefined => {
    if (!foresight) return undefined;
    const { testScore, trainScore } = foresight.trial;
    const side = sideName(study, testScore === null ? "train" : "test");
    const figure = (
      <span className="copse-score">
        <strong>{formatScore(testScore ?? trainScore, study.metric)}</strong> {side}{" "}
        {metricName(study.metric)}
      </span>
    );
    return (
      <Tile title={title} figure={figure}>
        <TreeDiagram tree={foresight.trial.tree} evidence={foresight.evidence} label={title} unfolds />
      </Tile>
    );
  };
  return (
    <>
      <Intro
        title="Why MetaTree cuts here"
        note="CART takes the cut that gains most at once. MetaTree plans what could follow each promising cut, and its network then chooses."
      >
        <NodeSelect tree={tree} at={at} />
      </Intro>
      <Failure error={error} />
      {data && !data.scores && <p className="note">The network had no choice to make at this node.</p>}
      {data?.scores && <NetworkScores tree={tree} node={tree.nodes[nodeAt(tree, at)]} scores={data.scores} />}
      <div className="analysis-grid foresights">
        {tile("Below MetaTree’s cut", data?.network)}
        {tile("Below CART’s cut", data?.greedy)}
      </div>
      {data?.greedy && (
        <p className="note footnote">
          Both are MetaTree’s plans, on this node’s rows. It decides each later split afresh, so its tree may
          differ.
        </p>
      )}
    </>
  );
}
