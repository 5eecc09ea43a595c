// MetaTree's inner loops. The learner calls them through compiled.ts: see "Kernels" in docs/architecture.md.

export { pairedGains } from "./pairs.ts";
export { plans } from "./plan.ts";
export { posteriorMeans } from "./process.ts";
export { refinedPurities } from "./refine.ts";
export { slotsOf } from "./rows.ts";
export { bestCuts, correctAlong, spreadCuts } from "./scan.ts";
export { survey } from "./survey.ts";
