// A tree that ranks is read by each leaf's rate of the positive class, and flags its leaves from the riskiest down.
// Its `options` say so, and how far down. The flags are stored as the nodes' predictions, as in any other tree.
import { sort } from "d3-array";
import { sum } from "../core/sum.ts";
import { quoted } from "../table/wording.ts";
import { countsOf, heaviest } from "./counts.ts";
import { formatShare } from "./format.ts";
import { formatGoal, type Ranking, rankingOf, rounded } from "./rates.ts";
import { parentsOf } from "./shape.ts";
import type { Tree } from "./tree.ts";

/** Rows that are given one risk, by their weight. */
export interface RiskGroup {
  risk: number;
  positives: number;
  weight: number;
}

/** The least risk to flag, with a warning where that gives every row one answer. */
interface Cut {
  cut: number;
  warning?: string;
}

/** Above every risk, so that nothing is flagged. */
const NO_RISK = 2;
/** The chi-square below which a split is not expected to hold on new rows, as in Akaike's criterion. */
const BY_CHANCE = 2;

/** Goes down the groups as far as the goal asks. Equal risks are flagged together. */
export function cutFor(groups: RiskGroup[], ranking: Ranking): Cut {
  const { minRecall, flagShare } = ranking;
  const positives = sum(groups.map((group) => group.positives));
  const weight = sum(groups.map((group) => group.weight));
  if (positives === 0) return { cut: NO_RISK };
  const steps = groups.toSorted((a, b) => b.risk - a.risk);
  let [cut, caught, flagged] = [NO_RISK, 0, 0];
  let [recall, share] = [0, 0];
  for (const [place, step] of steps.entries()) {
    caught += step.positives;
    flagged += step.weight;
    if (steps[place + 1]?.risk === step.risk) continue;
    const next = { recall: rounded(caught / positives), share: rounded(flagged / weight) };
    if (minRecall !== undefined) {
      if (recall >= minRecall) break;
      if (next.share === 1) return { cut: 0, warning: flagsEveryRow(ranking, recall, share) };
    } else if (flagShare !== undefined) {
      if (next.share > flagShare && share === 0) return { cut, warning: flagsNoRow(flagShare, next.share) };
      if (next.share > flagShare || recall === 1) break;
    } else if (step.risk <= rounded(positives / weight) || next.share === 1) break;
    [cut, recall, share] = [step.risk, next.recall, next.share];
  }
  return { cut };
}

function flagsEveryRow({ minRecall = 1, positive }: Ranking, recall: number, share: number): string {
  const most = Math.floor(100 * recall) / 100;
  const otherwise =
    most > 0 ? ` Flagging ${formatShare(share)} of them would catch ${formatShare(most)}.` : "";
  return `It can catch ${formatGoal(minRecall)} of ${quoted(positive)} only by flagging every row.${otherwise} Ask for less, or allow a larger tree.`;
}

function flagsNoRow(flagShare: number, least: number): string {
  return `It flags no row: the riskiest are ${formatShare(least, 1)} of all, and only ${formatGoal(flagShare)} may be flagged. Allow a larger share or a larger tree.`;
}

/**
 * Has each node of a new tree predict the positive class if its risk reaches the cut, and else its commonest other
 * class. A leaf that a person has labelled keeps its label, and moves no other. A tree that does not rank stays as it is.
 */
export function flagRiskiest(tree: Tree): Tree {
  const ranking = rankingOf(tree);
  if (!ranking) return tree;
  const { classes, nodes } = tree;
  const label = classes.indexOf(ranking.positive);
  const groups = nodes.map((node): RiskGroup => {
    const counts = countsOf(tree, node);
    const weight = sum(counts);
    return { risk: rounded(counts[label] / weight), positives: counts[label], weight };
  });
  const { cut, warning } = cutOfTree(tree, groups, ranking);
  const parents = parentsOf(tree);
  const unflagged: string[] = [];
  const predictions: string[] = [];
  for (const [index, node] of nodes.entries()) {
    const { risk, positives, weight } = groups[index];
    const others = countsOf(tree, node).with(label, -1);
    const isInherited = index > 0 && positives === weight;
    unflagged[index] = isInherited ? unflagged[parents[index]] : classes[heaviest(others)];
    const own = risk >= cut ? ranking.positive : unflagged[index];
    predictions[index] = index > 0 && weight === 0 ? predictions[parents[index]] : own;
    if (!node.labelled) node.prediction = predictions[index];
  }
  return withWarning(tree, nodes.some(({ labelled }) => labelled) ? undefined : warning);
}

/** `groups` has one for each node. A recall must hold on new rows too, as far as that can be had without flagging all. */
function cutOfTree(tree: Tree, groups: RiskGroup[], ranking: Ranking): Cut {
  const ofLeaves = (all: RiskGroup[]): RiskGroup[] =>
    all.filter(({ weight }, node) => weight > 0 && !tree.nodes[node].split);
  const counted = cutFor(ofLeaves(groups), ranking);
  if (ranking.minRecall === undefined) return counted;
  const [, allButSafest = 0] = sort(new Set(ofLeaves(groups).map(({ risk }) => risk)));
  const expected = cutFor(ofLeaves(onNewRows(tree, groups)), ranking);
  return { ...counted, cut: Math.min(counted.cut, Math.max(expected.cut, allButSafest)) };
}

/**
 * Where the positives would fall among new rows. A split was chosen for how well it divides the training rows, so its
 * contrast is shrunk, as by James and Stein: to nothing if chance could have given it, and hardly at all if it is strong.
 */
function onNewRows({ nodes }: Tree, groups: RiskGroup[]): RiskGroup[] {
  const expected = groups.map((group) => ({ ...group }));
  for (const [node, { rows, children = [] }] of nodes.entries()) {
    const { risk, positives, weight } = groups[node];
    const reached = children.filter((child) => groups[child].weight > 0);
    const spread = sum(reached.map((child) => groups[child].weight * (groups[child].risk - risk) ** 2));
    const chiSquare = (rows * spread) / (weight * risk * (1 - risk));
    const kept = chiSquare > BY_CHANCE ? 1 - BY_CHANCE / chiSquare : 0;
    for (const child of reached) {
      const asCounted = kept && groups[child].positives / positives;
      const share = kept * asCounted + ((1 - kept) * groups[child].weight) / weight;
      expected[child].positives = share * expected[node].positives;
    }
  }
  return expected;
}

export function withWarning<Fitted extends Pick<Tree, "report">>(fitted: Fitted, warning?: string): Fitted {
  if (warning === undefined) return fitted;
  return { ...fitted, report: { ...fitted.report, warnings: [...(fitted.report?.warnings ?? []), warning] } };
}
