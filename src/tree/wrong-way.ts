// Where a tree goes against a direction: some row's prediction, or its rate of the positive class, moves the wrong way as
// one column rises and all others stay as they are.
import { allRows, type Directions, type Feature } from "../table/dataset.ts";
import { quoted } from "../table/wording.ts";
import { sharesOfNodes } from "./outputs.ts";
import { rounded } from "./rates.ts";
import { partitionRows, routerFor } from "./route.ts";
import { branchCount, columnOf, lineageOf } from "./shape.ts";
import type { Split, Tree } from "./tree.ts";

/** By node, a sentence on the direction that it breaks. */
export type WrongWays = Record<number, string>;

/** By column, which of its probes can come this way. */
type Region = ReadonlyMap<string, Int32Array>;

/** Marks each split whose branches hold a pair of leaves in the wrong order, and each linear leaf that slopes wrongly. */
export function wrongWays(tree: Tree, directions: Directions = {}, positive = tree.positive): WrongWays {
  const found: WrongWays = {};
  if (Object.keys(directions).length === 0) return found;
  const probes = probesOf(tree);
  for (const [column, direction] of Object.entries(directions)) {
    const sign = direction === "up" ? 1 : -1;
    for (const [subject, values] of outcomesOf(tree, positive)) {
      const breaks = breakTest(
        tree,
        column,
        values.map((value) => sign * value),
        probes,
        sign,
      );
      const text = `${subject} can ${sign > 0 ? "fall" : "rise"} as ${quoted(column)} rises, against the direction.`;
      for (const node of tree.nodes.keys()) if (found[node] === undefined && breaks(node)) found[node] = text;
    }
  }
  return found;
}

/** What must move one way, at each node. A class can be set by hand, and so go against its own rate. */
function outcomesOf(tree: Tree, positive = ""): [subject: string, values: number[]][] {
  const { nodes, classes, task } = tree;
  if (task === "regression") return [["The prediction", nodes.map(({ prediction }) => Number(prediction))]];
  const sharesOf = sharesOfNodes(tree);
  const rates = nodes.map((_, node) => rounded(sharesOf(node).get(classes.indexOf(positive)) ?? 0));
  const flags = nodes.map(({ prediction }) => Number(prediction === positive));
  const both: [string, number[]][] = [
    [`The rate of ${quoted(positive)}`, rates],
    [`The prediction of ${quoted(positive)}`, flags],
  ];
  return classes.length === 2 ? both : both.slice(0, 1);
}

/** For each column that a split asks about, one value from every stretch that the splits tell apart, ascending, and last a missing one. */
function probesOf(tree: Tree): Map<string, Feature> {
  const splits = tree.nodes.flatMap(({ split }) => (split && split.kind !== "oblique" ? split : []));
  const probes = new Map<string, Feature>();
  for (const name of new Set(splits.map(({ column }) => column))) {
    const schema = columnOf(tree, name);
    const own = splits.filter(({ column }) => column === name);
    const cuts = new Set(own.flatMap((split) => (split.kind === "threshold" ? split.threshold : [])));
    // The empty label stands for any that the tree has not seen, which has no place in an order.
    const levels = schema.levels && (schema.ordered ? schema.levels : [...schema.levels, ""]);
    const values = levels ? [...levels.keys()] : [...Float64Array.from(cuts).sort(), Infinity];
    probes.set(name, { schema: { ...schema, levels }, values: Float64Array.from([...values, Number.NaN]) });
  }
  return probes;
}

/** `values` must not fall as `column` rises. `sign` is what they have been multiplied by. */
function breakTest(
  tree: Tree,
  column: string,
  values: number[],
  probes: Map<string, Feature>,
  sign: number,
): (node: number) => boolean {
  const { nodes } = tree;
  const [least, most] = [values.slice(), values.slice()];
  for (let node = nodes.length - 1; node >= 0; node--) {
    const { children } = nodes[node];
    if (!children) continue;
    least[node] = Math.min(...children.map((child) => least[child]));
    most[node] = Math.max(...children.map((child) => most[child]));
  }

  /** The region of each child that can be reached. A weighted sum is taken to rule nothing out. */
  const divide = (split: Split, region: Region): (Region | undefined)[] => {
    if (split.kind === "oblique") return [region, region];
    const feature = probes.get(split.column) as Feature;
    // A missing value is neither higher nor lower, so the rising column has none.
    const all =
      region.get(split.column)?.slice() ?? allRows(feature.values.length - Number(split.column === column));
    const parts = partitionRows(
      all,
      routerFor(split, () => feature),
      branchCount(split),
    );
    return parts.map((part) => (part.length > 0 ? new Map(region).set(split.column, part) : undefined));
  };

  /** Whether a row can move from a leaf below `from` to a lower one below `to`. Only the rising column differs. */
  const falls = (start: [from: number, to: number, Region, Region]): boolean => {
    const stack = [start];
    for (let next = stack.pop(); next; next = stack.pop()) {
      const [from, to, before, after] = next;
      const [lowest = 0, highest = Infinity] = [before.get(column)?.[0], after.get(column)?.at(-1)];
      if (most[from] <= least[to] || lowest > highest) continue;
      const isFirst = nodes[from].split !== undefined;
      const { split, children = [] } = nodes[isFirst ? from : to];
      if (!split) return true;
      const isShared = !("column" in split) || split.column !== column;
      for (const [place, part] of divide(split, isFirst ? before : after).entries()) {
        if (!part) continue;
        const other = isFirst ? after : before;
        const moved =
          isShared && "column" in split
            ? new Map(other).set(split.column, part.get(split.column) as Int32Array)
            : other;
        stack.push(isFirst ? [children[place], to, part, moved] : [from, children[place], moved, part]);
      }
    }
    return false;
  };

  return (node) => {
    const { split, children = [], linear } = nodes[node];
    const slopeOf = (terms = linear?.terms): number =>
      terms?.find((term) => term.column === column)?.weight ?? 0;
    if (!split) return sign * slopeOf() < 0;
    const slope = split.kind === "oblique" ? slopeOf(split.terms) : Number(split.column === column);
    if (slope === 0 || least[node] === most[node]) return false;
    let region: Region | undefined = new Map();
    const lineage = lineageOf(tree, node);
    for (const [depth, above] of lineage.slice(0, -1).entries()) {
      const { split, children = [] } = nodes[above];
      region &&= divide(split as Split, region)[children.indexOf(lineage[depth + 1])];
    }
    const parts = region ? divide(split, region) : [];
    return parts.some((before, a) =>
      parts.some((after, b) => {
        const isRise = split.kind === "oblique" ? slope * (b - a) > 0 : a !== b;
        return isRise && before && after && falls([children[a], children[b], before, after]);
      }),
    );
  };
}
