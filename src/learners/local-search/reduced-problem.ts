import type { Pacer } from "../../core/pacer.ts";
import type { LeafSizes } from "./leaf-sizes.ts";
import type { Fork, Test } from "./node.ts";

/** What is left of the objective once everything but one node's test is held fixed. */
export interface ReducedProblem {
  /** A leaf that is about to be split has no test yet. */
  fork: Omit<Fork, "test"> & { test?: Test };
  /** All the rows that reach the node. The first `leftCount` went left when the pass began. */
  rows: Int32Array;
  leftCount: number;
  /** The care points: the rows whose loss depends on which way they go. */
  care: Int32Array;
  /** For each care point, its loss on the left less its loss on the right. */
  signedWeights: Float64Array;
  penalty: number;
  /** Where leaves have a least size, what says which tests keep to it. */
  leafSizes?: LeafSizes;
}

/**
 * Proposes a test. A test costs the weight of the care points that it misroutes, plus the penalty on its
 * terms, and is adopted only if that is at most `toBeat` and no leaf is left too small.
 */
export type NodeStep = (problem: ReducedProblem, toBeat: number, pacer: Pacer) => Promise<Test | undefined>;

/** Costs that differ by less than this are equal but for rounding. */
export const ROUNDING = 1e-9;

/** `Math.max` branches, and a care point's sign cannot be predicted. */
export function positivePart(weight: number): number {
  return (weight + Math.abs(weight)) / 2;
}

/** The weight of the care points that `sides` sends to their worse side. */
export function misrouted({ signedWeights }: ReducedProblem, sides: Uint8Array): number {
  let sum = 0;
  for (let i = 0; i < signedWeights.length; i++) sum += positivePart((1 - 2 * sides[i]) * signedWeights[i]);
  return sum;
}

/** Tells problems apart, whatever the order of their care points. A collision only skips one step. */
export function digestOf({ care, signedWeights }: ReducedProblem): number {
  let digest = 0;
  for (let i = 0; i < care.length; i++) {
    const mixed = Math.imul(care[i] + 1, 0x9e3779b1) ^ (signedWeights[i] * 2 ** 16);
    digest = (digest + Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97)) | 0;
  }
  return digest;
}
