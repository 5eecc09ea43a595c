import { mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gaussian, randomIndex, seededRandom } from "../../src/core/random.ts";
import type { ClassTarget, Dataset } from "../../src/table/dataset.ts";

export const DEPTH2_SETS = ["bank", "rice", "segment", "page", "occupancy", "eeg", "magic"];

const CACHE = new URL("../../.cache/speed/", import.meta.url);

/**
 * Gaussian columns, and two noisy classes that depend on six of them, in part through their products.
 * With `classCount`, the classes are pure noise, on which bounds prune least.
 */
export function generate(rows: number, columns: number, classCount?: number): Dataset<ClassTarget> {
  const random = seededRandom(0);
  const features = Array.from({ length: columns }, (_, column) => {
    const values = new Float64Array(rows);
    // Single precision, because that is all that scikit-learn keeps.
    for (let row = 0; row < rows; row++) values[row] = Math.fround(gaussian(random));
    return { schema: { name: `x${column}`, type: "number" as const }, values };
  });
  const [a, b, c, d, e, f] = features.map((feature) => feature.values);
  const labels = new Int32Array(rows);
  for (let row = 0; row < rows; row++) {
    const signal = a[row] + 0.5 * b[row] + c[row] * d[row] + Math.abs(e[row]) - Math.abs(f[row]);
    labels[row] = classCount ? randomIndex(random, classCount) : Number(signal + 0.5 * gaussian(random) > 0);
  }
  const classes = classCount
    ? Array.from({ length: classCount }, (_, label) => `class ${label}`)
    : ["no", "yes"];
  const schema = { name: "target", type: "category" as const, levels: classes };
  return { rows, features, target: { task: "classification", schema, classes, labels } };
}

/** The same data with no sort remembered, so that a fit pays for its own. */
export function unsorted<Data extends Dataset>(data: Data): Data {
  return { ...data, features: data.features.map((feature) => ({ ...feature })) };
}

/** Saves a file for a peer to read, and gives its path. */
export function writeScratch(name: string, content: string | Uint8Array): string {
  mkdirSync(CACHE, { recursive: true });
  const path = fileURLToPath(new URL(name, CACHE));
  writeFileSync(path, content);
  return path;
}

/** Saves the data as `timing.load_matrix` reads it, and gives the path. */
export function writeMatrix({ rows, features, target }: Dataset<ClassTarget>): string {
  const matrix = new Float64Array(rows * (features.length + 1));
  for (const [column, { values }] of features.entries()) matrix.set(values, column * rows);
  matrix.set(target.labels, features.length * rows);
  return writeScratch(`${rows}x${features.length}.f64`, new Uint8Array(matrix.buffer));
}

/** Saves the data as a user would have it, and gives the path. */
export function writeCsv(name: string, { rows, features, target }: Dataset<ClassTarget>): string {
  const lines = [[...features.map(({ schema }) => schema.name), target.schema.name].join()];
  for (let row = 0; row < rows; row++)
    lines.push(
      `${features.map(({ values }) => values[row].toFixed(5))},${target.classes[target.labels[row]]}`,
    );
  return writeScratch(name, lines.join("\n"));
}
