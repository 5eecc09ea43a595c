import { shouldCompile } from "../core/wasm/should-compile.ts";
import { kernels } from "./kernels/compiled.ts";
import * as sources from "./kernels/index.ts";

/** Indices by ascending value, ties by index, NaN last. */
export function argsort(values: Float64Array): Int32Array {
  return kernelsFor(values.length).argsort(values);
}

/** An order in the numbering of a subset of `count` rows. `positions` has each row's number there, or -1. */
export function filterOrder(order: Int32Array, positions: Int32Array, count: number): Int32Array {
  return kernelsFor(order.length).filterOrder(order, positions, count);
}

/**
 * 1 at each place in an order where a threshold can separate a row from the one before, and at `known` if any
 * value is missing.
 */
export function breaksAlong(order: Int32Array, values: Float64Array, known: number): Uint8Array {
  return kernelsFor(order.length).breaksAlong(order, values, known);
}

/** The kernels for work on this many values. Where WebAssembly is blocked, the same code runs as JavaScript. */
export function kernelsFor(values: number): typeof sources {
  return shouldCompile(values) ? kernels : sources;
}
