import { InputError } from "../../../core/input-error.ts";
import { gather } from "../../../table/dataset.ts";
import { momentsOf } from "../../core/linear/scale.ts";
import type { SplitModel, Tensor } from "../model.ts";
import { PAPER_LIMITS, type PaperSample } from "./sample.ts";

const INPUT_NAMES = ["z", "y", "positions", "rowMask", "columnMask"] as const;

/** Whether this is an export of the network of Zhuang et al. (2024), as training/paper/export.py writes it. */
export function isPaperModel({ inputNames }: SplitModel): boolean {
  return inputNames.length === INPUT_NAMES.length && INPUT_NAMES.every((name) => inputNames.includes(name));
}

/**
 * A logit for each cell of a node, at `[row * PAPER_LIMITS.columns + column]`. Rows outside a node cannot change
 * its logits, so only its own are sent, each with its position in the sample.
 */
export async function scoreCells(
  model: SplitModel,
  sample: PaperSample,
  rows: Int32Array,
): Promise<Float32Array> {
  const { columns: width, classes } = PAPER_LIMITS;
  const z = new Float32Array(rows.length * width);
  const y = new Float32Array(rows.length * classes);
  for (const [column, { values }] of sample.columns.entries()) {
    for (const [row, value] of standardised(gather(values, rows)).entries()) z[row * width + column] = value;
  }
  for (const [row, position] of rows.entries()) y[row * classes + sample.labels[position]] = 1;

  const inputs: Record<(typeof INPUT_NAMES)[number], Tensor> = {
    z: { data: z, dims: [rows.length, width] },
    y: { data: y, dims: [rows.length, classes] },
    positions: { data: BigInt64Array.from(rows, BigInt), dims: [rows.length] },
    rowMask: { data: new Float32Array(rows.length).fill(1), dims: [rows.length] },
    columnMask: { data: new Float32Array(width).fill(1, 0, sample.columns.length), dims: [width] },
  };
  const logits = await model.run(inputs);
  if (logits.length === rows.length * width && logits.every(Number.isFinite)) return logits;
  throw new InputError(
    `The model "${model.name}" did not give one finite score for each cell. Export it again.`,
  );
}

/** The authors add 1e-5 to the deviation, which would flatten a column of tiny values. A constant one is all zeros. */
function standardised(values: Float64Array): Float64Array {
  const { mean, deviation } = momentsOf(values, values[0]);
  // Dividing first keeps the difference of two huge values in range.
  return values.map((value) => (deviation > 0 ? value / deviation - mean / deviation : 0));
}
