import type { SpeedCase } from "./case.ts";
import { generate, writeMatrix } from "./data.ts";
import { measureFit } from "./fit.ts";
import { measurePython, measureTask } from "./measure.ts";

const NPM_PEERS = new URL("npm-peers.ts", import.meta.url).href;
const rows = 100_000;
const columns = 20;
const depth = 8;
/** ml-cart's time grows with the square of the rows. */
const ML_CART_ROWS = 1000;

export default [
  async () => ({
    work: "CART, 100,000 × 20, depth 8",
    copse: await measureFit({ learner: "cart", data: [rows, columns], options: { maxDepth: depth } }),
    peer: "scikit-learn",
    theirs: await measurePython("sklearn_cart.py", [writeMatrix(generate(rows, columns)), rows, depth]),
  }),
  async () => ({
    work: "CART, 1,000 × 20, depth 8",
    copse: await measureFit({ learner: "cart", data: [ML_CART_ROWS, columns], options: { maxDepth: depth } }),
    peer: "ml-cart",
    theirs: await measureTask(NPM_PEERS, "mlCart", { rows: ML_CART_ROWS, columns, depth }, 1),
  }),
  async () => ({
    work: "CART from CSV text, 100,000 × 20, depth 15, pruned",
    copse: await measureTask(NPM_PEERS, "copseAsYdf", { rows, columns }, 1),
    peer: "ydf-training",
    theirs: await measureTask(NPM_PEERS, "ydf", { rows, columns }, 1),
  }),
] satisfies SpeedCase;
