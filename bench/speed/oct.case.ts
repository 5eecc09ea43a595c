import { cart } from "../../src/learners/greedy/cart/cart.ts";
import type { Learner } from "../../src/learners/learner.ts";
import { oct } from "../../src/learners/local-search/oct/oct.ts";
import { errorsOf } from "../../src/learners/testing/rows.ts";
import type { SpeedCase } from "./case.ts";
import { DEPTH2_SETS, writeMatrix } from "./data.ts";
import { dataOf, measureFit } from "./fit.ts";
import { measurePython } from "./measure.ts";

const maxDepth = 3;

export default DEPTH2_SETS.map((set) => async () => {
  const data = await dataOf(`depth2/${set}`);
  const copse = await measureFit({ learner: oct.id, data: `depth2/${set}`, options: { maxDepth } });
  const theirs = await measurePython("native_contree.py", [writeMatrix(data), data.rows, maxDepth]);
  const errorsBy = async (learner: Learner): Promise<number> =>
    errorsOf(await learner.fit(data, { maxDepth, seed: 0 }), data);
  const [ours, greedy] = [await errorsBy(oct), await errorsBy(cart)];
  const least = Math.round(Number(theirs.outcome.split(" ")[1]) * data.rows);
  const removed = Math.round((100 * (greedy - ours)) / (greedy - least));
  return {
    work: `OCT on ${set}, depth 3`,
    copse: { ...copse, outcome: `${ours} errors, ${removed}% of the way from CART's ${greedy}` },
    peer: "ConTree",
    theirs: { ...theirs, outcome: `${least} errors` },
  };
}) satisfies SpeedCase;
