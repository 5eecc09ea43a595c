import type { int } from "../../core/wasm/numbers.ts";

export function filterOrder(order: Int32Array, positions: Int32Array, count: int): Int32Array {
  // Looking every row up first lets the cache misses overlap.
  const found = new Int32Array(order.length);
  for (let i = 0; i < order.length; i++) found[i] = positions[order[i]];
  const filtered = new Int32Array(count);
  for (let i = 0, next = 0; next < count; i++) {
    const position = found[i];
    filtered[next] = position;
    next += ~position >>> 31; // Adds one unless the position is -1, without a branch to mispredict.
  }
  return filtered;
}
