import type { Feature } from "../../../table/dataset.ts";
import { evenlySpaced } from "../evenly-spaced.ts";
import { inputsOf, type Source } from "./inputs.ts";
import { type LinearForm, linearForm } from "./linear-form.ts";

/** A linear fit reads at most this many rows, and this many cells, evenly spaced. */
const MOST_ROWS = 20_000;
const MOST_CELLS = 2_000_000;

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
  readonly sources: Source[] = [];

  readonly #sums: Float64Array;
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
    this.#sums = new Float64Array(rowCount);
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

  formOf(weights: Float64Array, unit = 1): LinearForm | undefined {
    return linearForm(this.sources, weights, unit, this.#sums);
  }
}
