import { defineLearner } from "../../define.ts";
import { type Learner, learnerNamed } from "../../learner.ts";
import { LEAVES, PASSES, PENALTY, RESTARTS, startOption } from "../options.ts";

/** Oblique TAO, whose starts include the tree of one of these learners. */
export function obliqueTaoFrom(starts: readonly Learner[]): Learner {
  return defineLearner({
    id: "tao-oblique",
    label: "Oblique TAO",
    description: "Like TAO, but a split may weigh several columns at once.",
    advice: "For the most accuracy from one tree, where a rule may be a weighted sum.",
    record: { classes: 1.4, ranking: -0.4, share: -0.8, recall: 1.8, numbers: 0.4 },
    family: "local search",
    oblique: true,
    tasks: ["classification", "regression"],
    onByDefault: false,
    options: [{ ...PENALTY, default: 1 }, PASSES, LEAVES, RESTARTS, startOption(starts)],
    async load() {
      const { growObliqueTao } = await import("./grow.ts");
      return {
        grow: (data, options, context) =>
          growObliqueTao(data, learnerNamed(options.start, starts), options, context),
      };
    },
  });
}
