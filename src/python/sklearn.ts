// scikit-learn rounds a value to 32 bits before it compares it. Copse compares doubles, so a tree from there gets the
// thresholds that route every double alike. Those are long, so its rules and pictures print shorter ones.
import { bisectRight } from "d3-array";
import { featuresFor } from "../table/conform.ts";
import { shortenFloats } from "../table/readers/parquet/floats.ts";
import { type ColumnSchema, READING, type Table } from "../table/table.ts";
import { neededColumns } from "../tree/ensemble.ts";
import { shortestBetween } from "../tree/threshold.ts";
import type { Split, Tree, TreeNode } from "../tree/tree.ts";

const SKLEARN = "sklearn";
/** How far below its threshold a printed one may lie, as a share of the stretch that the rows leave empty. */
const SLACK = 0.1;

/** A fitted `tree_`, with its names. Its nodes are in scikit-learn's order. */
export interface SklearnTree extends Pick<Tree, "classes" | "weight"> {
  target: string;
  columns: string[];
  nodes: {
    /** -1 for a leaf. */
    left: number;
    right: number;
    column: number;
    /** Null where it is infinite, which parts the missing values from the rest. */
    threshold: number | null;
    missingGoesLeft: boolean;
    rows: number;
    weight: number;
    /** Each class's share, or the one number that the node predicts. */
    value: number[];
    deviation?: number;
  }[];
}

export function fromSklearn({ target, columns, classes, weight, nodes: given }: SklearnTree): Tree {
  const nodes: TreeNode[] = [];
  const stack: [number, TreeNode?][] = [[0]];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [place, parent] = next;
    const own = given[place];
    const { value, rows } = own;
    const node: TreeNode = { rows, prediction: value[0], deviation: own.deviation };
    if (weight !== undefined) node.weight = own.weight;
    if (classes.length > 0) {
      node.prediction = classes[value.indexOf(Math.max(...value))];
      node.counts = value.map((share) => wholeIfNearly(share * own.weight));
    }
    parent?.children?.push(nodes.length);
    nodes.push(node);
    if (own.left < 0) continue;
    node.split = splitOf(own, columns[own.column]);
    node.children = [];
    stack.push([own.right, node], [own.left, node]);
  }

  // A column of true and false, such as `get_dummies` makes, is only ever cut between 0 and 1.
  const notFlags = new Set(
    given.flatMap(({ column, threshold: cut }) => (cut !== null && (cut < 0 || cut >= 1) ? column : [])),
  );
  const schemaOf = (name: string): ColumnSchema => ({ name, type: "number", reading: READING });
  return {
    format: 1,
    learner: SKLEARN,
    options: {},
    task: classes.length > 0 ? "classification" : "regression",
    target: { ...schemaOf(target), ...(classes.length > 0 && { type: "category", levels: classes }) },
    classes,
    weight,
    columns: columns.map((name, place) => ({
      ...schemaOf(name),
      ...(!notFlags.has(place) && { binary: true }),
    })),
    nodes,
  };
}

function splitOf({ threshold, missingGoesLeft }: SklearnTree["nodes"][number], column: string): Split {
  if (threshold === null) return { kind: "missing", column };
  return { kind: "threshold", column, threshold: exactCut(threshold), missing: missingGoesLeft ? 0 : 1 };
}

function wholeIfNearly(count: number): number {
  return Math.abs(count - Math.round(count)) < 1e-12 * count ? Math.round(count) : count;
}

/** The greatest double that is at most `threshold` once it is rounded to 32 bits. */
export function exactCut(threshold: number): number {
  const reach = Math.abs(threshold) * 2 ** -22 + 2 ** -148;
  let [low, high] = [threshold - reach, threshold + reach];
  for (let middle = threshold; low < middle && middle < high; middle = (low + high) / 2) {
    if (Math.fround(middle) <= threshold) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * The tree as it is printed. Without tables, each short threshold routes every 32-bit float, and so every number of up
 * to six digits, as the exact one does. With them it may be shorter still, and routes all their rows alike.
 */
export function withPrintedCuts(tree: Tree, tables: Table[] = []): Tree {
  if ((tree.options.startedFrom ?? tree.learner) !== SKLEARN) return tree;
  const schemas = neededColumns(tree);
  const features = tables.map((table) => featuresFor(table, schemas));
  const sorted = new Map(
    schemas.map(({ name }, place) => {
      const values = features.flatMap((ofTable) => Array.from(ofTable[place].values));
      return [name, Float64Array.from(values.filter(Number.isFinite)).sort()];
    }),
  );
  const nodes = tree.nodes.map((node) => {
    const { split } = node;
    // An edit may have put in thresholds of its own.
    if (split?.kind !== "threshold" || exactCut(Math.fround(split.threshold)) !== split.threshold)
      return node;
    return { ...node, split: { ...split, threshold: printedCut(split.threshold, sorted.get(split.column)) } };
  });
  return { ...tree, nodes };
}

function printedCut(exact: number, sorted: ArrayLike<number> = []): number {
  const [short] = shortenFloats(Float64Array.of(Math.fround(exact)), 32);
  const above = bisectRight(sorted, exact);
  const [low = -Infinity, high = Infinity] = [sorted[above - 1], sorted[above]];
  if (low > short) return shortestBetween(low, exact, low);
  if (!Number.isFinite(high - low)) return short;
  const shorter = shortestBetween(Math.max(low, short - SLACK * (high - low)), exact, short);
  return String(shorter).length < String(short).length ? shorter : short;
}
