import { seededRandom } from "../../src/core/random.ts";

export interface Kind {
  label: string;
  rows: number;
  /** The target for a row whose first column is `x`, given a uniform number of its own. */
  target: (x: number, luck: number) => string | number;
}

const NOISE_COLUMNS = 4;

/** "yes" has one rate below the cut and another above it. */
function rule(cut: number, below: number, above: number): Kind["target"] {
  return (x, luck) => (luck < (x < cut ? below : above) ? "yes" : "no");
}

export const NOISE: Kind[] = [
  { label: "Noise, even classes", rows: 500, target: rule(0, 0.5, 0.5) },
  { label: "Noise, even classes, 120 rows", rows: 120, target: rule(0, 0.5, 0.5) },
  { label: "Noise, classes 70 to 30", rows: 500, target: rule(0, 0.3, 0.3) },
  { label: "Noise, a number", rows: 500, target: (_, luck) => luck.toFixed(4) },
];

/** In each, `cut * (2 * below - 1)` is 0.1: the best possible tree is 10 points above the baseline. */
export const PLANTED: Kind[] = [
  { label: "Best 90%, baseline 80%", rows: 500, target: rule(1 / 6, 0.8, 0.08) },
  { label: "Best 80%, baseline 70%", rows: 500, target: rule(1 / 4, 0.7, 1 / 6) },
  { label: "Best 70%, baseline 60%", rows: 500, target: rule(1 / 4, 0.7, 0.3) },
  { label: "Best 60%, baseline 50%", rows: 500, target: rule(1 / 2, 0.6, 0.4) },
];

/** A date, the one column that may matter, some that never do, and the target `y`. */
export function csvOf({ rows, target }: Kind, seed: number): string {
  const random = seededRandom(~seed); // Not the stream that deals the folds.
  const names = Array.from({ length: 1 + NOISE_COLUMNS }, (_, column) => `x${column}`);
  const lines = Array.from({ length: rows }, (_, row) => {
    const values = names.map(() => Math.round(1e4 * random()) / 1e4);
    const day = new Date(Date.UTC(2020, 0, 1 + row)).toISOString().slice(0, 10);
    return [day, ...values, target(values[0], random())];
  });
  return [["day", ...names, "y"], ...lines].join("\n");
}
