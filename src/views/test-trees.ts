import { seededRandom } from "../core/random.ts";
import type { TreeEvidence } from "../study/inspect/summaries/evidence.ts";
import { nodeEvidence } from "../study/inspect/summaries/node-evidence.ts";
import type { ClassTarget, Dataset, Feature, Target } from "../table/dataset.ts";
import { assembleTree, type Draft } from "../tree/assemble.ts";
import { withShortCuts } from "../tree/short-cuts.ts";
import type { Split, Tree } from "../tree/tree.ts";

/** A tree for the tests to draw. Its splits are given, so that no change to a learner changes a picture. */
export interface Example {
  tree: Tree;
  evidence: TreeEvidence;
}

type Goal = Pick<ClassTarget, "costs" | "positive">;

export function exampleOf(root: Draft, features: Feature[], target: Target): Example {
  const data: Dataset = { rows: features[0].values.length, features, target };
  const tree = withShortCuts(assembleTree(root, data, { learner: "cart", options: {} }), data);
  return { tree, evidence: nodeEvidence(tree, data) };
}

export function numbers(name: string, values: number[], type: "number" | "date" = "number"): Feature {
  return { schema: { name, type }, values: Float64Array.from(values) };
}

export function categories(name: string, levels: string[], codes: number[]): Feature {
  return { schema: { name, type: "category", levels }, values: Float64Array.from(codes) };
}

export function classTarget(name: string, classes: string[], labels: number[], goal: Goal = {}): Target {
  return {
    task: "classification",
    schema: { name, type: "category" },
    classes,
    labels: Int32Array.from(labels),
    ...goal,
  };
}

export function cut(column: string, threshold: number, left: Draft = {}, right: Draft = {}): Draft {
  return { split: { kind: "threshold", column, threshold, missing: 0 }, children: [left, right] };
}

export function groups(column: string, levels: string[][], ...below: Draft[]): Draft {
  const split: Split = { kind: "category", column, groups: levels, missing: levels.length - 1, unseen: 0 };
  return { split, children: levels.map((_, child) => below[child] ?? {}) };
}

const random = seededRandom(3);
const column = (value: (row: number) => number): number[] =>
  Array.from({ length: 240 }, (_, row) => value(row));
const kinds = column((row) => row % 3);
const bell = (): number => random() + random() + random() - 1.5;
const heights = column((row) => Math.round(10 * (12 + 5 * kinds[row] + 5 * bell())) / 10);
const soils = column((row) => (row % 40 === 0 ? Number.NaN : (kinds[row] + Number(random() < 0.15)) % 3));
const days = column((row) => Date.UTC(2024, 2, 1 + Math.round(40 + 22 * kinds[row] + 25 * bell())));
const girths = column((row) => Math.round(60 - 9 * kinds[row] + 20 * bell()));

const ORCHARD = [
  numbers("height (m)", heights),
  categories("soil", ["clay", "loam", "sand"], soils),
  numbers("in leaf", days, "date"),
  numbers("girth (cm)", girths),
];
const SPECIES = classTarget("species", ["hazel", "rowan", "birch"], kinds);

export const classification = exampleOf(
  cut(
    "height (m)",
    14.55,
    groups("soil", [["clay", "sand"], ["loam"]]),
    cut("in leaf", Date.UTC(2024, 4, 13, 12)),
  ),
  ORCHARD,
  SPECIES,
);

export const regression = exampleOf(
  cut("height (m)", 16.55, groups("soil", [["clay"], ["loam", "sand"]]), {
    split: { kind: "missing", column: "soil" },
    children: [{ linear: { intercept: 81, terms: [{ column: "height (m)", weight: -1.8, fill: 17 }] } }, {}],
  }),
  ORCHARD.slice(0, 3),
  { task: "regression", schema: ORCHARD[3].schema, values: ORCHARD[3].values },
);

const terms = [
  { column: "girth (cm)", weight: -0.12, fill: 50 },
  { column: "height (m)", weight: 1, fill: 17 },
  { column: "soil", level: "sand", weight: 2.5, fill: 0 },
];
export const oblique = exampleOf(
  { split: { kind: "oblique", terms, threshold: 14.8 }, children: [cut("height (m)", 14.55), {}] },
  ORCHARD,
  SPECIES,
);

const LONG = "Kept under review until the county arborist has inspected the roots on two separate occasions";
export const awkwardLabels = exampleOf(
  cut(
    "樹木の高さをメートルで測定した値（春の調査）",
    14.55,
    groups("סוג הקרקע", [["طين", "رمل ناعم جدا من الساحل الشمالي"], ["壤土"]]),
  ),
  [
    numbers("樹木の高さをメートルで測定した値（春の調査）", heights),
    categories("סוג הקרקע", ["طين", "壤土", "رمل ناعم جدا من الساحل الشمالي"], soils),
  ],
  classTarget("<verdict> & more", [LONG, "مقبول بعد المراجعة الثانية من اللجنة", "要再検査"], kinds),
);

const BY_HEIGHT_AND_SOIL = cut(
  "height (m)",
  14.55,
  groups("soil", [["clay", "sand"], ["loam"]]),
  cut("height (m)", 21.55),
);
const blighted = column((row) =>
  Number(heights[row] > 21.55 ? row % 15 === 2 : row % 120 === 0 || row === 1),
);

/** Few of the trees are blighted, and no leaf is mostly so. */
export function rareClass(goal: Goal, name = "blighted"): Example {
  return exampleOf(
    BY_HEIGHT_AND_SOIL,
    ORCHARD,
    classTarget(
      "health",
      [name, "sound"],
      blighted.map((is) => 1 - is),
      goal,
    ),
  );
}

export function threeClasses(goal: Goal): Example {
  return exampleOf(BY_HEIGHT_AND_SOIL, ORCHARD, { ...SPECIES, ...goal });
}

/** A balanced tree with a leaf for each of `leaves` rows. */
export function bushy(leaves: number): Example {
  const halve = (from: number, to: number): Draft => {
    const middle = Math.floor((from + to) / 2);
    return to - from < 2 ? {} : cut("x", middle - 0.5, halve(from, middle), halve(middle, to));
  };
  const rows = Array.from({ length: leaves }, (_, row) => row);
  const labels = rows.map((row) => row % 2);
  return exampleOf(halve(0, leaves), [numbers("x", rows)], classTarget("parity", ["even", "odd"], labels));
}
