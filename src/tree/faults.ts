import { messageOf } from "../core/input-error.ts";
import { stepsOf } from "../table/formula/saved.ts";
import { LIMITS } from "../table/limits.ts";
import type { ColumnSchema } from "../table/table.ts";
import type { Ensemble } from "./ensemble.ts";
import { branchCount } from "./shape.ts";
import type { Split, Term, Tree, TreeNode } from "./tree.ts";

type Columns = Map<string, ColumnSchema>;

/** Every way in which the parts of a tree, each of the right shape, contradict each other. */
export function* faultsOfTree(tree: Tree): Generator<string> {
  const { task, classes, classWeights, costs, positive, nodes } = tree;
  const columns: Columns = new Map(tree.columns.map((column) => [column.name, column]));
  if (columns.size < tree.columns.length) yield "two columns have the same name";
  if (new Set(classes).size < classes.length) yield "two classes have the same name";
  if (task === "regression" && classes.length > 0) yield "a regression tree has classes";
  if (classWeights && classWeights.length !== classes.length) yield "it needs one weight for each class";
  if (costs && costs.length !== classes.length) yield "it needs one cost for each class";
  if (positive !== undefined && !classes.includes(positive))
    yield "its positive class is not one of its classes";
  yield* faultsOfFormulas(tree);

  const expected = [0];
  for (const [index, node] of nodes.entries()) {
    if (expected.pop() !== index) yield `node ${index} is out of order`;
    for (const child of node.children?.toReversed() ?? []) expected.push(child);
    for (const fault of faultsOfNode(node, tree, columns)) yield `node ${index} ${fault}`;
  }
  if (expected.length > 0) yield `a node has the child ${expected.at(-1)}, which does not follow it`;
}

export function* faultsOfEnsemble(ensemble: Ensemble): Generator<string> {
  const { task, classes, columns, trees, positive, cut } = ensemble;
  if (cut !== undefined && !classes.some((label) => label === positive))
    yield "it has a cut, and no positive class among its classes";
  yield* faultsOfFormulas(ensemble);
  const types = new Map(columns.map(({ name, type }) => [name, type]));
  for (const [index, tree] of trees.entries()) {
    const sameTarget = tree.task === task && JSON.stringify(tree.classes) === JSON.stringify(classes);
    if (!sameTarget) yield `tree ${index + 1} has another task or other classes`;
    if (tree.columns.some(({ name, type }) => types.get(name) !== type))
      yield `tree ${index + 1} has other columns`;
    for (const fault of faultsOfTree(tree)) yield `in tree ${index + 1}, ${fault}`;
  }
}

function* faultsOfFormulas({ columns, target }: Pick<Tree, "columns" | "target">): Generator<string> {
  const hasFormula = ({ formula }: ColumnSchema): boolean => formula !== undefined;
  for (const column of [...columns, target].filter(hasFormula)) {
    if ([columns, column.inputs ?? []].some((some) => some.filter(hasFormula).length > LIMITS.formulas))
      yield `it has more than ${LIMITS.formulas} formulas`;
    try {
      stepsOf(column);
    } catch (error) {
      yield `the formula for "${column.name}" is not sound (${messageOf(error).replace(/\.$/, "")})`;
    }
  }
}

function* faultsOfNode(node: TreeNode, tree: Tree, columns: Columns): Generator<string> {
  const { format, task, classes } = tree;
  const { prediction, counts, tally, linear, split, children } = node;
  if ((node.weight === undefined) !== (tree.weight === undefined))
    yield "must have a weight exactly if the tree names a weight column";
  if (task === "regression") {
    if (typeof prediction !== "number") yield "predicts text in place of a number";
    if (counts || tally) yield "counts classes in a regression tree";
  } else {
    if (!classes.some((label) => label === prediction))
      yield `predicts "${prediction}", which is not a class`;
    if (format === 2) yield* faultsOfTally(node, classes.length);
    else if (tally || counts?.length !== classes.length) yield "needs one count for each class";
    if (linear) yield "has a linear model in a classification tree";
  }
  if (linear) yield* faultsOfTerms(linear.terms, columns);
  if (split) yield* faultsOfSplit(split, children?.length ?? 0, columns);
  else if (children) yield "has children but no split";
}

function* faultsOfTally({ counts, tally, split }: TreeNode, classCount: number): Generator<string> {
  if (counts || Boolean(tally) === Boolean(split))
    yield "breaks format 2, where leaves alone count classes, by a tally";
  if (tally?.some(([label], place) => label >= classCount || label <= tally[place - 1]?.[0]))
    yield "tallies an unknown class, or classes out of order";
}

function* faultsOfSplit(split: Split, childCount: number, columns: Columns): Generator<string> {
  const branches = branchCount(split);
  if (childCount !== branches) yield `needs ${branches} children and has ${childCount}`;
  if (split.kind === "oblique") return yield* faultsOfTerms(split.terms, columns);
  if (split.kind === "missing") return yield* faultsOfUse(split.column, "any", columns);
  if (split.missing >= branches) yield "sends missing values to a child that it does not have";
  if (split.kind === "threshold") return yield* faultsOfUse(split.column, "numbers", columns);
  yield* faultsOfUse(split.column, "categories", columns);
  if (split.unseen >= branches) yield "sends unseen categories to a child that it does not have";
  const levels = split.groups.flat();
  if (new Set(levels).size < levels.length) yield "lists a category twice";
}

function* faultsOfTerms(terms: Term[], columns: Columns): Generator<string> {
  for (const { column, level } of terms) {
    yield* faultsOfUse(column, level === undefined ? "numbers" : "categories", columns);
  }
}

function* faultsOfUse(
  name: string,
  use: "numbers" | "categories" | "any",
  columns: Columns,
): Generator<string> {
  const type = columns.get(name)?.type;
  const holds = type === "number" || type === "date" ? "numbers" : "categories";
  if (!type) yield `uses "${name}", which is not among the columns`;
  else if (use !== "any" && use !== holds) yield `treats the ${type} column "${name}" as ${use}`;
}
