import type { BlockedColumn } from "./blocks.ts";
import { thresholdCut } from "./cuts.ts";
import type { Branch, Root, Steps } from "./root.ts";

/** Every threshold of a number column, with its missing values on one side. */
export function thresholdBranch(column: BlockedColumn, missingLeft: boolean, root: Root): Branch {
  const { kernels } = root;
  const thresholds = kernels.createThresholds(root.split, column.index, missingLeft);
  function* run(phase: "survey" | "close"): Steps {
    for (;;) {
      const { cost } = root;
      const isPaused = kernels[phase](thresholds, root.pauseAt);
      if (root.cost < cost) root.best = thresholdCut(column, kernels.bestPosition(thresholds), missingLeft);
      if (!isPaused) return;
      yield;
    }
  }
  return {
    get lower() {
      return kernels.lower(thresholds);
    },
    survey: () => run("survey"),
    close: () => run("close"),
  };
}
