// Generated tables whose right verdict is known.
import { seededRandom } from "../../src/core/random.ts";
import type { CompareOptions } from "../../src/index.ts";

export interface Kind {
  label: string;
  rows: number;
  /** Uniform between 0 and 1, or with `levels`, categories. */
  columns: number;
  levels?: number;
  /** The target for a row with these values, given a uniform number of its own. */
  target: (values: number[], luck: number) => string | number;
  options?: CompareOptions;
}

/** "yes" has one rate below a cut of the first column, and another above it. */
function rule(cut: number, below: number, above: number): Kind["target"] {
  return ([x], luck) => (luck < (x < cut ? below : above) ? "yes" : "no");
}

function coin(rate: number): Kind["target"] {
  return rule(0, rate, rate);
}

const BY_TIME = { testLatest: "day" };

export const NOISE: Kind[] = [
  { label: "Even classes", rows: 60, columns: 2, target: coin(0.5) },
  { label: "Even classes", rows: 300, columns: 3, target: coin(0.5) },
  { label: "Even classes", rows: 500, columns: 12, target: coin(0.5) },
  { label: "Even classes, categories", rows: 300, columns: 4, levels: 8, target: coin(0.5) },
  { label: "Even classes, by time", rows: 300, columns: 5, target: coin(0.5), options: BY_TIME },
  { label: "Classes 70 to 30", rows: 300, columns: 5, target: coin(0.3) },
  { label: "Three classes", rows: 150, columns: 8, target: (_, luck) => "abc"[Math.floor(3 * luck)] },
  { label: "A rare class, balanced", rows: 300, columns: 3, target: coin(0.1) },
  { label: "A rare class, ranked", rows: 300, columns: 3, target: coin(0.15), options: { goal: "ranking" } },
  {
    label: "A rare class, 90% recall",
    rows: 300,
    columns: 3,
    target: coin(0.15),
    options: { minRecall: 0.9 },
  },
  { label: "A number", rows: 300, columns: 5, target: (_, luck) => luck.toFixed(4) },
];

/** In each, `cut * (2 * below - 1)` is 0.1: the best possible tree is 10 points above the baseline. */
export const PLANTED: Kind[] = [
  { label: "Best 90%, baseline 80%", target: rule(1 / 6, 0.8, 0.08) },
  { label: "Best 70%, baseline 60%", target: rule(1 / 4, 0.7, 0.3) },
  { label: "Best 70%, baseline 60%, by time", target: rule(1 / 4, 0.7, 0.3), options: BY_TIME },
  { label: "Best 60%, baseline 50%", target: rule(1 / 2, 0.6, 0.4) },
].map((kind) => ({ ...kind, rows: 500, columns: 5, options: { goal: "accuracy", ...kind.options } }));

/** One label in ten is flipped. */
export const DIAGONAL: Kind = {
  label: "A diagonal boundary, every learner on",
  rows: 300,
  columns: 4,
  target: ([x, y], luck) => (x + y > 1 === luck > 0.1 ? "yes" : "no"),
  options: { learners: "all" },
};

/** The columns and the target `y`, after a date if the rows are to be split by it. */
export function csvOf({ rows, columns, levels, target, options }: Kind, seed: number): string {
  const random = seededRandom(~seed); // Not the stream that deals the folds.
  const names = Array.from({ length: columns }, (_, column) => `x${column}`);
  const lines = Array.from({ length: rows }, (_, row) => {
    const values = names.map(() => Math.round(1e4 * random()) / 1e4);
    const cells = values.map((value) => (levels ? `level ${Math.floor(levels * value) % levels}` : value));
    const day = new Date(Date.UTC(2020, 0, 1 + row)).toISOString().slice(0, 10);
    return [day, ...cells, target(values, random())];
  });
  return [["day", ...names, "y"], ...lines].map((line) => line.slice(options?.testLatest ? 0 : 1)).join("\n");
}
