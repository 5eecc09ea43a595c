import { defineLearner } from "../define.ts";

export const gosdt = defineLearner({
  id: "gosdt",
  label: "GOSDT",
  description: "Branch and bound for the best tree of depth 2 at most on the training rows.",
  advice: "For two questions at most, and proof that no such tree fits better.",
  record: { classes: 0.7, ranking: -1.8, share: -0.6, recall: 2.2 },
  family: "exact",
  exact: { depth: 2, unpenalised: { lambda: 0 } },
  tasks: ["classification"],
  options: [
    {
      name: "lambda",
      label: "Penalty per leaf",
      description:
        "What a leaf costs, as a share of the training rows. A split must fix more than that to stay.",
      type: "number",
      default: 0.001,
      min: 0,
      max: 1000,
    },
    {
      name: "budget",
      label: "Work budget",
      description: "Stop with the best tree so far after this many million steps. 0 searches to the end.",
      type: "number",
      default: 0,
      defaultInComparison: 200, // A second or two of work.
      min: 0,
    },
  ],
  load: () => import("./grow.ts"),
});
