import { inLevels } from "../../learners/core/ordered.ts";
import type { FitContext } from "../../learners/learner.ts";
import type { Dataset } from "../../table/dataset.ts";
import { subset } from "../../table/subset.ts";
import type { Draft } from "../../tree/assemble.ts";
import { nodeAt, withBranch } from "../../tree/edit.ts";
import { visitNodes } from "../../tree/route.ts";
import { columnOf } from "../../tree/shape.ts";
import { withShortCuts } from "../../tree/short-cuts.ts";
import type { Plan, Split, SplitScores, Tree } from "../../tree/tree.ts";
import { runTrial, type Trial, trialOf } from "../compare/trial.ts";
import { editContextOf } from "../edit/context.ts";
import type { Configuration } from "../problem/configuration.ts";
import type { Prepared } from "../problem/problem.ts";
import { rowsFor } from "./saved-tree.ts";
import type { TreeEvidence } from "./summaries/evidence.ts";
import { nodeEvidence } from "./summaries/node-evidence.ts";

/** A cut with the subtree that MetaTree planned below it, as a tree of the node's rows. */
export interface Foresight {
  trial: Trial;
  evidence?: TreeEvidence;
}

/** Why MetaTree did what it did at a node. Without `scores`, the network did not decide that node. */
export interface Explanation {
  scores?: SplitScores;
  network?: Foresight;
  greedy?: Foresight;
}

export async function explainNode(
  prepared: Prepared,
  { tree, at, configuration }: { tree: Tree; at: number[]; configuration: Configuration },
  context: FitContext,
): Promise<Explanation> {
  const node = nodeAt(tree, at);
  const { split } = tree.nodes[node];
  // A deep node's scores were not kept, so the same fit is run again to get them.
  const again = async (): Promise<Tree> =>
    (await runTrial(configuration, prepared, { ...context, explain: at })).tree as Tree;
  const explained = tree.nodes[node].scores ? tree : await again();
  const { scores } = explained.nodes[nodeAt(explained, at)];
  if (!scores?.plans) return { scores };

  const reaching = (data: Dataset): Dataset => {
    let rows = new Int32Array();
    visitNodes(tree, data.features, data.rows, (visited, own) => {
      if (visited === node) rows = own.toSorted();
    });
    return subset(data, rows);
  };
  const [train, test] = [reaching(prepared.train), reaching(rowsFor(prepared, tree, "test"))];
  const counted = reaching(editContextOf(prepared, tree).data);
  const draftOf = ({ split, below }: Plan): Draft => ({
    split: split && "column" in split ? inLevels(split, columnOf(tree, split.column)) : split,
    children: below?.map(draftOf),
  });
  const foresee = (top: Split, { below }: Plan): Foresight => {
    const planned = withBranch(tree, counted, 0, () => ({ split: top, children: below?.map(draftOf) }));
    const subtree = withShortCuts(planned, counted, (each) => each !== top);
    return { trial: trialOf(subtree, { train, test }, Number.NaN), evidence: nodeEvidence(subtree, train) };
  };
  const { network, greedy } = scores.plans;
  return {
    scores,
    network: split && network && foresee(split, network),
    greedy: foresee(scores.greedy.split, greedy),
  };
}
