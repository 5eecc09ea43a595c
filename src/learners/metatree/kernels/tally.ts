import type { int } from "../../../core/wasm/numbers.ts";

/**
 * Adds one to `counts` at each of a range of indices. Many processors hold a read until they know where
 * earlier writes go, so reading four indices before writing any is about three times as fast.
 */
export function tally(counts: Int32Array, indices: Int32Array, from: int, to: int): void {
  let i = from;
  for (; i + 4 <= to; i += 4) {
    const a = indices[i];
    const b = indices[i + 1];
    const c = indices[i + 2];
    const d = indices[i + 3];
    counts[a]++;
    counts[b]++;
    counts[c]++;
    counts[d]++;
  }
  for (; i < to; i++) counts[indices[i]]++;
}
