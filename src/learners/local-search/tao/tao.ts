import { defineLearner } from "../../define.ts";
import { type Learner, learnerNamed } from "../../learner.ts";
import { LEAVES, PASSES, PENALTY, startOption } from "../options.ts";

/** TAO, which may start from the tree of any of these learners. */
export function taoFrom(starts: readonly Learner[]): Learner {
  return defineLearner({
    id: "tao",
    label: "TAO",
    description: "Starts from CART's tree, then improves one node at a time with the rest held fixed.",
    advice: "To improve another learner's tree without making it larger.",
    record: { classes: 0.5, ranking: 0, share: 0, recall: 0.4, numbers: -0.1 },
    family: "local search",
    keepsDirections: true,
    tasks: ["classification", "regression"],
    options: [PENALTY, PASSES, LEAVES, startOption(starts)],
    async load() {
      const { growTao } = await import("./grow.ts");
      return {
        grow: (data, options, context) =>
          growTao(data, learnerNamed(options.start, starts), options, context),
      };
    },
  });
}
