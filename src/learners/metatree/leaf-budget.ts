import { dot, sum } from "../../core/sum.ts";
import { allRows, type Dataset, type Target } from "../../table/dataset.ts";
import { countClasses, type Draft, summariseNumbers } from "../../tree/assemble.ts";
import { Partitioner } from "../core/growth/partitioner.ts";
import { pruneToLeaves } from "../core/pruning/best-subtree.ts";
import { isRanked } from "../core/weights.ts";
import { indexOfGreatest } from "./scan.ts";

/** A tree as it may turn out. */
interface Hope {
  loss: number;
  draft?: Draft;
  children?: Hope[];
}

/** The rest of a leaf's score is its Brier score, which tells apart what accuracy ties, and is all that a ranking has. */
export function accuracyWeightOf(target: Target): number {
  return target.task === "regression" || isRanked(target) ? 0 : 0.75;
}

/** What some rows lose as one leaf: their squared error, or the weight of their errors smoothed by their Brier score. */
function leafLoss({ target }: Dataset, rows: Int32Array): number {
  if (target.task === "regression") {
    const { weight, deviation } = summariseNumbers(target, rows);
    return weight * deviation ** 2;
  }
  const masses = countClasses(target, rows);
  const weight = sum(masses);
  const predicted = indexOfGreatest(masses.map((mass, label) => mass * (target.costs?.[label] ?? 1)));
  // One row is pure by default. Its whole weight is more than splitting it off can gain, unless a prediction changes.
  const brier = rows.length === 1 ? weight : weight - dot(masses, masses) / weight;
  return brier + accuracyWeightOf(target) * (weight - masses[predicted] - brier);
}

/** Cuts a tree back, in place, to its best subtree of at most `maxLeaves` leaves. */
export function keepBestLeaves(root: Draft, data: Dataset, maxLeaves: number): void {
  if (maxLeaves === Infinity) return;
  pruneToLeaves(root, maxLeaves, lossesOf(root, data), (draft) =>
    Object.assign(draft, { split: undefined, children: undefined, scores: undefined }),
  );
}

/**
 * Those of a growing tree's open leaves that the budget could keep split, were their splits perfect. They get some
 * leaves to spare, since such splits crowd each other out, and a weak one may lead to a strong one.
 */
export function withinBudget<Open extends { draft: Draft }>(
  open: Open[],
  root: Draft,
  data: Dataset,
  maxLeaves: number,
): Open[] {
  if (maxLeaves === Infinity) return open;
  const lossOf = lossesOf(root, data);
  const drafts = new Set(open.map(({ draft }) => draft));
  const hopeFor = (draft: Draft): Hope => ({
    draft,
    loss: lossOf(draft),
    children: drafts.has(draft) ? [{ loss: 0 }, { loss: 0 }] : draft.children?.map(hopeFor),
  });
  const hoped = hopeFor(root);
  pruneToLeaves(hoped, 1.25 * maxLeaves + 5, ({ loss }) => loss);
  const splitIn = ({ draft, children }: Hope): (Draft | undefined)[] =>
    children ? [draft, ...children.flatMap(splitIn)] : [];
  const kept = new Set(splitIn(hoped));
  return open.filter(({ draft }) => kept.has(draft));
}

function lossesOf(root: Draft, data: Dataset): (draft: Draft) => number {
  const visits = new Partitioner(data).visits(root, allRows(data.rows));
  const losses = new Map(visits.map(({ node, rows }) => [node, leafLoss(data, rows)]));
  return (draft) => losses.get(draft) as number;
}
