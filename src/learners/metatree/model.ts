export interface Tensor {
  data: Float32Array | BigInt64Array;
  dims: readonly number[];
}

/** A loaded network. `runtime` makes one for each platform, so that the learner needs to know none. */
export interface SplitModel {
  /** Shown beside the tree, and saved in it. */
  name: string;
  /** These tell Copse's own network from an export of the paper's. */
  inputNames: readonly string[];
  /** Resolves to the graph's first output. Safe to call while another run is under way. */
  run(inputs: Record<string, Tensor>): Promise<Float32Array>;
}

/** Why a network cannot run, if it is one of Copse's that was trained on an earlier release's evidence. */
export function whyOutdated({ name, inputNames }: SplitModel): string | undefined {
  if (!inputNames.includes("cuts") || inputNames.includes("job")) return undefined;
  return `"${name}" was made for an earlier release of Copse. Train and export it again with this release's training/run.sh.`;
}
