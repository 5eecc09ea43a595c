import { remembered } from "../../core/remembered.ts";
import { encode, gridFor } from "./encode.ts";
import type { Evidence } from "./evidence.ts";
import type { SplitModel } from "./model.ts";
import type { NodeScores, Scorer } from "./scores.ts";

/** The most nodes in one run, which bounds the runtime's memory. */
export const BATCH_NODES = 64;

interface Batch {
  nodes: Evidence[];
  scores: Promise<NodeScores[]>;
}

/** Scores nodes with the network. Fits that wait for it together, as an ensemble's do, share one run. */
export const networkScorer = remembered((model: SplitModel): Scorer => {
  let idle: Promise<unknown> = Promise.resolve();
  let filling: Batch | undefined;

  function nextBatch(): Batch {
    const nodes: Evidence[] = [];
    const scores = idle.then(() => {
      if (filling?.nodes === nodes) filling = undefined;
      return runNetwork(model, nodes);
    });
    idle = Promise.allSettled([scores]).then(() => undefined);
    return { nodes, scores };
  }

  return async (nodes) => {
    if (!filling || filling.nodes.length + nodes.length > BATCH_NODES) filling = nextBatch();
    const end = filling.nodes.push(...nodes);
    return (await filling.scores).slice(end - nodes.length, end);
  };
});

/** The network's output for a node is the grid's logits, then the logit for stopping. */
async function runNetwork(model: SplitModel, nodes: Evidence[]): Promise<NodeScores[]> {
  const grid = gridFor(nodes);
  const logits = await model.run(encode(nodes, grid));
  const stride = grid.columns * grid.cuts + 1;
  if (logits.length !== nodes.length * stride || logits.some(Number.isNaN)) {
    throw new Error(`The model "${model.name}" did not give one score for each split.`);
  }
  return nodes.map(({ columns }, node) => ({
    cuts: columns.map(({ cuts }, column) => {
      const first = node * stride + column * grid.cuts;
      return logits.subarray(first, first + cuts.length);
    }),
    stop: logits[(node + 1) * stride - 1],
  }));
}
