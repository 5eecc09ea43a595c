import type { Task } from "../table/dataset.ts";
import { c45 } from "./c45/c45.ts";
import { c50 } from "./c50/c50.ts";
import { cart } from "./cart/cart.ts";
import { co2 } from "./co2/co2.ts";
import { gosdt } from "./gosdt/gosdt.ts";
import { guide, guideOblique } from "./guide/guide.ts";
import { id3 } from "./id3/id3.ts";
import { type Learner, learnerNamed } from "./learner.ts";
import { metatree } from "./metatree/metatree.ts";
import { oc1 } from "./oc1/oc1.ts";
import { oct, octOblique } from "./oct/oct.ts";
import { taoFrom } from "./tao/tao.ts";
import { obliqueTaoFrom } from "./tao-oblique/tao-oblique.ts";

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

/** For a caller who wants one tree, and names no learner. */
export const DEFAULT_LEARNER: Record<Task, Learner> = { classification: metatree, regression: cart };

export function findLearner(id: string): Learner {
  return learnerNamed(id, LEARNERS);
}
