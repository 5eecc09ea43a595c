// MetaTree's inner loops. The learner calls them through compiled.ts: see "Kernels" in docs/architecture.md.
export { placesAlong } from "./axis.ts";
export { interleave, slotsByRow } from "./bins.ts";
export { asLeaf, countSlots, outlooks, packSlots } from "./lookahead.ts";
export { nearestRows } from "./neighbours.ts";
export { logFactorials } from "./next-step.ts";
export { pairedGains } from "./pairs.ts";
export { refinedPurities } from "./refine.ts";
export { bestCuts, rowsRight, smoothGains, spreadCuts } from "./scan.ts";
export { applySteps, fitStep } from "./step.ts";
export { teacherGains, weighSlots } from "./teacher-gains.ts";
