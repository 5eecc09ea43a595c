/** A reproducible source of numbers in [0, 1). */
export type Random = () => number;

/** A Weyl sequence through a 32-bit mixer: integer arithmetic only, so every engine gives the same stream. */
export function seededRandom(seed: number): Random {
  let state = mix(seed ^ 0x5bd1e995);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return (mix(state) >>> 0) / 2 ** 32;
  };
}

/** Scrambles 32 bits, one to one. */
export function mix(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x21f0aaad);
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return twice ^ (twice >>> 15);
}

/** A whole number from 0 to `bound - 1`. */
export function randomIndex(random: Random, bound: number): number {
  return Math.floor(random() * bound);
}

export function gaussian(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** Shuffles in place, and returns the same list. */
export function shuffle<List extends { length: number; [index: number]: unknown }>(
  list: List,
  random: Random,
): List {
  for (let last = list.length - 1; last > 0; last--) {
    const other = randomIndex(random, last + 1);
    const held = list[last];
    list[last] = list[other];
    list[other] = held;
  }
  return list;
}

/** Up to `count` different whole numbers below `bound`, ascending. */
export function sampleIndices(random: Random, bound: number, count: number): Int32Array {
  const picked = new Int32Array(Math.min(count, bound));
  for (let index = 0, found = 0; found < picked.length; index++) {
    if (random() * (bound - index) < picked.length - found) picked[found++] = index;
  }
  return picked;
}
