// Four single-precision floats, worked on at once. In a compiled kernel each function is one SIMD instruction.
import type { float, int } from "./numbers.ts";

export type Lanes = readonly [number, number, number, number];

const { fround } = Math;

function each(lane: (i: int) => float): Lanes {
  return [fround(lane(0)), fround(lane(1)), fround(lane(2)), fround(lane(3))];
}

export function read4(array: Float32Array, at: int): Lanes {
  return each((i) => array[at + i]);
}

export function write4(array: Float32Array, at: int, lanes: Lanes): void {
  array.set(lanes, at);
}

/** One value in every lane. */
export function all4(value: float): Lanes {
  return each(() => value);
}

/** One of an array's values in every lane. */
export function spread4(array: Float32Array, at: int): Lanes {
  return all4(array[at]);
}

export const add4 = (a: Lanes, b: Lanes): Lanes => each((i) => a[i] + b[i]);
export const sub4 = (a: Lanes, b: Lanes): Lanes => each((i) => a[i] - b[i]);
export const mul4 = (a: Lanes, b: Lanes): Lanes => each((i) => a[i] * b[i]);
export const div4 = (a: Lanes, b: Lanes): Lanes => each((i) => a[i] / b[i]);
export const max4 = (a: Lanes, b: Lanes): Lanes => each((i) => Math.max(a[i], b[i]));
export const min4 = (a: Lanes, b: Lanes): Lanes => each((i) => Math.min(a[i], b[i]));

/** `a > b ? then : otherwise`, lane by lane. */
export function ifAbove4(a: Lanes, b: Lanes, then: Lanes, otherwise: Lanes): Lanes {
  return each((i) => (a[i] > b[i] ? then[i] : otherwise[i]));
}

/** The first two lanes of each, interleaved. Two rounds of this and `zipHigh4` transpose four vectors. */
export const zipLow4 = (a: Lanes, b: Lanes): Lanes => [a[0], b[0], a[1], b[1]];
export const zipHigh4 = (a: Lanes, b: Lanes): Lanes => [a[2], b[2], a[3], b[3]];

export const isZero4 = (lanes: Lanes): boolean => lanes.every((lane) => lane === 0);
export const sum4 = ([a, b, c, d]: Lanes): float => fround(fround(a + c) + fround(b + d));
export const greatest4 = (lanes: Lanes): float => Math.max(...lanes);
