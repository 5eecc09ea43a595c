import { InputError } from "../../core/input-error.ts";
import { featuresFor } from "../../table/conform.ts";
import { allRows, type Dataset, gather } from "../../table/dataset.ts";
import { matchName } from "../../table/find-column.ts";
import { totalWeight } from "../../table/weights.ts";
import { weightOf } from "../../tree/counts.ts";
import { neededColumns, type Predictor } from "../../tree/ensemble.ts";
import { withClasses } from "../../tree/reclass.ts";
import { onScaleOf } from "../../tree/rescale.ts";
import { visitNodes } from "../../tree/route.ts";
import { describesColumn } from "../../tree/shareable.ts";
import type { Tree } from "../../tree/tree.ts";
import { type WrongWays, wrongWays } from "../../tree/wrong-way.ts";
import { type Trial, trialOf } from "../compare/trial.ts";
import { type Prepared, type Side, tableOf, tableRowsOf } from "../problem/problem.ts";
import type { TreeEvidence } from "./summaries/evidence.ts";
import { nodeEvidence } from "./summaries/node-evidence.ts";

export interface ScoredTree {
  trial: Trial;
  /** Only where the tree's counts are those of the training rows, since charts of other rows would contradict them. */
  evidence?: TreeEvidence;
  /** The same tree with the table's classes, so that its answers can be laid beside the learners'. */
  aligned: Tree;
  /** The splits that go against the problem's directions. */
  wrongWays: WrongWays;
}

/** Scores a tree that was grown elsewhere on this problem's rows. Throws an `InputError` if it does not apply. */
export function scoreSavedTree(prepared: Prepared, tree: Tree): ScoredTree {
  const aligned = alignedWith(prepared, tree);
  const [train, test] = [rowsFor(prepared, tree, "train"), rowsFor(prepared, tree, "test")];
  // A proof about other rows does not carry over to these.
  const {
    optimal: _,
    optimalFor: __,
    gap: ___,
    ...trial
  } = trialOf(aligned, { ...prepared, train, test }, Number.NaN);
  const isOwnData =
    JSON.stringify(aligned.classes) === JSON.stringify(tree.classes) && hasCountsOf(tree, train);
  const { target } = train;
  return {
    trial: { ...trial, tree },
    aligned,
    evidence: isOwnData ? nodeEvidence(tree, train) : undefined,
    wrongWays: wrongWays(
      aligned,
      target.framing?.monotone,
      "positive" in target ? target.positive : undefined,
    ),
  };
}

/** The tree with the problem's classes, or on its target's scale. Throws an `InputError` if it predicts something else. */
export function alignedWith({ table, problem, data: { target } }: Prepared, tree: Tree): Tree {
  const { renamed = tree.target.name } = table.former?.find(({ name }) => name === tree.target.name) ?? {};
  if (!matchName([problem.target], renamed) || tree.task !== target.task) {
    throw new InputError(
      `It predicts "${tree.target.name}" (${tree.task}), which is not the present target.`,
    );
  }
  const [theirs, ours] = [tree.target, target.schema].map(({ formula }) => formula?.replace(/\s/g, ""));
  if (theirs && ours && theirs !== ours)
    throw new InputError(
      `Its "${tree.target.name}" is ${tree.target.formula}, which is not the present formula.`,
    );
  return target.task === "classification" ? withClasses(tree, target.classes) : onScaleOf(tree, table);
}

/** One side's rows as a tree reads them. One of the user's own may need columns that the problem leaves out or types otherwise. */
export function rowsFor(prepared: Prepared, predictor: Predictor, side: Side): Dataset {
  const data = prepared[side];
  const offered = new Map(data.features.map(({ schema }) => [schema.name, schema]));
  const lacking = neededColumns(predictor).filter((saved) => {
    const schema = offered.get(saved.name);
    return !schema || !describesColumn(saved, schema);
  });
  if (lacking.length === 0) return data;
  const rows = tableRowsOf(prepared, side);
  const added = featuresFor(tableOf(prepared, side), lacking).map(({ schema, values }) => ({
    schema,
    values: gather(values, rows),
  }));
  // A name keeps its first place, and takes its last feature.
  const byName = new Map([...data.features, ...added].map((feature) => [feature.schema.name, feature]));
  return { ...data, features: [...byName.values()] };
}

function hasCountsOf(tree: Tree, { features, rows, target }: Dataset): boolean {
  const excess = weightOf(tree.nodes[0]) / totalWeight(target, allRows(rows)) - 1;
  if (tree.weight !== target.weightColumn || Math.abs(excess) > 1e-6) return false;
  // C4.5 shares rows between branches, so only its root can be checked.
  if (tree.nodes.some((node) => !Number.isInteger(node.rows))) return tree.nodes[0].rows === rows;
  let isSame = true;
  visitNodes(tree, features, rows, (node, reaching) => {
    isSame &&= tree.nodes[node].rows === reaching.length;
  });
  return isSame;
}
