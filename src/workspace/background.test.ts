import { afterEach, expect, test, vi } from "vitest";
import { createStore } from "zustand/vanilla";
import { openTable } from "../runtime/workers/table-handle.ts";
import { queueOn, settle } from "../runtime/workers/test-workers.ts";
import { Background } from "./background.ts";
import { EMPTY_WORKSPACE } from "./state.ts";

afterEach(() => vi.unstubAllGlobals());

/** The real queue, on one worker whose jobs last until the test ends them. */
async function setUp() {
  vi.stubGlobal("navigator", { hardwareConcurrency: 1 });
  const jobs = [];
  const { queue } = queueOn(() => ({
    read: async () => ({ rows: 10, columns: [] }),
    query: (_, { request }, page) =>
      new Promise((finish, fail) => {
        const job = { fold: request.fold, finish, fail, isAborted: false };
        page.aborted().then(() => Object.assign(job, { isAborted: true }));
        jobs.push(job);
      }),
  }));
  const table = await openTable({ name: "plants.csv" }, queue, undefined, {});
  const store = createStore(() => EMPTY_WORKSPACE);
  const background = new Background(store);
  const study = (problem) => store.setState({ table, study: { problem } });
  study({ target: "kind" });
  const ask = (fold, { signal } = new AbortController()) => {
    const answer = background.executor(table, store.getState().study.problem, signal)("scoreFold", { fold });
    answer.catch(() => undefined);
    return answer;
  };
  const end = async (value?) => {
    await settle();
    jobs.at(-1).finish(value);
    await settle();
  };
  const grow = (state) => store.setState({ panels: [{ state }] });
  return { store, jobs, study, ask, end, grow };
}

test("a job runs once however many ask, and its answer is remembered", async () => {
  const { jobs, ask, end } = await setUp();
  const answers = [ask(0), ask(0), ask(1)];
  await end("first");
  await end("second");
  expect(await Promise.all([...answers, ask(0)])).toEqual(["first", "first", "second", "first"]);
  expect(jobs.map(({ fold }) => fold)).toEqual([0, 1]);
});

test("answers outlast a change to the limits, but not to the problem", async () => {
  const { jobs, study, ask, end } = await setUp();
  await Promise.all([ask(0), end("old")]);
  study({ target: "kind", maxLeaves: 4 });
  expect(await ask(0)).toBe("old");
  study({ target: "soil" });
  study({ target: "kind" });
  await Promise.all([ask(0), end("new")]);
  expect(jobs).toHaveLength(2);
});

test("a job goes on while anyone waits for it, even a view that is drawn afresh, and no longer", async () => {
  const { jobs, ask, end } = await setUp();
  const [first, second] = [new AbortController(), new AbortController()];
  void ask(0, first);
  await settle();
  first.abort();
  void ask(0, second);
  await settle();
  expect(jobs).toMatchObject([{ isAborted: false }]);
  second.abort();
  await settle();
  expect(jobs).toMatchObject([{ isAborted: true }]);
  const again = ask(0);
  await end("partial");
  await end("whole");
  expect(await again).toBe("whole");
});

test("a job gives way to a growing tree at once, and nothing is taken from the attempt that was cut short", async () => {
  const { jobs, ask, end, grow } = await setUp();
  const answer = ask(0);
  await settle();
  grow("running");
  await end("partial");
  expect(jobs).toMatchObject([{ isAborted: true }]);
  grow("done");
  await end("whole");
  expect(await answer).toBe("whole");
});

test("a tree that waits for the model to load holds no job back, until it can be fitted", async () => {
  const { store, jobs, ask } = await setUp();
  const panels = [{ state: "running", configuration: { learner: { needsModel: true } } }];
  store.setState({ panels, modelStatus: { phase: "starting" } });
  void ask(0);
  await settle();
  expect(jobs).toMatchObject([{ isAborted: false }]);
  store.setState({ modelStatus: { phase: "ready" } });
  await settle();
  expect(jobs).toMatchObject([{ isAborted: true }]);
});

test("a pause lasts until the next fit", async () => {
  const { store, jobs, ask, grow } = await setUp();
  store.setState({ isPaused: true });
  void ask(0);
  await settle();
  grow("running");
  await settle();
  expect([jobs.length, store.getState().isPaused]).toEqual([0, false]);
  grow("done");
  await settle();
  expect(jobs).toHaveLength(1);
});

test("a failure is not remembered", async () => {
  const { jobs, ask, end } = await setUp();
  const answer = ask(0);
  await settle();
  jobs[0].fail(new Error("No model."));
  await expect(answer).rejects.toThrow("No model.");
  const again = ask(0);
  await end("mended");
  expect(await again).toBe("mended");
});
