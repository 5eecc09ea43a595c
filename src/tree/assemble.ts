import { sum } from "../core/sum.ts";
import {
  allRows,
  type ClassTarget,
  type Dataset,
  fittedTarget,
  type NumberTarget,
} from "../table/dataset.ts";
import { classFactors, formatFor, heaviest, toCounts, toTally } from "./counts.ts";
import { featureLookup, partitionRows, routerFor } from "./route.ts";
import type { Tree, TreeNode } from "./tree.ts";

/** A node as a learner decides it. Whatever it leaves out is counted from the training rows. */
export interface Draft
  extends Partial<Pick<TreeNode, "split" | "rows" | "tally" | "linear" | "scores" | "name">> {
  children?: Draft[];
  locked?: boolean;
  /** What a person has said that a leaf predicts. */
  label?: string | number;
}

export type Provenance = Pick<Tree, "learner" | "options" | "classWeights" | "report">;

/** Turns a learner's decisions into a `Tree`, sending the training rows down it to fill in each node. */
export function assembleTree(root: Draft, data: Dataset, provenance: Provenance): Tree {
  const { target } = data;
  const { learner, options, classWeights, report } = provenance;
  const { costs, positive } = target.task === "classification" ? target : {};
  const factors = classFactors({ classWeights, costs });
  const lookup = featureLookup(data.features);
  const classes = target.task === "classification" ? target.classes : [];
  const format = formatFor(branchOf(root).length, classes.length, data.rows);
  const logarithms = target.task === "regression" && target.framing?.logTarget && fittedTarget(target);
  const nodes: TreeNode[] = [];
  const stack: { draft: Draft; rows: Int32Array; parent?: TreeNode }[] = [
    { draft: root, rows: allRows(data.rows) },
  ];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { draft, rows, parent } = next;
    const node: TreeNode = { rows: draft.rows ?? rows.length, prediction: 0 };
    if (target.task === "regression") {
      const { weight, mean, deviation } = summariseNumbers(target, rows);
      if (target.weights) node.weight = weight;
      node.prediction = logarithms ? Math.exp(summariseNumbers(logarithms, rows).mean) : mean;
      node.deviation = deviation;
    } else {
      const counts = draft.tally ? toCounts(draft.tally, classes.length) : countClasses(target, rows);
      if (target.weights) node.weight = sum(counts);
      node.prediction = classes[heaviest(factors ? counts.map((count, i) => count * factors[i]) : counts)];
      if (format === 1) node.counts = counts;
      else if (!draft.split || !draft.children) node.tally = toTally(counts);
    }
    if (node.rows === 0 && parent) node.prediction = parent.prediction;
    if (draft.scores) node.scores = draft.scores;
    parent?.children?.push(nodes.length);
    nodes.push(node);

    const { split, children } = draft;
    if (!split || !children) {
      if (draft.name) node.name = draft.name;
      if (draft.linear) node.linear = draft.linear;
      if (draft.label !== undefined) Object.assign(node, { prediction: draft.label, labelled: true });
      continue;
    }
    node.split = split;
    if (draft.locked) node.locked = true;
    node.children = [];
    const parts = partitionRows(rows, routerFor(split, lookup), children.length);
    for (let child = children.length - 1; child >= 0; child--) {
      stack.push({ draft: children[child], rows: parts[child], parent: node });
    }
  }
  return {
    format,
    learner,
    options,
    task: target.task,
    target: target.schema,
    classes,
    ...(target.weightColumn !== undefined && { weight: target.weightColumn }),
    ...target.framing,
    ...(classWeights && { classWeights }),
    ...(costs && { costs }),
    ...(positive !== undefined && { positive }),
    columns: data.features.map((feature) => feature.schema),
    nodes,
    ...(report && { report }),
  };
}

/** The decisions in a tree, without its counts: a draft for each of its nodes, in their order. */
export function draftsOf({ nodes }: Tree): Draft[] {
  const drafts = nodes.map(
    ({ split, linear, locked, labelled, prediction, name }): Draft => ({
      name,
      split,
      linear,
      locked,
      label: labelled && prediction,
    }),
  );
  for (const [node, { children }] of nodes.entries())
    drafts[node].children = children?.map((child) => drafts[child]);
  return drafts;
}

/** A draft and all below it, parents first. */
export function branchOf(top: Draft): Draft[] {
  const drafts = [top];
  for (const { children = [] } of drafts) for (const child of children) drafts.push(child);
  return drafts;
}

/** What the rows of each class weigh, which without weights is how many there are. */
export function countClasses({ labels, classes, weights }: ClassTarget, rows: Int32Array): number[] {
  const counts = new Array<number>(classes.length).fill(0);
  if (weights) for (let i = 0; i < rows.length; i++) counts[labels[rows[i]]] += weights[rows[i]];
  else for (let i = 0; i < rows.length; i++) counts[labels[rows[i]]]++;
  return counts;
}

/** A power of two near `largest`. Dividing by it is exact, and keeps sums and squares of extreme targets in range. */
export function unitNear(largest: number): number {
  return largest === 0 ? 1 : 2 ** Math.min(Math.floor(Math.log2(largest)), 1023);
}

/** The weighted mean of some rows' targets, and their standard deviation. */
export function summariseNumbers(
  { values, weights }: NumberTarget,
  rows: Int32Array,
): { weight: number; mean: number; deviation: number } {
  if (rows.length === 0) return { weight: 0, mean: 0, deviation: 0 };
  let largest = 0;
  for (let i = 0; i < rows.length; i++) largest = Math.max(largest, Math.abs(values[rows[i]]));
  const unit = unitNear(largest);
  const first = values[rows[0]] / unit;
  let weight = 0;
  let offsets = 0;
  for (let i = 0; i < rows.length; i++) {
    const own = weights ? weights[rows[i]] : 1;
    weight += own;
    offsets += own * (values[rows[i]] / unit - first);
  }
  const mean = first + offsets / weight;
  let squares = 0;
  for (let i = 0; i < rows.length; i++)
    squares += (weights ? weights[rows[i]] : 1) * (values[rows[i]] / unit - mean) ** 2;
  return { weight, mean: mean * unit, deviation: Math.sqrt(squares / weight) * unit };
}
