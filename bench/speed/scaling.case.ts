import { LEARNERS } from "../../src/learners/registry.ts";
import type { SpeedCase } from "./case.ts";
import { measureFit } from "./fit.ts";
import { inTurns } from "./measure.ts";

// GOSDT's search cannot be linear. It keeps to a budget instead.
const LINEAR_LEARNERS = LEARNERS.filter(({ id }) => id !== "gosdt");

export default LINEAR_LEARNERS.map(({ id, label }) => async () => {
  const onRows = (rows: number) => () =>
    measureFit({ learner: id, data: [rows, 20], options: { maxDepth: 3 } });
  return {
    work: `${label}, 1,000,000 × 20, depth 3`,
    peer: "itself on 100,000 rows",
    ...(await inTurns(onRows(1_000_000), onRows(100_000))),
    comparesMemory: true,
  };
}) satisfies SpeedCase;
