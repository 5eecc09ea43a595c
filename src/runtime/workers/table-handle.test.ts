import { afterEach, expect, test, vi } from "vitest";
import { DEFAULT_FIT_OPTIONS, infoOf } from "../../learners/learner.ts";
import { findLearner } from "../../learners/registry.ts";
import { loadModel } from "../model/node.ts";
import { QUERIES } from "./queries.ts";
import { openTable } from "./table-handle.ts";
import { TableHost } from "./table-host.ts";
import { behindPort, queueOn } from "./test-workers.ts";

afterEach(() => vi.unstubAllGlobals());

const rows = Array.from({ length: 200 }, (_, row) => [row, (row * 37) % 200, row > 80 ? "tall" : "short"]);
const source = { name: "plants.csv", blob: new Blob([`height,noise,kind\n${rows.join("\n")}`]) };
const problem = { target: "kind", testShare: 0.25, seed: 0 };

const fitOf = (id) => ({
  name: "fit",
  problem,
  request: { learner: infoOf(findLearner(id)), options: { ...DEFAULT_FIT_OPTIONS, maxDepth: 1 } },
});

/** The real host, on the far side of real messages. */
async function opened(openModel = loadModel) {
  vi.stubGlobal("navigator", { hardwareConcurrency: 1 });
  const { queue, workers } = queueOn(() => behindPort(new TableHost()));
  return { workers, table: await openTable(source, queue, openModel, {}) };
}

test("a worker that replaces a crashed one reads the file again", async () => {
  const { table, workers } = await opened();
  const fitted = table.query(fitOf("cart"));
  workers[0].crash();
  expect([(await fitted).trial.trainScore, workers.length]).toEqual([1, 2]);
});

test("other fits use the worker while the model downloads", async () => {
  let arrive = () => undefined;
  const download = new Promise((resolve) => {
    arrive = resolve;
  });
  const { table } = await opened(async () => ({
    ...(await download.then(() => loadModel())),
    backend: "wasm",
  }));
  const neural = table.query(fitOf("metatree"));
  expect((await table.query(fitOf("cart"))).trial.leaves).toBe(2);
  arrive();
  expect(await neural).toMatchObject({ trial: { leaves: 2 }, backend: "wasm" });
});

test("a search reports its progress, hears an abort, and hands over what it has", async () => {
  const { table } = await opened();
  vi.spyOn(QUERIES, "fit").mockImplementationOnce((_, __, { signal, report }) => {
    report(0.5);
    return new Promise((resolve) => signal.addEventListener("abort", () => resolve("best so far")));
  });
  const stop = new AbortController();
  const onProgress = vi.fn(() => stop.abort());
  const answer = await table.query(fitOf("gosdt"), { signal: stop.signal, keepPartial: true, onProgress });
  expect([answer, onProgress.mock.calls]).toEqual(["best so far", [[0.5]]]);
});

test("a fit that is cancelled while the model hangs frees its worker", async () => {
  const stop = new AbortController();
  const run = () => new Promise(() => stop.abort());
  const { table } = await opened(async () => ({ ...(await loadModel()), run }));
  await expect(table.query(fitOf("metatree"), { signal: stop.signal })).rejects.toThrow(/abort/);
  expect((await table.query(fitOf("cart"))).trial.leaves).toBe(2);
});

test("closing a table cancels its jobs, and refuses more", async () => {
  const { table } = await opened();
  const fitted = table.query(fitOf("cart"));
  table.close();
  await expect(fitted).rejects.toThrow(/abort/);
  await expect(table.preview()).rejects.toThrow(/abort/);
});
