import { Pacer } from "../../../core/pacer.ts";
import { type Random, seededRandom } from "../../../core/random.ts";
import { allRows, type ClassTarget, type Dataset } from "../../../table/dataset.ts";
import type { Split } from "../../../tree/tree.ts";
import { growGreedily } from "../../core/growth/builders.ts";
import { Design } from "../../core/linear/design.ts";
import { obliqueCutter, type Plane, planeOfSplit, splitOfPlane } from "../../core/linear/plane.ts";
import { NO_STATS, newNode } from "../../core/node.ts";
import { depthLimit } from "../../core/options.ts";
import { stage } from "../../core/progress.ts";
import { pruneToLeaves } from "../../core/pruning/best-subtree.ts";
import type { SplitChooser } from "../../core/splitters/search.ts";
import { type Fitter, tune } from "../../core/tuning/tuning.ts";
import type { CommonOptions, Grown } from "../../define.ts";
import type { FitContext } from "../../learner.ts";
import { TreeLoss } from "../loss.ts";
import { dropSmallBranches } from "../start.ts";
import { batchOf } from "./batch.ts";
import { Descent, type Schedule } from "./descent.ts";

type Options = CommonOptions & Schedule;

const DEPTHS = [1, 2, 3, 4, 6, 8, 12, 16, 24];
const NORMS = [1, 10, 100];
/** A start's hyperplane is fitted to this many of its node's rows. */
const MOST_AT_NODE = 2000;
/** One node's plane has far to turn. In a whole tree each is near its place, and large steps undo the rest. */
const STUMP_RATE = 0.02;
const JOINT_RATE = 0.004;
/** The share of the progress bar that growing the start takes. */
const STARTING = 0.6;

export function grow(data: Dataset<ClassTarget>, options: Options, context: FitContext): Promise<Grown> {
  const { maxDepth, norm, seed } = options;
  const fitterFor = (rows: Dataset<ClassTarget>): Fitter<{ maxDepth: number; norm: number }> => {
    const design = new Design(rows.features, rows.rows);
    return (parameters, part) => fit(rows, design, { ...options, ...parameters }, part);
  };
  if (maxDepth !== "auto") return fitterFor(data)({ maxDepth: depthLimit(maxDepth), norm }, context);
  const grids = [
    { name: "maxDepth", values: DEPTHS, patience: 1 } as const,
    { name: "norm", values: NORMS, patience: 1 } as const,
  ];
  return tune(
    data,
    fitterFor,
    { initial: { maxDepth: 4, norm: 10 }, grids, enoughHeldOut: 1000, seed },
    context,
  );
}

async function fit(
  data: Dataset<ClassTarget>,
  design: Design,
  options: Options & { maxDepth: number },
  context: FitContext,
): Promise<Grown> {
  const { maxLeaves, norm, epochs, seed } = options;
  const random = seededRandom(seed);
  const chooseSplit = stumpRefiner(data, design, options, random);
  const root = await growGreedily(data, options, { chooseSplit }, stage(context, 0, STARTING));

  const rows = allRows(data.rows);
  const { criterion, partitioner } = new TreeLoss(data);
  const batch = batchOf(design, data.target, rows);
  const gateOf = (split: Split): Plane | Uint8Array =>
    split.kind === "oblique"
      ? planeOfSplit(design, split)
      : partitioner.sides(split, batch.rows).slice(0, batch.rows.length);
  const descent = new Descent(root, gateOf, batch, norm);
  const { planes, losses } = await new Pacer(context.signal).finish(descent.run(epochs, random, JOINT_RATE));
  for (const [node, plane] of planes) node.split = splitOfPlane(design, plane) ?? node.split;

  dropSmallBranches(root, rows, options, partitioner);
  if (maxLeaves < Infinity) {
    for (const visit of partitioner.visits(root, rows)) visit.node.stats = criterion.enter(visit.rows);
    pruneToLeaves(root, maxLeaves, ({ stats }) => stats.loss);
  }
  context.onProgress?.({ done: 1 });
  return { root, report: { objectiveByPass: losses } };
}

/** Takes CART's split, unless descent on that one node turns it into a hyperplane that lowers impurity more. */
function stumpRefiner(
  { rows, target }: Dataset<ClassTarget>,
  design: Design,
  { norm, epochs }: Schedule,
  random: Random,
): SplitChooser {
  const cutAcross = obliqueCutter(design, rows);
  return async (node) => {
    const axis = await node.bestOfAll();
    if (!axis || design.width < 2 || node.rows.length <= 2 * design.width) return axis;
    const stump = newNode(NO_STATS, axis.split, [newNode(), newNode()]);
    const batch = batchOf(design, target, node.rows, MOST_AT_NODE);
    const descent = new Descent(stump, (split) => planeOfSplit(design, split), batch, norm);
    const [plane] = (await node.pacer.finish(descent.run(epochs, random, STUMP_RATE))).planes.values();
    return (plane && cutAcross(plane.weights, node, axis.score)) ?? axis;
  };
}
