import { InputError } from "../core/input-error.ts";
import { featuresFor } from "../table/conform.ts";
import { type Dataset, gather } from "../table/dataset.ts";
import { usedColumns } from "../tree/shape.ts";
import type { Tree } from "../tree/tree.ts";
import { type Prepared, tableRowsOf } from "./problem.ts";
import type { TreeEvidence } from "./summaries/evidence.ts";
import { nodeEvidence } from "./summaries/node-evidence.ts";
import { type Trial, trialOf } from "./trial.ts";

/** Scores a tree that was grown elsewhere on this table's hold-out. Throws an `InputError` if it does not apply. */
export function scoreSavedTree(prepared: Prepared, tree: Tree): { trial: Trial; evidence?: TreeEvidence } {
  const { table, problem } = prepared;
  if (tree.target.name !== problem.target || tree.task !== prepared.data.target.task) {
    throw new InputError(
      `It predicts "${tree.target.name}" (${tree.task}), which is not the present target.`,
    );
  }
  const used = usedColumns(tree);
  const features = featuresFor(
    table,
    tree.columns.filter(({ name }) => used.has(name)),
  );
  const [train, test] = (["train", "test"] as const).map((side): Dataset => {
    const rows = tableRowsOf(prepared, side);
    return {
      ...prepared[side],
      features: features.map(({ schema, values }) => ({ schema, values: gather(values, rows) })),
    };
  });
  const classes = train.target.task === "classification" ? train.target.classes : [];
  // Charts of other rows than its own would contradict the tree's counts.
  const isOwnData =
    tree.nodes[0].rows === train.rows && JSON.stringify(classes) === JSON.stringify(tree.classes);
  // Nor does a proof about those rows carry over to these.
  const { optimal: _, gap: __, ...trial } = trialOf(tree, { train, test }, Number.NaN);
  return { trial, evidence: isOwnData ? nodeEvidence(tree, train) : undefined };
}
