import type { Random } from "../../../core/random.ts";
import { levelsOf } from "../../../table/dataset.ts";
import { argsort } from "../../../table/orders.ts";
import type { Split, Term } from "../../../tree/tree.ts";
import { bestThreshold } from "../splitters/best-threshold.ts";
import type { CandidateSplit, NodeSearch } from "../splitters/search.ts";
import type { Design } from "./design.ts";
import type { ColumnInputs } from "./inputs.ts";

/** Over a design's inputs. A row takes the second child where the bias plus its weighted inputs is above zero. */
export interface Plane {
  weights: Float64Array;
  bias: number;
}

export function randomPlane(width: number, random: Random): Plane {
  return { weights: Float64Array.from({ length: width }, () => 2 * random() - 1), bias: 2 * random() - 1 };
}

/** The plane in the user's units, unless it has too few terms or does not fit in doubles. */
export function splitOfPlane(design: Design, { weights, bias }: Plane, fewestTerms = 2): Split | undefined {
  const form = design.formOf(weights);
  if (!form || form.terms.length < fewestTerms || !Number.isFinite(bias + form.constant)) return undefined;
  return { kind: "oblique", terms: form.terms, threshold: -bias - form.constant };
}

/** A plane that divides rows as a two-way split does, but for missing values and the rarest levels. */
export function planeOfSplit({ sources, width }: Design, split: Split): Plane {
  const sourceOf = (column: string): ColumnInputs | undefined =>
    sources.find(({ feature }) => feature.schema.name === column);
  const { terms, threshold } = asSum(split, sourceOf);
  const plane = { weights: new Float64Array(width), bias: -threshold };
  for (const { column, level, weight } of terms) {
    const source = sourceOf(column);
    if (!source) continue;
    const { feature, first, inputs } = source;
    const index = inputs.findIndex(
      (input) => input.level === undefined || levelsOf(feature)[input.level] === level,
    );
    if (index < 0) continue;
    plane.weights[first + index] = weight * inputs[index].spread;
    plane.bias += weight * inputs[index].centre;
  }
  const largest = plane.weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0) || 1;
  return { weights: plane.weights.map((weight) => weight / largest), bias: plane.bias / largest };
}

function asSum(
  split: Split,
  sourceOf: (column: string) => ColumnInputs | undefined,
): { terms: Omit<Term, "fill">[]; threshold: number } {
  if (split.kind === "oblique") return split;
  const { column } = split;
  if (split.kind === "threshold") return { terms: [{ column, weight: 1 }], threshold: split.threshold };
  const source = sourceOf(column);
  if (split.kind === "missing" || !source) return { terms: [], threshold: 0 };
  // The levels that have no input all add nothing, so the terms go to the other side's.
  const weighed = new Set(source.inputs.map(({ level = 0 }) => levelsOf(source.feature)[level]));
  const isFirst = split.groups[1].every((level) => weighed.has(level));
  const weight = isFirst ? 1 : -1;
  return {
    terms: split.groups[Number(isFirst)].map((level) => ({ column, level, weight })),
    threshold: weight / 2,
  };
}

/** Finds the cut across a direction that the node's criterion scores highest, if that is above `floor`. */
export type ObliqueCutter = (
  weights: Float64Array,
  node: NodeSearch,
  floor: number,
) => CandidateSplit | undefined;

export function obliqueCutter(design: Design, rowCount: number): ObliqueCutter {
  const feature = { schema: { name: "", type: "number" as const }, values: new Float64Array(rowCount) };
  return (weights, node, floor) => {
    const { rows } = node;
    const form = design.formOf(weights);
    if (!form || form.terms.length < 2) return undefined;
    const sums = node.partitioner.sums(form.terms, rows);
    for (let i = 0; i < rows.length; i++) {
      if (!Number.isFinite(sums[i])) return undefined;
      feature.values[rows[i]] = sums[i];
    }
    const order = argsort(sums);
    for (let i = 0; i < rows.length; i++) order[i] = rows[order[i]];
    const best = bestThreshold(node, feature, order, floor);
    if (best?.split.kind !== "threshold") return undefined;
    return {
      score: best.score,
      split: { kind: "oblique", terms: form.terms, threshold: best.split.threshold },
    };
  };
}
