import { Pacer } from "../../../core/pacer.ts";
import { seededRandom } from "../../../core/random.ts";
import { allRows, type ClassTarget, type Dataset, gather } from "../../../table/dataset.ts";
import type { Draft } from "../../../tree/assemble.ts";
import { featureLookup, partitionRows, routerFor } from "../../../tree/route.ts";
import { midpoint } from "../../../tree/threshold.ts";
import type { Grown } from "../../define.ts";
import type { FitContext } from "../../learner.ts";
import { keepBestLeaves } from "../leaf-budget.ts";
import type { SplitModel } from "../model.ts";
import type { GrowthLimits } from "../node.ts";
import { withFitWeights } from "../weights.ts";
import { scoreCells } from "./network.ts";
import { drawSample, PAPER_LIMITS, type PaperSample, type SampledColumn, splitBetween } from "./sample.ts";

/** A place between two neighbouring values of a node. */
export interface SampleCut {
  column: SampledColumn;
  low: number;
  high: number;
}

type Range = readonly [from: number, to: number];

const ANY_THRESHOLD: Range = [-Infinity, Infinity];

/** Grows a tree from one sample of the table, with a run of the paper's network for each node that is not pure. */
export async function growByPaper(
  given: Dataset<ClassTarget>,
  { depth, seed, maxLeaves, minLeaf }: Required<GrowthLimits> & { seed: number },
  model: SplitModel,
  { signal, onProgress }: FitContext = {},
): Promise<Grown> {
  const pacer = new Pacer(signal);
  const data = withFitWeights(given);
  const sample = drawSample(data, seededRandom(seed));
  const root: Draft = {};
  const lookup = featureLookup(data.features);
  const queue = [
    { draft: root, rows: allRows(sample.labels.length), tableRows: allRows(data.rows), level: 0 },
  ];
  for (const { draft, rows, tableRows, level } of queue) {
    if (pacer.due) await pacer.pause();
    if (level >= depth || rows.every((row) => sample.labels[row] === sample.labels[rows[0]])) continue;
    onProgress?.({ done: Number.isFinite(depth) ? level / depth : level / (level + 4) });
    const cut = await chooseCut(model, sample, rows, (column) => thresholdRange(column, tableRows, minLeaf));
    if (!cut) continue;
    draft.split = splitBetween(cut.column, cut.low, cut.high);
    const tableSides = partitionRows(tableRows, routerFor(draft.split, lookup), 2);
    draft.children = partitionRows(rows, (row) => Number(cut.column.values[row] > cut.low), 2).map(
      (side, i) => {
        const child: Draft = {};
        queue.push({ draft: child, rows: side, tableRows: tableSides[i], level: level + 1 });
        return child;
      },
    );
  }
  keepBestLeaves(root, data, maxLeaves);
  onProgress?.({ done: 1 });
  const { warnings } = sample;
  if (maxLeaves < 2 ** depth) {
    warnings.push(`This model cannot plan for ${maxLeaves} leaves, so its tree was grown and then cut back.`);
  }
  return { root, report: { model: model.name, ...(warnings.length > 0 && { warnings }) } };
}

/** From which threshold, and short of which, a cut leaves `minLeaf` of some of the table's rows on each side. */
function thresholdRange({ feature, fill }: SampledColumn, rows: Int32Array, minLeaf: number): Range {
  if (minLeaf === 1) return ANY_THRESHOLD;
  const values = gather(feature.values, rows)
    .map((value) => (Number.isNaN(value) ? fill : value))
    .sort();
  return [values[minLeaf - 1] ?? Infinity, values.at(-minLeaf) ?? -Infinity];
}

/**
 * Cuts just above the cell with the top logit, or just below it if it is the node's greatest. The authors' code
 * sends that cell's row left when predicting but right when growing, which leaves a yes/no column undivided.
 * A cell whose cut is out of its column's range is passed over.
 */
export async function chooseCut(
  model: SplitModel,
  sample: PaperSample,
  rows: Int32Array,
  rangeOf: (column: SampledColumn) => Range = () => ANY_THRESHOLD,
): Promise<SampleCut | undefined> {
  const cuts = sample.columns.map((column) => cutsByValue(column, rows, rangeOf(column)));
  if (cuts.every(({ size }) => size === 0)) return undefined;

  const logits = await scoreCells(model, sample, rows);
  let top: { logit: number; cut?: SampleCut } = { logit: -Infinity };
  for (const [index, row] of rows.entries()) {
    for (const [column, { values }] of sample.columns.entries()) {
      const [logit, cut] = [logits[index * PAPER_LIMITS.columns + column], cuts[column].get(values[row])];
      if (cut && logit > top.logit) top = { logit, cut };
    }
  }
  return top.cut;
}

function cutsByValue(column: SampledColumn, rows: Int32Array, [from, to]: Range): Map<number, SampleCut> {
  const values = [...new Set(gather(column.values, rows).sort())];
  const cuts = new Map<number, SampleCut>();
  for (const [rank, value] of values.length > 1 ? values.entries() : []) {
    const [low, high] = values.slice(Math.min(rank, values.length - 2));
    const threshold = midpoint(low, high);
    if (from <= threshold && threshold < to) cuts.set(value, { column, low, high });
  }
  return cuts;
}
