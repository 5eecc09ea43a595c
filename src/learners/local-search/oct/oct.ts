import { defineLearner } from "../../define.ts";
import type { OptionSpec } from "../../learner.ts";
import { PENALTY } from "../options.ts";

const EFFORT = {
  name: "effort",
  label: "Work budget",
  description: "Thousands of steps of search for each training error that is left. More finds better trees.",
  type: "number",
  default: 50,
  min: 0,
  max: 1e6,
} as const satisfies OptionSpec;

export const oct = defineLearner({
  id: "oct",
  label: "OCT",
  description:
    "Searches for the tree with the fewest training errors, from many random starts. It proves nothing.",
  advice: "For the best-fitting tree of depth 3 or 4, which is beyond GOSDT.",
  record: { classes: 0.5, ranking: -2, share: -1.1, recall: 2.1 },
  family: "local search",
  tasks: ["classification"],
  onByDefault: false,
  options: [PENALTY, EFFORT],
  load: () => import("./grow.ts"),
});

export const octOblique = defineLearner({
  id: "oct-oblique",
  label: "Oblique OCT",
  description: "Like OCT, but a split may weigh several columns at once.",
  advice: "For the best-fitting shallow tree whose rules may be short weighted sums.",
  record: { classes: 0.8, ranking: -2.4, share: -1.2, recall: 1.9 },
  family: "local search",
  oblique: true,
  tasks: ["classification"],
  onByDefault: false,
  options: [{ ...PENALTY, default: 1 }, EFFORT],
  async load() {
    const [{ grow }, { perturbationStep }] = await Promise.all([import("./grow.ts"), import("./planes.ts")]);
    return { grow: (data, options, context) => grow(data, options, context, perturbationStep) };
  },
});
