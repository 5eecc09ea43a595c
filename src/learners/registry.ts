import { InputError } from "../core/input-error.ts";
import { c45 } from "./c45/c45.ts";
import { cart } from "./cart/cart.ts";
import { gosdt } from "./gosdt/gosdt.ts";
import { id3 } from "./id3/id3.ts";
import type { Learner } from "./learner.ts";
import { metatree } from "./metatree/metatree.ts";
import { tao } from "./tao/tao.ts";
import { taoOblique } from "./tao-oblique/tao-oblique.ts";

/** In display order. */
export const LEARNERS: readonly Learner[] = [metatree, cart, id3, c45, tao, taoOblique, gosdt];

export function findLearner(id: string): Learner {
  const learner = LEARNERS.find((candidate) => candidate.id === id);
  if (learner) return learner;
  const known = LEARNERS.map((candidate) => candidate.id).join(", ");
  throw new InputError(`There is no learner named "${id}". Choose from ${known}.`);
}
