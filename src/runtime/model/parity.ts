import type { SplitModel } from "../../learners/metatree/model.ts";

/** Some inputs, and what PyTorch gave for them in each job. The export writes one beside each model. */
export interface ParityCase {
  inputs: Record<string, { dims: number[]; data: number[] }>;
  outputs: number[][];
}

/** The largest absolute difference between the model's outputs and PyTorch's. */
export async function differenceFromPyTorch(
  model: SplitModel,
  { inputs, outputs }: ParityCase,
): Promise<number> {
  const tensors = Object.fromEntries(
    Object.entries(inputs).map(([name, { dims, data }]) => [name, { dims, data: Float32Array.from(data) }]),
  );
  let largest = 0;
  for (const [job, expected] of outputs.entries()) {
    const actual = await model.run({ ...tensors, job: { dims: [], data: BigInt64Array.of(BigInt(job)) } });
    if (actual.length !== expected.length) return Infinity;
    largest = Math.max(largest, ...expected.map((output, i) => Math.abs(output - actual[i])));
  }
  return largest;
}
