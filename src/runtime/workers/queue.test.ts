import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { seededRandom } from "../../core/random.ts";
import { queueOn, settle } from "./test-workers.ts";

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "performance"] }));
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Each attempt at a job lasts until the test ends it, and like a busy worker goes on after an abort. */
function setUp({ cores = 1, cells = 100_000 } = {}) {
  vi.stubGlobal("navigator", { hardwareConcurrency: cores });
  const reads = [];
  const { queue, workers } = queueOn((lane) => ({
    lane,
    read: () => new Promise((finish, fail) => reads.push({ lane, finish, fail })),
    forget: async () => undefined,
  }));
  const open = (id, size = cells) => {
    const table = { id };
    queue.admit(table, size);
    return table;
  };
  const table = open(1);
  const attempts = [];
  const run = (name, options = {}) => {
    const answer = queue.run(
      ({ lane }, signal) =>
        new Promise((finish, fail) => attempts.push({ name, lane, signal, finish, fail })),
      { table, ...options },
    );
    answer.catch(() => undefined);
    return answer;
  };
  const end = async (index, value?) => {
    attempts.at(index).finish(value);
    await settle();
  };
  const copyAll = async () => {
    vi.advanceTimersByTime(150);
    for (const read of reads) read.finish();
    await settle();
  };
  const started = () => attempts.map(({ name }) => name);
  return { queue, workers, table, open, reads, attempts, run, end, copyAll, started };
}

const background = () => ({ share: { spentMs: 0 } });

describe("the order", () => {
  test("is fits as they came and then the background, one at a time, while light jobs never wait", async () => {
    const { run, end, started } = setUp();
    void run("fold", background());
    for (const name of ["first", "second"]) void run(name);
    void run("light", { table: undefined });
    await end(1);
    expect(started()).toEqual(["first", "light"]);
    await end(0);
    await end(-1);
    expect(started()).toEqual(["first", "light", "second", "fold"]);
  });

  test("shares out time and not turns, and a view that comes late starts level with the others", async () => {
    const { run, end, attempts, started } = setUp();
    const costs = { L: 300, s: 100, n: 100 };
    const keepAsking = async (name, options = background()) => {
      for (;;) await run(name, options);
    };
    const work = async (jobs) => {
      for (let job = 0; job < jobs; job++) {
        vi.advanceTimersByTime(costs[attempts.at(-1).name]);
        await end(-1);
      }
    };
    void keepAsking("L");
    void keepAsking("s");
    await settle();
    await work(8);
    expect(started().join("")).toBe("LsssLsssL");
    void keepAsking("n");
    await work(7);
    expect(started().slice(9).join("")).toBe("snsnsnL");
  });

  test("a fit, even of another table, interrupts a background job, whose cut-short answer is dropped", async () => {
    const { run, end, open, attempts, started } = setUp();
    const fold = run("fold", background());
    await settle();
    void run("fit", { table: open(2) });
    expect([attempts[0].signal.aborted, started()]).toEqual([true, ["fold"]]);
    await end(0, "partial");
    await end(1);
    await end(2, "whole");
    expect([await fold, started()]).toEqual(["whole", ["fold", "fit", "fold"]]);
  });

  test("a pause holds back only that table's background jobs", async () => {
    const { queue, table, run, end, open, attempts, started } = setUp();
    void run("fold", background());
    await settle();
    queue.pause(table, true);
    expect(attempts[0].signal.aborted).toBe(true);
    void run("other", { table: open(2), ...background() });
    void run("fit");
    for (const index of [0, 1, 2]) await end(index);
    expect(started()).toEqual(["fold", "fit", "other"]);
    queue.pause(table, false);
    await settle();
    expect(started().at(-1)).toBe("fold");
  });
});

describe("cancelling", () => {
  test("rejects at once, never starts a waiting job, and leaves the worker busy until it answers", async () => {
    const { run, end, attempts, started } = setUp();
    const stale = new AbortController();
    const cancelled = ["running", "waiting"].map((name) => run(name, { signal: stale.signal }));
    void run("next");
    stale.abort(new Error("Stale."));
    for (const answer of [...cancelled, run("late", { signal: stale.signal })])
      await expect(answer).rejects.toThrow("Stale.");
    expect([attempts[0].signal.aborted, started()]).toEqual([true, ["running"]]);
    await end(0);
    expect(started()).toEqual(["running", "next"]);
  });

  test("can keep a search's partial tree", async () => {
    const { run, end } = setUp();
    const stop = new AbortController();
    const [search, waiting] = [1, 2].map((name) => run(name, { signal: stop.signal, keepPartial: true }));
    stop.abort(new Error("Stopped."));
    await expect(waiting).rejects.toThrow("Stopped.");
    await end(0, "best so far");
    expect(await search).toBe("best so far");
  });

  test("closing rejects every job, and starts no worker again", async () => {
    const { queue, table, run, workers } = setUp();
    queue.pause(table, true);
    const answers = [run("running"), run("waiting"), run("paused", background())];
    queue.close();
    for (const answer of [...answers, run("late")]) await expect(answer).rejects.toThrow(/Stopped|closed/);
    expect(workers).toHaveLength(1);
  });
});

