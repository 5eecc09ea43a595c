// MetaTree's inner loops. The learner calls them through compiled.ts: see "Kernels" in docs/architecture.md.

export { nearestRows } from "./neighbours.ts";
export { pairedGains } from "./pairs.ts";
export { plans } from "./plan.ts";
export { likelihoodSlopes, posteriorMeans } from "./process.ts";
export { refinedPurities } from "./refine.ts";
export { placesAlong } from "./rows.ts";
export { bestCuts, correctAlong, runningSums, smoothGains, spreadCuts } from "./scan.ts";
export { tallyAll } from "./tally.ts";
