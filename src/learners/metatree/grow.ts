import { Pacer } from "../../core/pacer.ts";
import type { Dataset } from "../../table/dataset.ts";
import type { Draft } from "../../tree/assemble.ts";
import { unitOf } from "../core/criteria/squared-error.ts";
import type { FitContext } from "../learner.ts";
import { type Evidence, evidenceInSteps } from "./evidence.ts";
import { keepBestLeaves, leafLoss } from "./leaf-budget.ts";
import { BATCH_NODES } from "./network.ts";
import { childNodes, type GrowingNode, type Growth, rootNode } from "./node.ts";
import { splitAt } from "./scan.ts";
import { explainScores, type Scorer, topCandidate } from "./scores.ts";

/** Scores are kept only this far down, where people look, so that a deep tree stays small. */
const EXPLAINED_LEVELS = 8;

interface Open {
  draft: Draft;
  node: GrowingNode;
}

/**
 * Grows a tree level by level, splitting each node where the scorer says, until it says to stop.
 * Under a budget of leaves it grows more than it may keep, and keeps the best.
 */
export async function growByScores(
  given: Dataset,
  growth: Growth,
  score: Scorer,
  { signal, onProgress, explain }: FitContext = {},
): Promise<Draft> {
  if (growth.depth === 0) return {};
  const first = rootNode(inRange(given), growth);
  const { data, depth, maxLeaves } = first;
  const pacer = new Pacer(signal);
  const root: Draft = {};
  const expectedLevels = Math.min(depth, 2 * Math.log2(data.rows));
  let open: Open[] = [{ draft: root, node: first }];
  for (let level = 0; open.length > 0; level++) {
    const next: Open[] = [];
    while (open.length > 0) {
      const batch: (Open & { evidence: Evidence })[] = [];
      for (const item of open.splice(0, BATCH_NODES)) {
        const evidence = await pacer.finish(evidenceInSteps(item.node));
        if (evidence) batch.push({ ...item, evidence });
      }
      const scores = batch.length > 0 ? await score(batch.map(({ evidence }) => evidence)) : [];
      signal?.throwIfAborted();

      for (const [i, { draft, node, evidence }] of batch.entries()) {
        if (explain && level < EXPLAINED_LEVELS) draft.scores = explainScores(evidence, scores[i]);
        const top = topCandidate(scores[i]);
        if (!top) continue;
        const { scan, cuts } = evidence.columns[top.column];
        draft.split = splitAt(scan, cuts[top.cut].index);
        const children: Draft[] = [{}, {}];
        draft.children = children;
        if (node.depthLeft === 1) continue;
        if (pacer.due) await pacer.pause();
        next.push(
          ...childNodes(node, draft.split).map((child, side) => ({ draft: children[side], node: child })),
        );
      }
    }
    open = mostLossy(next, maxLeaves - level);
    onProgress?.({ done: open.length === 0 ? 1 : Math.min((level + 1) / expectedLevels, 0.99) });
  }
  keepBestLeaves(root, data, maxLeaves);
  return root;
}

/** Rescales a numeric target, exactly, so that its squares neither overflow nor vanish. */
function inRange(data: Dataset): Dataset {
  const { target } = data;
  if (target.task === "classification") return data;
  const unit = unitOf(target);
  return { ...data, target: { ...target, values: target.values.map((value) => value / unit) } };
}

/** The `count` nodes with most to gain. Only about half as many could keep a split, so this loses little. */
function mostLossy(open: Open[], count: number): Open[] {
  if (open.length <= count) return open;
  const rated = open.map((item) => ({ item, loss: leafLoss(item.node.data) }));
  return rated
    .sort((a, b) => b.loss - a.loss)
    .slice(0, count)
    .map(({ item }) => item);
}
