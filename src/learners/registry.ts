import type { Task } from "../table/dataset.ts";
import { c45 } from "./c45/c45.ts";
import { c50 } from "./c50/c50.ts";
import { cart } from "./cart/cart.ts";
import { gosdt } from "./gosdt/gosdt.ts";
import { id3 } from "./id3/id3.ts";
import type { Learner } from "./learner.ts";
import { learnerNamed } from "./learner.ts";
import { metatree } from "./metatree/metatree.ts";
import { tao } from "./tao/tao.ts";
import { taoOblique } from "./tao-oblique/tao-oblique.ts";

/** In display order. */
export const LEARNERS: readonly Learner[] = [metatree, cart, id3, c45, tao, taoOblique, gosdt, c50];

/** For a caller who wants one tree, and names no learner. */
export const DEFAULT_LEARNER: Record<Task, Learner> = { classification: metatree, regression: cart };

export function findLearner(id: string): Learner {
  return learnerNamed(id, LEARNERS);
}
