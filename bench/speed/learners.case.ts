import { LEARNERS } from "../../src/learners/registry.ts";
import type { SpeedCase } from "./case.ts";
import { generate, writeMatrix } from "./data.ts";
import { measureFit } from "./fit.ts";
import { inTurns, measurePython } from "./measure.ts";

const [rows, columns, depth] = [5000, 20, 3];

export default LEARNERS.filter(({ onByDefault }) => !onByDefault).map(({ id, label }) => async () => ({
  work: `${label}, 5,000 × 20, depth 3`,
  peer: "scikit-learn's CART",
  ...(await inTurns(
    () => measureFit({ learner: id, data: [rows, columns], options: { maxDepth: depth } }),
    () => measurePython("sklearn_cart.py", [writeMatrix(generate(rows, columns)), rows, depth]),
  )),
})) satisfies SpeedCase;
