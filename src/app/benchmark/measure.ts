import { splitTrialTable } from "../../learners/metatree/check-model.ts";
import type { SplitModel, Tensor } from "../../learners/metatree/model.ts";
import type { Adapter } from "../../runtime/model/backend.ts";
import { ModelClient, type ModelStatus } from "../../runtime/model/client.ts";
import { download } from "../../runtime/model/download.ts";
import { differenceFromPyTorch } from "../../runtime/model/parity.ts";
import type { Backend } from "../../runtime/model/session.ts";

export interface Measurement {
  state: "running" | "done" | "error";
  status?: ModelStatus;
  adapter?: Adapter;
  /** The largest difference from PyTorch's outputs. */
  difference?: number;
  /** The median time of one call, for each number of nodes in it. */
  timings: { nodes: number; ms: number }[];
  error?: string;
}

type Inputs = Record<string, Tensor>;

export const TABLE = { rows: 256, columns: 10 };
const BATCH_SIZES = [1, 4, 16, 64];
const RUNS = { fewest: 3, most: 25, enoughMs: 1000 };
/** Once a call takes this long, larger batches are left out. */
const TOO_SLOW_MS = 2000;

/** Checks and times the shipped model on one backend, reporting each figure as it comes. */
export async function measure(
  backend: Backend,
  signal: AbortSignal,
  onChange: (measurement: Measurement) => void,
): Promise<void> {
  let measurement: Measurement = { state: "running", timings: [] };
  const report = (change: Partial<Measurement>): void => {
    measurement = { ...measurement, ...change };
    onChange(measurement);
  };
  const client = new ModelClient({
    backend,
    onStatus: (status) => report({ status, ...(status.phase === "ready" && { adapter: status.adapter }) }),
  });
  signal.addEventListener("abort", () => client.close());
  try {
    const opened = await client.open();
    const asked: Inputs[] = [];
    // The client would overcome a missing runtime or a lost device by changing backend, under the wrong heading.
    const run: SplitModel["run"] = async (inputs) => {
      asked.push(inputs);
      const scores = await opened.run(inputs);
      if (opened.backend !== backend)
        throw new Error("WebGPU could not start, or failed part of the way through.");
      return scores;
    };
    const model = { ...opened, run };
    const parity = await download(
      new URL("models/metatree.parity.json", document.baseURI).href,
      "PyTorch's outputs",
    );
    report({ difference: await differenceFromPyTorch(model, JSON.parse(new TextDecoder().decode(parity))) });

    await splitTrialTable(model, TABLE.rows, TABLE.columns);
    const root = asked[asked.length - 2]; // The root's every cut, to propose from: the largest of the jobs.
    for (const nodes of BATCH_SIZES) {
      const ms = await medianTime(model, repeat(root, nodes));
      report({ timings: [...measurement.timings, { nodes, ms }] });
      if (ms > TOO_SLOW_MS) break;
    }
    report({ state: "done" });
  } catch (error) {
    report({ state: "error", error: signal.aborted ? "Stopped." : (error as Error).message });
  } finally {
    client.close();
  }
}

async function medianTime(model: SplitModel, inputs: Inputs): Promise<number> {
  await model.run(inputs); // A new shape may compile new shaders.
  const times: number[] = [];
  const began = performance.now();
  while (
    times.length < RUNS.fewest ||
    (times.length < RUNS.most && performance.now() - began < RUNS.enoughMs)
  ) {
    const started = performance.now();
    await model.run(inputs);
    times.push(performance.now() - started);
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

/** The same nodes, `times` over, as one batch. */
function repeat({ cuts, node, job }: Inputs, times: number): Inputs {
  const tile = ({ data, dims: [nodes, ...shape] }: Tensor): Tensor => ({
    dims: [nodes * times, ...shape],
    data: Float32Array.from({ length: data.length * times }, (_, index) => Number(data[index % data.length])),
  });
  return { cuts: tile(cuts), node: tile(node), job };
}
