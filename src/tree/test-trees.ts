// Made-up rows and random trees over them, for tests of whatever takes any tree.

import { gaussian, type Random, randomIndex, seededRandom } from "../core/random.ts";
import type { Dataset, Feature, Task } from "../table/dataset.ts";
import { subset } from "../table/subset.ts";
import { assembleTree, type Draft } from "./assemble.ts";
import type { Split, Term, Tree } from "./tree.ts";

export const HOSTILE_TEXTS = [
  '<b>size</b> & "shape" &amp;',
  "x'); DROP TABLE data; --",
  "=SUM(A1:A2)",
  "a\\b `c` $\u007bd} {{e}} */ [f]|g\\",
  "</script><!-- two\nlines\u2028",
  "__proto__",
  "constructor",
  "判定 🌳 \u202eنوع",
  "prediction",
];

const DAY = 86_400_000;
const MISSING_SHARE = 0.15;

/**
 * Numbers with infinities, dates with and without times, and categories. All have missing values, and all
 * have hostile names.
 */
export function awkwardData(task: Task, rows: number, seed = 0): Dataset {
  const random = seededRandom(seed);
  const label = (): number => randomIndex(random, HOSTILE_TEXTS.length);
  const number = (): number => (random() < 0.05 ? Math.sign(gaussian(random)) * Infinity : gaussian(random));
  const day = (): number => (randomIndex(random, 150_000) - 75_000) * DAY;
  const instant = (): number =>
    1.7e12 + randomIndex(random, 400) * [50, 1000, 60_000][randomIndex(random, 3)];
  const kinds = [
    ["number", number],
    ["number", () => randomIndex(random, 6)],
    ["number", () => 1e20 * random()],
    ["number", () => 1e-9 * random()],
    ["date", day],
    ["date", instant],
    ["category", label],
    ["category", label],
    ["text", label],
  ] as const;
  const features = kinds.map(([type, draw], column): Feature => {
    const name = HOSTILE_TEXTS[column];
    return {
      schema: draw === label ? { name, type, levels: HOSTILE_TEXTS } : { name, type },
      values: Float64Array.from({ length: rows }, () => (random() < MISSING_SHARE ? Number.NaN : draw())),
    };
  });
  const name = "</svg>'\"\n";
  const target =
    task === "regression"
      ? {
          task,
          schema: { name, type: "number" as const },
          values: Float64Array.from({ length: rows }, random),
        }
      : {
          task,
          schema: { name, type: "category" as const, levels: HOSTILE_TEXTS },
          classes: HOSTILE_TEXTS,
          labels: Int32Array.from({ length: rows }, label),
        };
  return { rows, features, target };
}

/** Uses every kind of split. Its category splits leave some levels unseen, and half its regression leaves are linear. */
export function randomTree(data: Dataset, depth: number, seed: number): Tree {
  const random = seededRandom(seed);
  const grow = (left: number): Draft => {
    if (left > 0 && (left === depth || random() < 0.8)) {
      const split = randomSplit(data, random);
      const length = split.kind === "category" ? split.groups.length : 2;
      return { split, children: Array.from({ length }, () => grow(left - 1)) };
    }
    const isLinear = data.target.task === "regression" && random() < 0.5;
    return isLinear ? { linear: { terms: randomTerms(data, random), intercept: gaussian(random) } } : {};
  };
  return assembleTree(grow(depth), data, { learner: "random", options: {} });
}

/** Each split sheds one leaf, to the left and the right in turn. The tree predicts each row's own `x`. */
export function zigzagTree(depth: number): { tree: Tree; data: Dataset } {
  const values = Float64Array.from({ length: depth + 1 }, (_, row) => row);
  const data: Dataset = {
    rows: values.length,
    features: [{ schema: { name: "x", type: "number" }, values }],
    target: { task: "regression", schema: { name: "y", type: "number" }, values },
  };
  const leaf = (intercept: number): Draft => ({ linear: { terms: [], intercept } });
  let root = leaf(Math.ceil(depth / 2));
  for (let level = depth - 1; level >= 0; level--) {
    const isLeft = level % 2 === 0;
    const threshold = isLeft ? level / 2 + 0.5 : depth - level / 2;
    const children = isLeft ? [leaf(threshold - 0.5), root] : [root, leaf(threshold + 0.5)];
    root = { split: { kind: "threshold", column: "x", threshold, missing: 0 }, children };
  }
  // Sending the rows down would take time that grows with the square of the depth.
  return {
    tree: assembleTree(root, subset(data, new Int32Array(0)), { learner: "zigzag", options: {} }),
    data,
  };
}

function randomSplit(data: Dataset, random: Random): Split {
  const roll = random();
  if (roll < 0.25) return { kind: "oblique", terms: randomTerms(data, random), threshold: gaussian(random) };
  const feature = pick(data.features, random);
  const { name: column, levels, type } = feature.schema;
  if (roll < 0.35) return { kind: "missing", column };
  if (!levels) {
    // A date's threshold is a row's own value, which tests the boundary. SQLite may misread a number's last digit.
    const value = someValue(feature, random);
    const threshold = type === "date" || Number.isSafeInteger(value) ? value : value * 1.001;
    return { kind: "threshold", column, threshold, missing: randomIndex(random, 2) };
  }
  const groups = Array.from({ length: 2 + randomIndex(random, 3) }, (): string[] => []);
  for (const level of levels) if (random() < 0.6) pick(groups, random).push(level);
  const child = (): number => randomIndex(random, groups.length);
  return { kind: "category", column, groups, missing: child(), unseen: child() };
}

function randomTerms({ features }: Dataset, random: Random): Term[] {
  return Array.from({ length: 1 + randomIndex(random, 3) }, () => {
    const feature = pick(features, random);
    const { name: column, levels } = feature.schema;
    if (levels) return { column, level: pick(levels, random), weight: gaussian(random), fill: random() };
    const fill = someValue(feature, random);
    return { column, weight: gaussian(random) / (Math.abs(fill) || 1), fill };
  });
}

function someValue({ values }: Feature, random: Random): number {
  return pick(values.filter(Number.isFinite), random);
}

function pick<T>(list: ArrayLike<T>, random: Random): T {
  return list[randomIndex(random, list.length)];
}
