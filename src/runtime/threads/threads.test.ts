// The threads are stand-ins in this one, behind real ports. e2e/command.spec.ts starts real ones.
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { compareDirectly } from "../../study/compare/direct.ts";
import { configurationsFor, prepareRequest } from "../../study/problem/request.ts";
import { tableOf } from "../../study/test-tables.ts";
import { loadModel } from "../model/node.ts";
import { serveFolds } from "./thread.ts";
import { Threads } from "./threads.ts";

const machine = vi.hoisted(() => ({ cores: 3, workers: [], onJob: undefined }));
vi.mock("node:os", () => ({ availableParallelism: () => machine.cores }));
vi.mock("node:worker_threads", async (original) => ({
  ...(await original()),
  Worker: class extends (await import("node:events")).EventEmitter {
    jobs = 0;
    isAlive = true;

    constructor(_, { workerData, transferList }) {
      super();
      this.data = structuredClone(workerData, { transfer: transferList });
      this.data.jobs.on("message", () => machine.onJob(this, ++this.jobs));
      serveFolds(this.data);
      machine.workers.push(this);
    }

    terminate() {
      this.isAlive = false;
      for (const port of [this.data.jobs, this.data.model]) port.close();
      this.emit("exit");
    }
  },
}));

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "performance"] });
  Object.assign(machine, { cores: 3, workers: [], onJob: () => undefined });
});
afterEach(() => vi.useRealTimers());

const table = await tableOf("a,b,w,y", 80, (random) => {
  const a = random();
  return [a, random(), 1 + random(), a + random() / 2 > 0.7 ? "yes" : "no"];
});
const request = { target: "y", weight: "w", costs: { yes: 2 }, learners: ["metatree", "cart"], options: {} };
const prepared = prepareRequest(table, request);
const configured = configurationsFor(request, prepared);
const { result: expected } = await compareDirectly(prepared, configured, { loadModel }, {});

/** Compares as if each of the first fold's jobs took so long. */
async function compareAt(msForAJob, stop = new AbortController()) {
  const context = { loadModel, signal: stop.signal };
  const threads = new Threads(prepared, context);
  const onChange = ({ findings: { done, standings } }) => {
    if (done === 0 && standings.some(({ folds }) => folds.length > 0)) vi.advanceTimersByTime(msForAJob);
  };
  try {
    return (await compareDirectly(prepared, configured, context, { onChange }, threads.run)).result;
  } finally {
    threads.close();
  }
}

test("slow folds go to a thread on each core, and give the same result, forest and all", async () => {
  expect(await compareAt(1000)).toEqual(expected);
  expect(machine.workers.map(({ jobs, isAlive }) => [jobs > 0, isAlive])).toEqual(
    new Array(3).fill([true, false]),
  );
  expect(expected.reference.mean).toBeGreaterThan(0);
});

test.each([
  ["the work left would not pay for it", 10, 3],
  ["there is one core", 1000, 1],
])("no thread starts if %s", async (_, msForAJob, cores) => {
  machine.cores = cores;
  expect(await compareAt(msForAJob)).toEqual(expected);
  expect(machine.workers).toEqual([]);
});

test("threads that die in mid-job cost no result", async () => {
  machine.onJob = (worker, jobs) => jobs === 2 && worker.terminate();
  expect(await compareAt(1000)).toEqual(expected);
  expect(machine.workers.map(({ jobs }) => jobs >= 2)).toEqual([true, true, true]);
});

test("an abort ends the threads, and the comparison", async () => {
  const stop = new AbortController();
  machine.onJob = () => stop.abort(new Error("Enough."));
  await expect(compareAt(1000, stop)).rejects.toThrow("Enough.");
  expect(machine.workers.map(({ isAlive }) => isAlive)).toEqual([false, false, false]);
});
