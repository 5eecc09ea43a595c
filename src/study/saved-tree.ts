import { InputError } from "../core/input-error.ts";
import { featuresFor } from "../table/conform.ts";
import { type Dataset, gather } from "../table/dataset.ts";
import { matchName } from "../table/find-column.ts";
import { levelFinder } from "../table/values/labels.ts";
import { quotedList } from "../table/wording.ts";
import { usedColumns } from "../tree/shape.ts";
import type { Tree } from "../tree/tree.ts";
import { type Prepared, tableRowsOf } from "./problem.ts";
import type { TreeEvidence } from "./summaries/evidence.ts";
import { nodeEvidence } from "./summaries/node-evidence.ts";
import { type Trial, trialOf } from "./trial.ts";

/** Scores a tree that was grown elsewhere on this table's hold-out. Throws an `InputError` if it does not apply. */
export function scoreSavedTree(prepared: Prepared, tree: Tree): { trial: Trial; evidence?: TreeEvidence } {
  const { table, problem } = prepared;
  if (!matchName([problem.target], tree.target.name) || tree.task !== prepared.data.target.task) {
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
  const { optimal: _, gap: __, ...trial } = trialOf(respelled(tree, classes), { train, test }, Number.NaN);
  return { trial: { ...trial, tree }, evidence: isOwnData ? nodeEvidence(tree, train) : undefined };
}

/** The tree with its classes spelled as the table spells them, so that "Yes" is scored against "yes". */
function respelled(tree: Tree, present: string[]): Tree {
  if (tree.task === "regression") return tree;
  const findClass = levelFinder(tree.classes);
  const spellings = new Map(present.map((label) => [findClass(label), label]));
  const spell = (label: string): string =>
    present.includes(label) ? label : (spellings.get(label) ?? label);
  const classes = tree.classes.map(spell);
  if (!classes.some((label) => present.includes(label))) {
    throw new InputError(
      `None of its classes (${quotedList(classes)}) is among this table's (${quotedList(present)}).`,
    );
  }
  const renamed = new Map(tree.classes.map((label, place) => [label, classes[place]]));
  const nodes = tree.nodes.map((node) => ({
    ...node,
    prediction: renamed.get(String(node.prediction)) as string,
  }));
  return { ...tree, classes, nodes };
}
