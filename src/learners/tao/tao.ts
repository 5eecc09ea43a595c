import type { Dataset } from "../../table/dataset.ts";
import { defineLearner } from "../define.ts";
import { penaltyGrid } from "../shared/local-search/penalty-grid.ts";
import { depthLimit } from "../shared/options.ts";
import { stage } from "../shared/progress.ts";
import { type Fitter, tune } from "../shared/tuning.ts";
import { axisStep } from "./axis-step.ts";
import { type CartStart, growCartStart } from "./cart-start.ts";
import { chooseLeaves } from "./choose-leaves.ts";
import { Optimiser } from "./optimiser.ts";
import { LEAVES, PASSES, PENALTY } from "./options.ts";

/** The share of the progress bar that growing the start takes. */
const STARTING = 0.4;

export const tao = defineLearner({
  id: "tao",
  label: "TAO",
  description: "Starts from CART's tree, then improves one node at a time with the rest held fixed.",
  advice: "To improve a greedy tree without making it larger.",
  family: "local search",
  tasks: ["classification", "regression"],
  options: [PENALTY, PASSES, LEAVES],
  async grow(data, { maxDepth, penalty, passes, leaves, seed, maxLeaves, minLeaf }, context) {
    const limits = { maxLeaves, minLeaf };
    const fitterFor = (rows: Dataset): Fitter<{ penalty: number }> => {
      const optimiser = new Optimiser(rows.rows, chooseLeaves(rows, leaves), [axisStep(rows)], limits);
      let start: CartStart | undefined;
      return async ({ penalty }, context) => {
        start ??= await growCartStart(rows, depthLimit(maxDepth), limits, stage(context, 0, STARTING));
        return optimiser.optimise(start(Infinity, penalty), penalty, passes, stage(context, STARTING, 1));
      };
    };
    if (maxDepth !== "auto") return fitterFor(data)({ penalty }, context);

    // The penalty alone decides the size, as in cost-complexity pruning. An error cannot be split, but a variance can.
    const [middle, least] = data.target.task === "classification" ? [1.8, 0.5] : [0.5, 1e-5];
    const values = [...penaltyGrid(data.rows, middle, least, 1.7), 0];
    const grids = [{ name: "penalty", values, patience: 3 } as const];
    return tune(data, fitterFor, { initial: { penalty: middle }, grids, enoughHeldOut: 6000, seed }, context);
  },
});
