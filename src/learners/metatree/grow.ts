import { Pacer } from "../../core/pacer.ts";
import { seededRandom } from "../../core/random.ts";
import type { Dataset } from "../../table/dataset.ts";
import type { Draft } from "../../tree/assemble.ts";
import { allowsAnySplit } from "../core/constraints.ts";
import { unitOf } from "../core/criteria/squared-error.ts";
import type { FitContext } from "../learner.ts";
import { type Effort, FITTING_EFFORT } from "./effort.ts";
import { explainScores } from "./explain.ts";
import type { Guide } from "./guide.ts";
import { keepBestLeaves, withinBudget } from "./leaf-budget.ts";
import { BATCH_NODES } from "./network.ts";
import { childNodes, type GrowingNode, type GrowthLimits, rootNode } from "./node.ts";
import { type Finalists, planCuts } from "./plan.ts";
import { splitOf, topSlots, winnerOf } from "./scores.ts";
import { type Survey, surveyInSteps } from "./survey.ts";
import { trainTeacher } from "./teacher/teacher.ts";

/** Unless a node is named, scores are kept only this far down, so that a deep tree stays small. */
const EXPLAINED_LEVELS = 8;

interface Open {
  draft: Draft;
  node: GrowingNode;
  /** Whether it lies on the path that is to be explained. */
  isOnPath?: boolean;
}

export interface Growth extends GrowthLimits {
  seed: number;
  effort?: Effort;
}

/**
 * Grows a tree level by level. At each node the guide picks the cuts that get a plan, and then one of those, until it
 * says to stop. Under a budget of leaves it grows more than it may keep, and keeps the best.
 */
export async function growGuided(
  given: Dataset,
  { seed, effort = FITTING_EFFORT, ...limits }: Growth,
  guide: Guide,
  { signal, onProgress, explain }: FitContext = {},
): Promise<Draft> {
  const first = rootNode(inRange(given), limits);
  const { data, depth, maxLeaves } = first;
  if (depth === 0 || !allowsAnySplit(first, data.rows)) return {};
  const teacher = await trainTeacher(data, effort.syntheticRows, seededRandom(seed), guide);
  const pacer = new Pacer(signal);
  const root: Draft = {};
  const path = Array.isArray(explain) ? explain : undefined;
  const expectedLevels = Math.min(depth, 2 * Math.log2(data.rows));
  let open: Open[] = [{ draft: root, node: { ...first, teacher }, isOnPath: true }];
  for (let level = 0; open.length > 0; level++) {
    const next: Open[] = [];
    while (open.length > 0) {
      const batch: (Open & { survey: Survey })[] = [];
      for (const item of open.splice(0, BATCH_NODES)) {
        const survey = await pacer.finish(surveyInSteps(item.node));
        if (survey) batch.push({ ...item, survey });
      }
      if (batch.length === 0) continue;
      const proposals = await guide.propose(batch.map(({ survey }) => survey));
      const finalists: Finalists[] = [];
      for (const [i, { survey }] of batch.entries()) {
        if (pacer.due) await pacer.pause();
        finalists.push(planCuts(survey, topSlots(survey, proposals[i], effort.finalists)));
      }
      const logits = await guide.judge(finalists);
      signal?.throwIfAborted();

      for (const [i, { draft, node, survey, isOnPath }] of batch.entries()) {
        const { slots } = finalists[i];
        const isAsked = path ? isOnPath && level === path.length : explain && level < EXPLAINED_LEVELS;
        if (isAsked) draft.scores = explainScores(survey, finalists[i], logits[i]);
        const winner = winnerOf(slots, logits[i]);
        if (winner === undefined) continue;
        draft.split = splitOf(survey, winner);
        const children: Draft[] = [{}, {}];
        draft.children = children;
        if (node.depthLeft === 1) continue;
        if (pacer.due) await pacer.pause();
        next.push(
          ...childNodes(node, draft.split).map((child, side) => ({
            draft: children[side],
            node: child,
            isOnPath: isOnPath && path?.[level] === side,
          })),
        );
      }
    }
    open = withinBudget(next, root, data, maxLeaves);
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
