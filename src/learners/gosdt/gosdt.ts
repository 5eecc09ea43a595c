import { defineLearner } from "../define.ts";
import { DEEPEST, findBestTree } from "./run.ts";

export const gosdt = defineLearner({
  id: "gosdt",
  label: "GOSDT",
  description: "Branch and bound for the best tree of depth 2 at most on the training rows.",
  family: "exact",
  exact: { depth: DEEPEST, unpenalised: { lambda: 0 } },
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
  async grow(data, { maxDepth, lambda, budget }, context) {
    const depth = typeof maxDepth === "number" ? Math.min(maxDepth, DEEPEST) : DEEPEST;
    const { root, ...search } = await findBestTree(data, { depth, lambda, budget }, context);
    if (depth === maxDepth) return { root, report: { search } };
    const warning = `GOSDT searches to depth ${DEEPEST} at most, so it took depth ${maxDepth} as ${DEEPEST}.`;
    return { root, report: { search, warnings: [warning] } };
  },
});
