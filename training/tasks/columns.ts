import { gaussian, type Random, randomIndex } from "../../src/core/random.ts";
import type { ClassTarget, Dataset, Feature, NumberTarget } from "../../src/table/dataset.ts";
import { between, filled, logBetween, oneOf, quantile, standardise, weightedOneOf } from "./draw.ts";

/** A generated column: what the learner sees, and the standardised signal that labels are made from. */
export interface GeneratedColumn {
  values: Float64Array;
  levelCount?: number;
  signal: Float64Array;
}

/** Standard normal columns that share a few hidden factors, or none. */
export function latentColumns(random: Random, rows: number, count: number): Float64Array[] {
  const normal = (): Float64Array => filled(rows, () => gaussian(random));
  const factors = Array.from({ length: 1 + randomIndex(random, 4) }, normal);
  const correlatedShare = random() < 0.3 ? 0 : between(random, 0.3, 1);
  return Array.from({ length: count }, () => {
    const own = normal();
    if (random() >= correlatedShare) return own;
    const [first, second] = [oneOf(random, factors), oneOf(random, factors)];
    const [a, b] = [gaussian(random), 0.5 * gaussian(random)];
    const noise = logBetween(random, 0.15, 1.5);
    const bend = random() < 0.15 ? 0.7 * gaussian(random) : 0;
    return standardise(
      filled(rows, (i) => a * first[i] + bend * first[i] ** 2 + b * second[i] + noise * own[i]),
    );
  });
}

type Shaper = (random: Random, latent: Float64Array) => GeneratedColumn;

const numeric = (values: Float64Array): GeneratedColumn => ({ values, signal: standardise(values.slice()) });
const nearlyUniform = (z: number): number => 1 / (1 + Math.exp(-1.7 * z));

const bell: Shaper = (_, latent) => numeric(latent);
const flat: Shaper = (_, latent) => numeric(latent.map(nearlyUniform));
const skewed: Shaper = (random, latent) => {
  const skew = between(random, 0.3, 1.3);
  const column = numeric(latent.map((z) => Math.exp(skew * z)));
  return random() < 0.6 ? { ...column, signal: latent } : column;
};
const counted: Shaper = (random, latent) => {
  const steps = Math.round(logBetween(random, 3, 30));
  const lean = logBetween(random, 1, 3);
  return numeric(latent.map((z) => Math.floor(steps * nearlyUniform(z) ** lean)));
};
const flag: Shaper = (random, latent) => {
  const cut = quantile(latent, between(random, 0.05, 0.95));
  return numeric(latent.map((z) => Number(z > cut)));
};
const mostlyZero: Shaper = (random, latent) => {
  const floor = quantile(latent, between(random, 0.3, 0.9));
  return numeric(latent.map((z) => Math.max(0, z - floor) ** 1.5));
};
const category: Shaper = (random, latent) => {
  const levelCount = Math.round(logBetween(random, 2, random() < 0.25 ? 80 : 10));
  const lean = logBetween(random, 1, 3);
  const values = latent.map((z) =>
    Math.min(levelCount - 1, Math.floor(levelCount * nearlyUniform(z) ** lean)),
  );
  const effects = filled(levelCount, () => gaussian(random));
  const ordered = random() < 0.3;
  return { values, levelCount, signal: standardise(values.map((code) => (ordered ? code : effects[code]))) };
};

/** Gives each latent column one of the shapes found in real tables. A table keeps to a mix of its own. */
export function shapeColumns(random: Random, latents: Float64Array[]): GeneratedColumn[] {
  const sometimes = (chance: number): number => (random() < chance ? 2 * random() : 0);
  const mix: [number, Shaper][] = [
    [0.02 + sometimes(0.7), bell],
    [sometimes(0.6), flat],
    [sometimes(0.6), skewed],
    [sometimes(0.45), counted],
    [sometimes(0.35), flag],
    [sometimes(0.2), mostlyZero],
    [1.5 * sometimes(0.35), category],
  ];
  return latents.map((latent) => weightedOneOf(random, mix)(random, latent));
}

/** Blanks cells, at random or more often where `cause` is high. */
export function addMissing(random: Random, values: Float64Array, cause: Float64Array): Float64Array {
  const rate = logBetween(random, 0.01, 0.5);
  const dependence = random() < 0.5 ? 0 : 1.5 * gaussian(random);
  return values.map((value, i) =>
    random() < 2 * rate * nearlyUniform(dependence * cause[i]) ? Number.NaN : value,
  );
}

/** Gives some tables missing values, which depend on their own column or on the target. */
export function blankSome(random: Random, columns: GeneratedColumn[], byTarget: Float64Array): void {
  const incompleteShare = random() < 0.25 ? random() : 0;
  for (const column of columns) {
    if (random() >= incompleteShare) continue;
    column.values = addMissing(random, column.values, random() < 0.7 ? column.signal : byTarget);
  }
}

type Visible = Omit<GeneratedColumn, "signal">;

function toFeature({ values, levelCount }: Visible, index: number): Feature {
  const name = `x${index + 1}`;
  if (levelCount === undefined) return { schema: { name, type: "number" }, values };
  const levels = Array.from({ length: levelCount }, (_, code) => `level ${code + 1}`);
  return { schema: { name, type: "category", levels }, values };
}

export function labelled(columns: Visible[], labels: Int32Array, classCount: number): Dataset<ClassTarget> {
  const classes = Array.from({ length: classCount }, (_, label) => `class ${label + 1}`);
  const schema = { name: "target", type: "category" as const, levels: classes };
  return {
    rows: labels.length,
    features: columns.map(toFeature),
    target: { task: "classification", schema, classes, labels },
  };
}

export function measured(columns: Visible[], values: Float64Array): Dataset<NumberTarget> {
  const schema = { name: "target", type: "number" as const };
  return {
    rows: values.length,
    features: columns.map(toFeature),
    target: { task: "regression", schema, values },
  };
}
