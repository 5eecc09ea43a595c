// What src/core/wasm/lanes.ts means to AssemblyScript.
import { Numbers } from "./numbers";

export type Lanes = v128;

@inline function addressOf(array: Numbers<f32, f64>, at: i32): usize { return changetype<usize>(array) + (<usize>at << 2); }

@inline export function read4(array: Numbers<f32, f64>, at: i32): v128 { return v128.load(addressOf(array, at)); }
@inline export function write4(array: Numbers<f32, f64>, at: i32, lanes: v128): void { v128.store(addressOf(array, at), lanes); }
@inline export function all4(value: f64): v128 { return f32x4.splat(<f32>value); }
@inline export function spread4(array: Numbers<f32, f64>, at: i32): v128 { return v128.load32_splat(addressOf(array, at)); }

@inline export function add4(a: v128, b: v128): v128 { return f32x4.add(a, b); }
@inline export function sub4(a: v128, b: v128): v128 { return f32x4.sub(a, b); }
@inline export function mul4(a: v128, b: v128): v128 { return f32x4.mul(a, b); }
@inline export function div4(a: v128, b: v128): v128 { return f32x4.div(a, b); }
@inline export function max4(a: v128, b: v128): v128 { return f32x4.pmax(a, b); }
@inline export function min4(a: v128, b: v128): v128 { return f32x4.pmin(a, b); }
@inline export function ifAbove4(a: v128, b: v128, then: v128, otherwise: v128): v128 {
  return v128.bitselect(then, otherwise, f32x4.gt(a, b));
}

@inline export function zipLow4(a: v128, b: v128): v128 { return f32x4.shuffle(a, b, 0, 4, 1, 5); }
@inline export function zipHigh4(a: v128, b: v128): v128 { return f32x4.shuffle(a, b, 2, 6, 3, 7); }

@inline export function isZero4(lanes: v128): bool { return !v128.any_true(lanes); }
@inline export function sum4(lanes: v128): f64 {
  const pairs = f32x4.add(lanes, f32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}
@inline export function greatest4(lanes: v128): f64 {
  const pairs = f32x4.pmax(lanes, f32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmax(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 1, 0)), 0);
}
