import { randomIndex, sampleIndices, seededRandom } from "../core/random.ts";
import type { Dataset } from "../table/dataset.ts";
import { someColumns, someRows } from "../table/sample.ts";
import { type Ensemble, MOST_TREES } from "../tree/ensemble.ts";
import type { Tree } from "../tree/tree.ts";
import { resolveOptions } from "./define.ts";
import type { FitContext, FitOptions, Learner, OptionSpec } from "./learner.ts";

export interface Sampling {
  /** How many trees vote, from 1 to 100. */
  trees?: number;
  /** The share of the rows that each tree sees, drawn without replacement. */
  rowShare?: number;
  /** The share of the columns that each tree sees, rounded up. */
  columnShare?: number;
}

export const SAMPLING_OPTIONS: readonly OptionSpec[] = [
  {
    name: "trees",
    label: "Trees",
    description: "How many trees to fit on samples and let vote.",
    type: "number",
    integer: true,
    default: 10,
    min: 1,
    max: MOST_TREES,
  },
  {
    name: "rowShare",
    label: "Rows for each tree",
    description: "The share of the training rows that each tree sees.",
    type: "number",
    default: 0.63, // As many different rows as a bootstrap sample holds.
    min: 0,
    max: 1,
  },
  {
    name: "columnShare",
    label: "Columns for each tree",
    description: "The share of the columns that each tree sees.",
    type: "number",
    default: 0.7,
    min: 0,
    max: 1,
  },
];

/** Members are fitted side by side, so that a network can score them in one batch, but each holds a copy of its sample. */
const MOST_CELLS_AT_ONCE = 4_000_000;

/** A member depends only on the seed and its position, so the first `k` trees are the ensemble of size `k`. */
export async function fitEnsemble(
  learner: Learner,
  data: Dataset,
  options: FitOptions,
  sampling: Sampling,
  { signal, onProgress, loadModel }: FitContext = {},
): Promise<Ensemble> {
  const resolved = resolveOptions([...learner.options, ...SAMPLING_OPTIONS], { ...options, ...sampling });
  const { trees: size, rowShare, columnShare } = resolved as Required<Sampling>;
  const rows = Math.max(2, Math.round(rowShare * data.rows));
  const columns = Math.max(1, Math.ceil(columnShare * data.features.length - 1e-9));
  const random = seededRandom(options.seed);
  const seeds = Array.from({ length: size }, () => randomIndex(random, 2 ** 31));

  let model: ReturnType<NonNullable<typeof loadModel>> | undefined;
  const context = { signal, voting: true, loadModel: loadModel && (() => (model ??= loadModel())) };
  let finished = 0;
  const fitMember = async (seed: number): Promise<Tree> => {
    const tree = await learner.fit(sample(data, rows, columns, seed), { ...options, seed }, context);
    onProgress?.({ done: ++finished / size });
    return tree;
  };

  const trees: Tree[] = [];
  const atOnce = Math.ceil(MOST_CELLS_AT_ONCE / (rows * columns));
  while (trees.length < size) {
    trees.push(...(await Promise.all(seeds.slice(trees.length, trees.length + atOnce).map(fitMember))));
    signal?.throwIfAborted();
  }

  const { task, target, classes, weight } = trees[0];
  const warnings = [...new Set(trees.flatMap((tree) => tree.report?.warnings ?? []))];
  return {
    format: trees.some(({ format }) => format === 2) ? 2 : 1,
    learner: learner.id,
    options: resolved,
    task,
    target,
    classes,
    ...(weight !== undefined && { weight }),
    ...data.target.framing,
    columns: data.features.map((feature) => feature.schema),
    trees,
    ...(warnings.length > 0 && { report: { warnings } }),
  };
}

function sample(data: Dataset, rows: number, columns: number, seed: number): Dataset {
  const random = seededRandom(seed);
  return someRows(someColumns(data, columns, random), rows, random);
}

/** Which of the rows that its ensemble was fitted on a member saw. It repeats the draws of `sample`. */
export function rowsSeenBy({ options, columns, nodes }: Tree, data: Dataset): Int32Array {
  const random = seededRandom(Number(options.seed));
  someColumns(data, columns.length, random);
  return sampleIndices(random, data.rows, nodes[0].rows);
}
