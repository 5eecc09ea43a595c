import { setFlagsFromString } from "node:v8";
import { loadModel } from "../runtime/model/load.ts";

/** About how many bytes of a function's code V8 runs before it optimises that function. `usual` is Node 22's. */
const TIERING_BUDGET = { runtime: 2_000_000_000, usual: 13_000_000 };

/**
 * Loads a model with V8 tuned for it, which a command may do to its own process and a library may not. V8 would
 * check all 15 MB of the runtime, and spend a second optimising start-up code that never runs again. A WebAssembly
 * module keeps the budget that it was compiled with, so the kernels are optimised as early as ever.
 */
export const loadQuickly: typeof loadModel = async (model) => {
  setFlagsFromString(`--wasm-lazy-validation --wasm-tiering-budget=${TIERING_BUDGET.runtime}`);
  try {
    return await loadModel(model);
  } finally {
    setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET.usual}`);
  }
};
