import { levelsOf } from "../../../table/dataset.ts";
import type { Term } from "../../../tree/tree.ts";
import type { Source } from "./inputs.ts";

/** Weights are rounded to this many digits, so that the model that is shown is the one that runs. */
const DIGITS = 4;

/** A weighted sum of inputs in the user's own units: `constant` plus the terms. */
export interface LinearForm {
  terms: Term[];
  constant: number;
  /** The terms' sum for each row, equal to the bit to what a `Tree` computes. Valid until the next call on any form. */
  sums(rows: Int32Array): Float64Array;
}

/** One column's share of a linear form. */
interface Part {
  values: Float64Array;
  weight: number;
  fill: number;
  byLevel: Float64Array | undefined;
}

/** `unit` times the weighted inputs, or nothing if that does not fit in a double. `sums` is space for its results. */
export function linearForm(
  sources: Source[],
  weights: Float64Array,
  unit: number,
  sums: Float64Array,
): LinearForm | undefined {
  const terms: Term[] = [];
  const parts: Part[] = [];
  let constant = 0;
  for (const { feature, first, inputs } of sources) {
    const { values, schema } = feature;
    let byLevel: Float64Array | undefined;
    for (const [index, { level, centre, spread }] of inputs.entries()) {
      if (weights[first + index] === 0) continue;
      const weight = Number(((weights[first + index] * unit) / spread).toPrecision(DIGITS));
      constant -= weight * centre;
      if (level === undefined) {
        terms.push({ column: schema.name, weight, fill: centre });
        parts.push({ values, weight, fill: centre, byLevel });
        continue;
      }
      terms.push({ column: schema.name, level: levelsOf(feature)[level], weight, fill: 0 });
      if (!byLevel) {
        byLevel = new Float64Array(1 + Math.max(...inputs.map((input) => input.level ?? 0)));
        parts.push({ values, weight: 1, fill: 0, byLevel });
      }
      byLevel[level] = weight;
    }
  }
  if (!Number.isFinite(constant)) return undefined;
  return { terms, constant, sums: (rows) => addUp(parts, rows, sums) };
}

function addUp(parts: Part[], rows: Int32Array, sums: Float64Array): Float64Array {
  for (let i = 0; i < rows.length; i++) sums[i] = 0;
  for (const { values, weight, fill, byLevel } of parts) {
    if (byLevel) {
      for (let i = 0; i < rows.length; i++) {
        const code = values[rows[i]];
        if (code < byLevel.length) sums[i] += byLevel[code | 0];
      }
    } else {
      for (let i = 0; i < rows.length; i++) {
        const value = values[rows[i]];
        sums[i] += weight * (Number.isFinite(value) ? value : fill);
      }
    }
  }
  return sums;
}