test("after a crash a job is tried once more on a new worker, but not after an error of its own", async () => {
  const { run, end, attempts, workers } = setUp();
  const [lucky, fatal, wrong] = ["lucky", "fatal", "wrong"].map((name) => run(name));
  const crash = async () => {
    workers.at(-1).crash();
    await settle();
  };
  await crash();
  await end(-1, "tree");
  expect(await lucky).toBe("tree");
  await crash();
  await crash();
  await expect(fatal).rejects.toThrow("Crashed.");
  attempts.at(-1).fail(new Error("Bad option."));
  await expect(wrong).rejects.toThrow("Bad option.");
  expect([attempts.length, workers.length]).toEqual([5, 4]);
});

describe("copies of a table", () => {
  test("are not made for a short wait, nor for a paused job", async () => {
    const { queue, table, run, end, copyAll, workers } = setUp({ cores: 4 });
    for (const name of ["first", "second"]) void run(name);
    void run("fold", background());
    await end(0);
    queue.pause(table, true);
    await copyAll();
    expect(workers).toHaveLength(1);
  });

  test.each([
    [16, 2_000_000, 4],
    [16, 2_600_000, 3],
    [16, 4_000_000, 2],
    [16, 20_000_000, 1],
    [2, 100_000, 2],
  ])("on %i cores, %i cells go in %i workers", async (cores, cells, count) => {
    const { run, copyAll, attempts } = setUp({ cores, cells });
    for (let job = 0; job < 6; job++) void run(job);
    await copyAll();
    expect(attempts.map(({ lane }) => lane)).toEqual([0, 1, 2, 3].slice(0, count));
  });

  test("get no job until they are read, and none if that fails", async () => {
    const { run, reads, attempts } = setUp({ cores: 3 });
    for (let job = 0; job < 3; job++) void run(job, background());
    await settle();
    vi.advanceTimersByTime(150);
    reads[0].fail(new Error("No memory."));
    await settle();
    expect([reads.length, attempts.length]).toEqual([2, 1]);
    reads[1].finish();
    await settle();
    expect(attempts.map(({ lane }) => lane)).toEqual([0, 2]);
  });

  test("of a small table wait longer where there are only two cores", async () => {
    const { run, reads } = setUp({ cores: 2, cells: 10_000 });
    for (const name of ["first", "second"]) void run(name);
    vi.advanceTimersByTime(1499);
    expect(reads).toEqual([]);
    vi.advanceTimersByTime(1);
    expect(reads).toMatchObject([{ lane: 1 }]);
  });

  test("end with their workers when no open table may use those", async () => {
    const { queue, table, open, run, copyAll, workers } = setUp({ cores: 4 });
    for (const name of ["first", "second"]) void run(name);
    await copyAll();
    open(2, 4_000_000);
    queue.forget(table);
    expect(workers.map(({ ended }) => ended.aborted)).toEqual([false, false, true, true]);
  });
});

test.each([0, 1, 2, 3, 4, 5, 6, 7])(
  "whatever happens, no job is lost or run twice at once, and no heavy jobs share a worker (seed %i)",
  async (seed) => {
    const { queue, workers, table, open, reads } = setUp({ cores: 3 });
    const random = seededRandom(seed);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const tables = [table, open(2)];
    const shares = [undefined, { spentMs: 0 }, { spentMs: 0 }];
    const jobs = [];
    const running = new Set();
    const clashes = [];
    const add = () => {
      const heavy = random() < 0.8 && { table: pick(tables), share: pick(shares) };
      const job = { stop: new AbortController(), crashes: 0, outcome: undefined };
      const work = ({ lane }, signal) =>
        new Promise((resolve) => {
          const worker = workers.findLast((other) => other.lane === lane);
          for (const other of running)
            if (other.job === job || (heavy && other.heavy && other.worker === worker)) clashes.push(job);
          const finish = () => running.delete(attempt) && resolve(signal.aborted ? "partial" : "whole");
          const attempt = { job, heavy, worker, finish };
          running.add(attempt);
        });
      const note = (outcome) => Object.assign(job, { outcome });
      queue.run(work, { ...heavy, signal: job.stop.signal }).then(note, ({ name }) => note(name));
      jobs.push(job);
    };
    const crash = (worker) => {
      for (const attempt of running)
        if (attempt.worker === worker && running.delete(attempt)) attempt.job.crashes++;
      worker?.crash();
    };
    const finishOne = () => pick([...running])?.finish();
    const events = [
      ...[add, add, add, finishOne, finishOne, finishOne],
      () => pick(jobs.filter(({ outcome }) => !outcome))?.stop.abort(),
      () => queue.pause(pick(tables), random() < 0.4),
      () => vi.advanceTimersByTime(100),
      () => reads.shift()?.finish(),
      () => crash(pick(workers.filter(({ ended }) => !ended.aborted))),
    ];
    for (let step = 0; step < 400; step++) {
      pick(events)();
      await (random() < 0.5 ? settle() : undefined);
    }
    for (const each of tables) queue.pause(each, false);
    for (await settle(); running.size > 0; await settle()) finishOne();

    expect(clashes).toEqual([]);
    for (const { outcome, stop, crashes } of jobs) {
      const excuses = [stop.signal.aborted && "AbortError", crashes > 1 && "WorkerEndedError"];
      expect(["whole", ...excuses]).toContain(outcome);
    }
    expect(jobs.filter(({ outcome }) => outcome === "whole").length).toBeGreaterThan(40);
  },
);
