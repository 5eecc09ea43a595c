import { defineLearner } from "../../define.ts";

export const co2 = defineLearner({
  id: "co2",
  label: "CO2",
  description: "Moves all of a greedy tree's hyperplanes at once, by descent on a bound on its log loss.",
  advice: "For many rows of numbers, such as pixels or signals, where no rule need be read.",
  record: { classes: 0.3, ranking: 0.1, share: 0, recall: 0.5 },
  family: "local search",
  oblique: true,
  tasks: ["classification"],
  onByDefault: false,
  options: [
    {
      name: "norm",
      label: "Largest squared norm",
      description: "Bounds each hyperplane's weights (the paper's ν). Lower values widen the margins.",
      type: "number",
      default: 10,
      min: 0.001,
      max: 1e6,
    },
    {
      name: "epochs",
      label: "Epochs",
      description: "How many times the descent goes through the rows. The best epoch's tree is kept.",
      type: "number",
      default: 10,
      min: 1,
      max: 10_000,
      integer: true,
    },
  ],
  load: () => import("./grow.ts"),
});
