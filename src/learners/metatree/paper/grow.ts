import { Pacer } from "../../../core/pacer.ts";
import { seededRandom } from "../../../core/random.ts";
import { allRows, type ClassTarget, type Dataset, gather } from "../../../table/dataset.ts";
import type { Draft } from "../../../tree/assemble.ts";
import { partitionRows } from "../../../tree/route.ts";
import type { Grown } from "../../define.ts";
import type { FitContext } from "../../learner.ts";
import type { SplitModel } from "../model.ts";
import { scoreCells } from "./network.ts";
import { drawSample, PAPER_LIMITS, type Sample, type SampledColumn, splitBetween } from "./sample.ts";

/** A place between two neighbouring values of a node. */
export interface SampleCut {
  column: SampledColumn;
  low: number;
  high: number;
}

/** Grows a tree from one sample of the table, with a run of the paper's network for each node that is not pure. */
export async function growByPaper(
  data: Dataset<ClassTarget>,
  { depth, seed }: { depth: number; seed: number },
  model: SplitModel,
  { signal, onProgress }: FitContext = {},
): Promise<Grown> {
  const pacer = new Pacer(signal);
  const sample = drawSample(data, seededRandom(seed));
  const root: Draft = {};
  const queue = [{ draft: root, rows: allRows(sample.labels.length), level: 0 }];
  for (const { draft, rows, level } of queue) {
    if (pacer.due) await pacer.pause();
    if (level >= depth || rows.every((row) => sample.labels[row] === sample.labels[rows[0]])) continue;
    onProgress?.({ done: Number.isFinite(depth) ? level / depth : level / (level + 4) });
    const cut = await chooseCut(model, sample, rows);
    if (!cut) continue;
    draft.split = splitBetween(cut.column, cut.low, cut.high);
    draft.children = partitionRows(rows, (row) => Number(cut.column.values[row] > cut.low), 2).map((side) => {
      const child: Draft = {};
      queue.push({ draft: child, rows: side, level: level + 1 });
      return child;
    });
  }
  onProgress?.({ done: 1 });
  const { warnings } = sample;
  return { root, report: { model: model.name, ...(warnings.length > 0 && { warnings }) } };
}

/**
 * Cuts just above the cell with the top logit, or just below it if it is the node's greatest. The authors' code
 * sends that cell's row left when predicting but right when growing, which leaves a yes/no column undivided.
 */
export async function chooseCut(
  model: SplitModel,
  sample: Sample,
  rows: Int32Array,
): Promise<SampleCut | undefined> {
  const distinct = sample.columns.map(({ values }) => [...new Set(gather(values, rows).sort())]);
  const open = [...distinct.keys()].filter((column) => distinct[column].length > 1);
  if (open.length === 0) return undefined;

  const logits = await scoreCells(model, sample, rows);
  let top = { logit: -Infinity, row: 0, column: 0 };
  for (const [index, row] of rows.entries()) {
    for (const column of open) {
      const logit = logits[index * PAPER_LIMITS.columns + column];
      if (logit > top.logit) top = { logit, row, column };
    }
  }
  const [column, values] = [sample.columns[top.column], distinct[top.column]];
  const below = Math.min(values.indexOf(column.values[top.row]), values.length - 2);
  return { column, low: values[below], high: values[below + 1] };
}
