import { gosdt } from "./gosdt/gosdt.ts";
import { c45 } from "./greedy/c45/c45.ts";
import { c50 } from "./greedy/c50/c50.ts";
import { cart } from "./greedy/cart/cart.ts";
import { guide, guideOblique } from "./greedy/guide/guide.ts";
import { id3 } from "./greedy/id3/id3.ts";
import { oc1 } from "./greedy/oc1/oc1.ts";
import { type Learner, learnerNamed } from "./learner.ts";
import { co2 } from "./local-search/co2/co2.ts";
import { oct, octOblique } from "./local-search/oct/oct.ts";
import { taoFrom } from "./local-search/tao/tao.ts";
import { obliqueTaoFrom } from "./local-search/tao-oblique/tao-oblique.ts";
import { metatree } from "./metatree/metatree.ts";

const BEFORE_TAO = [metatree, cart, id3, c45];
const AFTER_TAO = [gosdt, c50, guide, guideOblique, oc1, co2, oct, octOblique];
const STARTS = [...BEFORE_TAO, ...AFTER_TAO];

/** In display order. */
export const LEARNERS: readonly Learner[] = [
  ...BEFORE_TAO,
  taoFrom(STARTS),
  obliqueTaoFrom(STARTS),
  ...AFTER_TAO,
];

export function findLearner(id: string): Learner {
  return learnerNamed(id, LEARNERS);
}
