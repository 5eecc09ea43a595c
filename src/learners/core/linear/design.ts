import { type Feature, levelsOf } from "../../../table/dataset.ts";
import type { Term } from "../../../tree/tree.ts";
import { evenlySpaced } from "../evenly-spaced.ts";
import { type ColumnInputs, inputsOf } from "./inputs.ts";

/** A linear fit reads at most this many rows, and this many cells, evenly spaced. */
const MOST_ROWS = 20_000;
const MOST_CELLS = 2_000_000;
/** Weights are rounded to this many digits, so that the model that is shown is the one that runs. */
const DIGITS = 4;

/** Some rows' inputs, by column, without the zeros. */
export interface SparseMatrix {
  rowCount: number;
  /** Where each column starts in `rows` and `values`, and then their length. */
  starts: Int32Array;
  rows: Int32Array;
  values: Float64Array;
}

/** The columns as standardised inputs to linear models. Only the rows of one fit are ever copied out. */
export class Design {
  readonly width: number;
  readonly sources: ColumnInputs[] = [];

  readonly #matrix: SparseMatrix;
  readonly #mostRows: number;

  constructor(features: Feature[], rowCount: number) {
    let width = 0;
    for (const feature of features) {
      const inputs = inputsOf(feature);
      if (inputs.length > 0) this.sources.push({ feature, first: width, inputs });
      width += inputs.length;
    }
    this.width = width;
    this.#mostRows = Math.min(rowCount, MOST_ROWS, Math.floor(MOST_CELLS / this.sources.length));
    // One spare cell, which a zero is written to and then left behind.
    const cells = this.#mostRows * this.sources.length + 1;
    this.#matrix = {
      rowCount: 0,
      starts: new Int32Array(width + 1),
      rows: new Int32Array(cells),
      values: new Float64Array(cells),
    };
  }

  /** Positions in a list of `count` rows: all of them, or as many as a fit reads. */
  sample(count: number, most = Infinity): Int32Array {
    return evenlySpaced(count, Math.min(most, this.#mostRows));
  }

  /** The inputs of no more rows than `sample` allows. Valid until the next call. */
  matrixOf(rows: Int32Array): SparseMatrix {
    const matrix = this.#matrix;
    matrix.rowCount = rows.length;
    let next = 0;
    for (const { feature, first, inputs } of this.sources) {
      const { values } = feature;
      for (const [index, { level, centre, spread }] of inputs.entries()) {
        const scale = 1 / spread;
        if (level === undefined) {
          for (let i = 0; i < rows.length; i++) {
            const input = values[rows[i]] * scale - centre * scale;
            matrix.rows[next] = i;
            matrix.values[next] = input;
            next += Number(input !== 0 && Number.isFinite(input));
          }
        } else {
          for (let i = 0; i < rows.length; i++) {
            matrix.rows[next] = i;
            next += Number(values[rows[i]] === level);
          }
          matrix.values.fill(scale, matrix.starts[first + index], next);
        }
        matrix.starts[first + index + 1] = next;
      }
    }
    return matrix;
  }

  /** `unit` times the weighted inputs, in the user's own units, or nothing if that does not fit in a double. */
  formOf(weights: Float64Array, unit = 1): { terms: Term[]; constant: number } | undefined {
    const terms: Term[] = [];
    let constant = 0;
    for (const { feature, first, inputs } of this.sources) {
      const column = feature.schema.name;
      for (const [index, { level, centre: fill, spread }] of inputs.entries()) {
        if (weights[first + index] === 0) continue;
        const weight = Number(((weights[first + index] * unit) / spread).toPrecision(DIGITS));
        constant -= weight * fill;
        terms.push({ column, ...(level !== undefined && { level: levelsOf(feature)[level] }), weight, fill });
      }
    }
    return Number.isFinite(constant) ? { terms, constant } : undefined;
  }
}
