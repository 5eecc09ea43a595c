import { type int, lowerBits, upperBits } from "../../core/wasm/numbers.ts";

export function breaksAlong(order: Int32Array, values: Float64Array, known: int): Uint8Array {
  // A byte of each value's hash tells most neighbours apart, and unlike the values it stays in the cache.
  const hashes = new Uint8Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const value = values[row] + 0; // Adding zero turns -0 into 0.
    const bits = upperBits(value) ^ lowerBits(value);
    hashes[row] = bits ^ (bits >> 8) ^ (bits >> 16) ^ (bits >> 24);
  }
  const breaks = new Uint8Array(known + 1);
  for (let i = 1; i < known; i++) {
    const low = order[i - 1];
    const high = order[i];
    breaks[i] = Number(hashes[low] !== hashes[high] || values[low] < values[high]);
  }
  for (let i = 1; i < known && values[order[i]] <= -Number.MAX_VALUE; i++) breaks[i] = 0;
  breaks[known] = Number(known < order.length);
  return breaks;
}
