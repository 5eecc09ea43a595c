import { type Feature, levelsOf } from "../table/dataset.ts";
import { describeBranches, describeSubject } from "./describe.ts";
import { formatNumber, formatValue } from "./format.ts";
import { type FeatureLookup, featureLookup, termSum } from "./route.ts";
import type { Split, Tree } from "./tree.ts";

export interface Step {
  node: number;
  /** What the split looks at. */
  subject: string;
  /** What it found in the row: "is 195, ≤ 207". */
  finding: string;
}

const MOST_TERMS = 3;

/** Each split on a path, told with the values of the one row that `features` hold. */
export function describeSteps(tree: Tree, path: number[], features: Feature[]): Step[] {
  const lookup = featureLookup(features);
  return path.flatMap((node, step) => {
    const { split, children = [] } = tree.nodes[node];
    if (!split) return [];
    const child = children.indexOf(path[step + 1]);
    return [
      {
        node,
        subject: describeSubject(tree, split, MOST_TERMS),
        finding: describeFinding(tree, split, child, lookup),
      },
    ];
  });
}

function describeFinding(tree: Tree, split: Split, child: number, lookup: FeatureLookup): string {
  const branch = describeBranches(tree, split, 1)[child];
  if (split.kind === "oblique")
    return `is ${formatBeside(termSum(split.terms, lookup)(0), split.threshold)}, ${branch}`;
  const feature = lookup(split.column);
  const [value] = feature.values;
  if (Number.isNaN(value)) return "is missing";
  if (split.kind === "missing") return "is present";
  if (split.kind === "category") {
    const level = levelsOf(feature)[value];
    return split.groups[child].includes(level) ? `is ${level}` : `is ${level}, which this split never saw`;
  }
  return `is ${formatValue(value, feature.schema)}, ${branch}`;
}

/** To as many digits as show which side of the cut it is on. */
function formatBeside(value: number, cut: number): string {
  let digits = 4;
  while (Number(value.toPrecision(digits)) > cut !== value > cut) digits++;
  return formatNumber(value, digits);
}
