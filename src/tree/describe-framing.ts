import type { Directions } from "../table/dataset.ts";
import { listed, quoted } from "../table/wording.ts";
import { neededColumns } from "./ensemble.ts";
import type { Tree } from "./tree.ts";
import { wrongWays } from "./wrong-way.ts";

type Quote = (text: string) => string;

/** What a reader must know of how a tree's question was put. `name` quotes the user's text, and must not cut it short. */
export function describeFraming(tree: Tree, name: Quote = (text) => `"${text}"`): string[] {
  const { where, count, logTarget, monotone, positive } = tree;
  const broken = new Set(Object.values(wrongWays(tree, monotone)));
  return [
    where !== undefined &&
      `It learned only from the rows where ${name(where)}, and applies no filter itself.`,
    count !== undefined && `Each of its table's rows counted as often as ${name(count)} says.`,
    ...describeFormulas(tree, name),
    logTarget && "It was fitted to the logarithm, so each prediction is a geometric mean.",
    monotone &&
      (broken.size > 0
        ? "It breaks a direction that was asked of it."
        : describeDirections(monotone, positive, name)),
  ].filter((line) => typeof line === "string");
}

/** The formulas of the target and of the columns that the tree uses, each after those that it needs. */
export function describeFormulas(tree: Tree, name: Quote): string[] {
  const columns = [tree.target, ...neededColumns(tree)].flatMap((column) => [
    ...(column.inputs ?? []),
    column,
  ]);
  return [
    ...new Set(
      columns.flatMap((column) =>
        column.formula ? `${name(column.name)} is computed as ${name(column.formula)}.` : [],
      ),
    ),
  ];
}

export function describeDirections(directions: Directions, positive?: string, name: Quote = quoted): string {
  const promises = Object.entries(directions).map(
    ([column, direction]) => `never ${direction === "up" ? "falls" : "rises"} as ${name(column)} rises`,
  );
  return `${positive === undefined ? "The prediction" : `The rate of ${name(positive)}`} ${listed(promises)}.`;
}
