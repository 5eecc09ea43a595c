import type { SpeedCase } from "./case.ts";
import { generate, writeMatrix } from "./data.ts";
import { measureFit } from "./fit.ts";
import { inTurns, measurePython } from "./measure.ts";

const rows = 100_000;
const columns = 20;
const depth = 3;

export default [
  async () => {
    const matrix = writeMatrix(generate(rows, columns));
    return {
      work: "MetaTree, 100,000 × 20, depth 3",
      peer: "scikit-learn's CART",
      ...(await inTurns(
        () => measureFit({ learner: "metatree", data: [rows, columns], options: { maxDepth: depth } }),
        () => measurePython("sklearn_cart.py", [matrix, rows, depth]),
      )),
    };
  },
] satisfies SpeedCase;
