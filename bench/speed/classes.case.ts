import { cart } from "../../src/learners/greedy/cart/cart.ts";
import { saveTree } from "../../src/tree/file.ts";
import { leafCount } from "../../src/tree/shape.ts";
import type { SpeedCase, Task } from "./case.ts";
import { generate, unsorted, writeMatrix } from "./data.ts";
import { measurePython, measureTask } from "./measure.ts";

const ROWS = 200_000;
/** Deeper than any tree of these rows grows. */
const NO_DEPTH_LIMIT = ROWS;
const noise = (): ReturnType<typeof generate> => generate(ROWS, 6, 1000);

export const fitAndSave: Task<null> = async () => {
  const data = noise();
  return async () => {
    const tree = await cart.fit(unsorted(data), { seed: 0, maxDepth: "none" });
    return `${leafCount(tree)} leaves, saved in ${Math.round(saveTree(tree).length / 1e6)} MB`;
  };
};

export default [
  async () => ({
    work: "CART, 200,000 × 6 of noise, 1,000 classes, no depth limit, saved",
    copse: await measureTask(import.meta.url, "fitAndSave", null, 1),
    peer: "scikit-learn, not saved",
    theirs: await measurePython("sklearn_cart.py", [writeMatrix(noise()), ROWS, NO_DEPTH_LIMIT]),
    comparesMemory: true,
  }),
] satisfies SpeedCase;
