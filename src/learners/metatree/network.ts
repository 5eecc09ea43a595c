import { remembered } from "../../core/remembered.ts";
import { takingTurns } from "../../core/turns.ts";
import { CHANNELS, CUT_CHANNELS, type Evidence, JOBS, OUTPUTS } from "./format.ts";
import type { Guide } from "./guide.ts";
import type { SplitModel, Tensor } from "./model.ts";
import { processOf } from "./teacher/process.ts";

/** The most nodes in one run, which bounds the runtime's memory. */
export const BATCH_NODES = 64;

type Job = (typeof JOBS)[number];

interface Batch {
  nodes: Evidence[];
  outputs: Promise<Float32Array[]>;
}

/** Has the network make a search's choices. Fits that wait for it together, as folds and an ensemble's do, share one run. */
export const networkGuide = remembered((model: SplitModel): Guide => {
  const inTurn = takingTurns();
  const filling = new Map<Job, Batch>();

  function nextBatch(job: Job): Batch {
    const nodes: Evidence[] = [];
    const outputs = inTurn(() => {
      if (filling.get(job)?.nodes === nodes) filling.delete(job);
      return runNetwork(model, job, nodes);
    });
    return { nodes, outputs };
  }

  async function ask(job: Job, nodes: { evidence: Evidence }[]): Promise<Float32Array[]> {
    const open = filling.get(job);
    const batch = open && open.nodes.length + nodes.length <= BATCH_NODES ? open : nextBatch(job);
    filling.set(job, batch);
    const end = batch.nodes.push(...nodes.map(({ evidence }) => evidence));
    return (await batch.outputs).slice(end - nodes.length, end);
  }

  return {
    teach: async (training) => processOf(training, (await ask("teach", [training]))[0]),
    propose: async (surveys) => (await ask("propose", surveys)).map(logitsOf),
    judge: async (nodes) => (await ask("judge", nodes)).map(logitsOf),
  };
});

/** A cut's logit is its first output, and the logit for stopping is the node's. */
function logitsOf(outputs: Float32Array): number[] {
  const logits: number[] = [];
  for (let i = 0; i < outputs.length; i += OUTPUTS) logits.push(outputs[i]);
  return logits;
}

/** Gives each node the outputs of its own cuts, and then its own. */
async function runNetwork(model: SplitModel, job: Job, nodes: Evidence[]): Promise<Float32Array[]> {
  const inputs = encode(job, nodes);
  const outputs = await model.run(inputs);
  const [, columns, cuts] = inputs.cuts.dims;
  const stride = (columns * cuts + 1) * OUTPUTS;
  if (outputs.length !== nodes.length * stride || outputs.some(Number.isNaN)) {
    throw new Error(`The model "${model.name}" did not give one score for each split.`);
  }
  return nodes.map((node, i) => {
    const own = outputs.subarray(i * stride, (i + 1) * stride);
    const padding = node.columns * cuts * OUTPUTS;
    return own.copyWithin(padding, -OUTPUTS).subarray(0, padding + OUTPUTS);
  });
}

/** Lays nodes out as the network's inputs, padded to the same columns. Training examples are written by this too. */
export function encode(
  job: Job,
  nodes: Evidence[],
  columns = Math.max(...nodes.map((node) => node.columns)),
): Record<string, Tensor> {
  const length = nodes[0].cuts.length / nodes[0].columns / CUT_CHANNELS;
  const cuts = new Float32Array(nodes.length * columns * length * CUT_CHANNELS);
  for (const [i, node] of nodes.entries()) cuts.set(node.cuts, (i * cuts.length) / nodes.length);
  return {
    cuts: { data: cuts, dims: [nodes.length, columns, length, CUT_CHANNELS] },
    node: {
      data: new Float32Array(nodes.flatMap(({ node }) => CHANNELS.node.map((name) => node[name]))),
      dims: [nodes.length, CHANNELS.node.length],
    },
    job: { data: BigInt64Array.of(BigInt(JOBS.indexOf(job))), dims: [] },
  };
}
