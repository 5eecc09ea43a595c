import { describe, expect, test, vi } from "vitest";
import { InputError } from "../core/input-error.ts";
import { nextTask } from "../core/pacer.ts";
import { compare, fit, readTable } from "../index.ts";
import { LEARNERS } from "../learners/registry.ts";
import { loadModel } from "../runtime/model/node.ts";
import { QUERIES } from "../runtime/workers/queries.ts";
import { preparer } from "../study/problem/problem.ts";
import { likelyTarget } from "../table/infer/likely-target.ts";
import { guessTarget } from "../table/training.ts";
import { keepComparing } from "./comparing.ts";
import { Workspace } from "./workspace.ts";

const rows = Array.from({ length: 60 }, (_, row) => {
  const height = ((row * 37) % 60) + 0.5;
  return [
    height,
    ["clay", "loam", "sand"][row % 3],
    "north",
    height > 30 !== (row % 7 === 0) ? "tall" : "short",
  ];
});
const CSV = `height,soil,site,kind\n${rows.join("\n")}`;
const file = (name, csv = CSV) => ({ name, source: { name, blob: csv } });

async function settle() {
  for (let turn = 0; turn < 10; turn++) await nextTask();
}

/**
 * A workspace whose workers are the real jobs, run in this thread. A job that `hold` names waits until the test
 * calls its `finish`, and like a busy worker it then answers even if it was cancelled.
 */
function setUp(settings = {}) {
  const jobs = [];
  const holding = new Set();
  const closed = [];
  const gate = (job) => {
    jobs.push(job);
    return (
      holding.has(job.name) &&
      new Promise((resolve, reject) => Object.assign(job, { finish: resolve, fail: reject }))
    );
  };
  const open = async (source) => {
    await gate({ name: "read", source });
    const table = await readTable(source.blob);
    const prepare = preparer(table);
    const query = async ({ name, problem, request }, { signal, onProgress } = {}) => {
      await gate({ name, problem, request, signal, onProgress });
      return QUERIES[name](prepare(problem), request, { report() {}, loadModel });
    };
    const info = { ...table, guessedTarget: guessTarget(table) };
    return {
      id: source.name,
      source,
      info,
      suggestTarget: async () => likelyTarget(table, source.name),
      query,
      queue: query,
      close: () => closed.push(source.name),
    };
  };
  const workspace = new Workspace({
    learners: async () => LEARNERS.map(({ fit, load, ...about }) => about),
    open,
  });
  void workspace.change({ learners: ["cart", "id3"], ...settings });
  return {
    workspace,
    closed,
    hold: (name) => holding.add(name),
    asked: (name) => jobs.filter((job) => job.name === name),
    states: () => workspace.state.panels.map(({ state }) => state),
    depths: () => workspace.state.panels.map(({ fitted }) => fitted?.trial.tree.options.maxDepth),
  };
}

async function opened(settings) {
  const rig = setUp(settings);
  await rig.workspace.open(file("plants.csv"));
  await rig.workspace.settled();
  return rig;
}

describe("opening a table", () => {
  test("of two files the later wins, even if it is read first, and the other is closed", async () => {
    const { workspace, hold, asked, closed } = setUp();
    hold("read");
    const slow = workspace.open(file("slow.csv"));
    await settle();
    const quick = workspace.open(file("quick.csv"));
    await settle();
    asked("read")[1].finish();
    expect(await quick).toBe(true);
    asked("read")[0].finish();
    expect(await slow).toBe(false);
    expect([workspace.state.table.source.name, workspace.state.reading, closed]).toEqual([
      "quick.csv",
      null,
      ["slow.csv"],
    ]);
  });

  test("a file that is refused leaves everything as it was", async () => {
    const { workspace, closed } = await opened();
    const before = workspace.state;
    await expect(workspace.open(file("oaks.csv", "size,kind\n1,oak\n1,oak"))).rejects.toThrow(InputError);
    expect(workspace.state).toEqual(before);
    expect(closed).toEqual(["oaks.csv"]);
  });

  test("a setting that changes while the file is being checked is not lost", async () => {
    const { workspace, hold, asked } = setUp();
    hold("describeProblem");
    const opening = workspace.open(file("plants.csv"));
    await vi.waitUntil(() => asked("describeProblem")[0]);
    await workspace.change({ testShare: 0.5 });
    asked("describeProblem")[0].finish();
    (await vi.waitUntil(() => asked("describeProblem")[1])).finish();
    await opening;
    expect(workspace.state.study.testRows).toBe(30);
  });

  test("settings for another table give way to the fallback, with the reason", async () => {
    const { workspace } = setUp();
    const onUse = vi.fn();
    await workspace.open({
      ...file("plants.csv"),
      settings: { target: "price" },
      fallback: { settings: { target: "soil" }, onUse },
    });
    expect(workspace.state.study.problem.target).toBe("soil");
    expect(onUse).toHaveBeenCalledWith(expect.stringContaining('"price"'));
  });

  test("a rare class gets the classes treated alike, but only where that is asked for", async () => {
    const { workspace } = setUp();
    const rare = file(
      "rare.csv",
      `x,kind\n${rows.map(([height], row) => [height, row % 10 ? "usual" : "rare"]).join("\n")}`,
    );
    const metricOn = async (opening) => (await workspace.open(opening)) && workspace.state.study.metric;
    expect(await metricOn({ ...rare, isNew: true })).toBe("balancedAccuracy");
    expect(await metricOn({ ...file("plants.csv"), isNew: true })).toBe("accuracy");
    expect(await metricOn(rare)).toBe("accuracy");
    const withSlip = file("slip.csv", `${CSV}\n3,clay,north,unknown`);
    expect(await metricOn({ ...withSlip, isNew: true })).toBe("accuracy");
  });

  test("an earlier visit's results are used only where they still answer the settings", async () => {
    const { panels } = (await opened()).workspace.state;
    const results = panels.map(({ configuration, fitted, fittedFor }) => ({
      learner: configuration.learner.id,
      fitted,
      fittedFor,
    }));
    const { workspace, asked } = setUp({ options: { id3: { minLeaf: 3 } } });
    await workspace.open({ ...file("plants.csv"), results });
    expect(asked("fit").map(({ request }) => request.learner.id)).toEqual(["id3"]);

    await workspace.open(file("other.csv"));
    expect(asked("fit")).toHaveLength(3);
  });
});

describe("changing the settings", () => {
  test("refits only the learner that it affects, in the same panel", async () => {
    const { workspace, asked } = await opened();
    const [cart, id3] = workspace.state.panels;
    await workspace.change({ options: { id3: { minLeaf: 9 } } });
    await workspace.settled();
    expect(asked("fit").map(({ request }) => request.learner.id)).toEqual(["cart", "id3", "id3"]);
    expect(workspace.state.panels[0]).toBe(cart);
    expect(workspace.state.panels[1]).toMatchObject({
      id: id3.id,
      fitted: { trial: { tree: { options: { minLeaf: 9 } } } },
    });
  });

  test("the last depth wins, in whatever order the fits end", async () => {
    const { workspace, hold, asked, depths, states } = await opened({ learners: ["cart"] });
    hold("fit");
    for (const depth of [3, 4, 1]) await workspace.change({ depth });
    expect([states(), depths()]).toEqual([["running"], [2]]);
    const [, ...fits] = asked("fit");
    expect(fits.map(({ signal }) => signal.aborted)).toEqual([true, true, false]);
    for (const job of fits.reverse()) {
      job.finish();
      await settle();
    }
    expect([states(), depths()]).toEqual([["done"], [1]]);
  });

  test("a target with nothing to learn is undone, and the trees come back without a refit", async () => {
    const { workspace, asked, states } = await opened();
    await expect(workspace.change({ target: "site" })).rejects.toThrow(/same class/);
    expect([workspace.state.settings.target, states(), asked("fit").length]).toEqual([
      "kind",
      ["done", "done"],
      2,
    ]);
  });

  test("changes made during a check share the next, and one that was overtaken is not refused", async () => {
    const { workspace, hold, asked } = await opened();
    hold("describeProblem");
    const changes = [{ target: "site" }, { target: "height" }, { target: "soil" }].map((change) =>
      workspace.change(change),
    );
    asked("describeProblem")[1].finish();
    (await vi.waitUntil(() => asked("describeProblem")[2])).finish();
    await Promise.all(changes);
    expect(asked("describeProblem").map(({ problem }) => problem.target)).toEqual(["kind", "site", "soil"]);
    expect(workspace.state.study.problem.target).toBe("soil");
  });

  test("a learner that cannot do the task says so, and is not run", async () => {
    const { workspace, asked } = await opened();
    await workspace.change({ target: "height" });
    expect(workspace.state.panels[1]).toMatchObject({
      isUnsuited: true,
      error: "Does classification only, not regression.",
    });
    expect(asked("fit").map(({ request }) => request.learner.id)).toEqual(["cart", "id3", "cart"]);
  });
});

describe("the panels", () => {
  test("the network's download waits for the first tree", async () => {
    const { workspace, hold, asked } = setUp({ learners: ["metatree", "cart"] });
    hold("fit");
    await workspace.open(file("plants.csv"));
    await settle();
    expect(asked("fit").map(({ request }) => request.learner.id)).toEqual(["cart"]);
    asked("fit")[0].finish();
    expect((await vi.waitUntil(() => asked("fit")[1])).request.learner.id).toBe("metatree");
  });

  test("a stopped search hands over its tree, which then answers no request", async () => {
    const { workspace, hold, asked, states } = setUp();
    hold("fit");
    await workspace.open(file("plants.csv"));
    workspace.stop();
    asked("fit")[0].finish();
    asked("fit")[1].fail(new Error("Aborted."));
    await settle();
    expect(workspace.state.panels).toMatchObject([
      { state: "done", fittedFor: undefined },
      { state: "error", error: "Stopped." },
    ]);
    workspace.retry(workspace.state.panels[0].id);
    expect(states()).toEqual(["running", "error"]);
  });

  test("a saved tree has a panel of its own, follows the problem, and stays out of the comparison", async () => {
    const { workspace } = await opened();
    workspace.addTree({ name: "mine.json", tree: await fit(await readTable(CSV), { learner: "cart" }) });
    await workspace.settled();
    const saved = () => workspace.state.panels[0];
    expect(saved().fitted.trial.testScore).toBeGreaterThan(0.7);
    expect(new Set(workspace.state.panels.map(({ id }) => id)).size).toBe(3);
    expect(workspace.state.comparison.candidates.map(({ id }) => id)).toEqual(["cart", "id3"]);

    await workspace.change({ target: "soil" });
    await workspace.settled();
    expect(saved()).toMatchObject({
      note: expect.stringContaining("Not scored"),
      fitted: { trial: { testScore: null } },
    });
    workspace.removeTree(saved().id);
    expect(workspace.state.panels).toHaveLength(2);
  });

  test("progress does not disturb the comparison", async () => {
    const { workspace, hold, asked } = await opened();
    hold("fit");
    await workspace.change({ options: { id3: { minLeaf: 9 } } });
    const { comparison } = workspace.state;
    asked("fit")[2].onProgress({ done: 0.5 });
    expect(workspace.state.panels[1].progress).toBe(0.5);
    expect(workspace.state.comparison).toBe(comparison);
  });
});

describe("background work", () => {
  const foldOf = ({ state }, fold) => ({ ...state.panels[0].configuration, fold });

  async function asking(...folds) {
    const rig = await opened();
    rig.hold("scoreFold");
    const life = new AbortController();
    const answers = folds.map((fold) =>
      rig.workspace.executor(life.signal)("scoreFold", foldOf(rig.workspace, fold)),
    );
    for (const answer of answers) answer.catch(() => undefined);
    await settle();
    return { ...rig, life, answers, folds: () => rig.asked("scoreFold") };
  }

  test("runs one job at a time, once however many ask, and remembers its answer", async () => {
    const { workspace, life, answers, folds } = await asking(0, 0, 1);
    expect(folds()).toHaveLength(1);
    folds()[0].finish();
    expect(await answers[1]).toBe(await answers[0]);
    await settle();
    expect(await workspace.executor(life.signal)("scoreFold", foldOf(workspace, 0))).toBe(await answers[0]);
    expect(folds().map(({ request }) => request.fold)).toEqual([0, 1]);
    life.abort();
    await settle();
    expect(folds()[1].signal.aborted).toBe(true);
  });

  test("gives way to a fit at once, and takes nothing from the job that it cut short", async () => {
    const { workspace, answers, folds } = await asking(0);
    void workspace.change({ options: { id3: { minLeaf: 9 } } });
    expect(folds()[0].signal.aborted).toBe(true);
    folds()[0].fail(new Error("Cut short."));
    (await vi.waitUntil(() => folds()[1])).finish();
    expect((await answers[0]).trainScore).toBeGreaterThan(0.7);
  });

  test("stays paused until it is resumed, or the next fit", async () => {
    const { workspace, folds } = await asking(0);
    workspace.store.setState({ isPaused: true });
    await settle();
    expect(folds().map(({ signal }) => signal.aborted)).toEqual([true]);
    await workspace.change({ depth: 1 });
    await vi.waitUntil(() => folds()[1]);
    expect(workspace.state.isPaused).toBe(false);
  });

  test("forgets a failure at the next fit, which may have mended it", async () => {
    const { workspace, life, answers, folds } = await asking(0);
    folds()[0].fail(new Error("No model."));
    await expect(answers[0]).rejects.toThrow("No model.");
    await workspace.change({ options: { id3: { minLeaf: 9 } } });
    const again = workspace.executor(life.signal)("scoreFold", foldOf(workspace, 0));
    (await vi.waitUntil(() => folds()[1])).finish();
    await expect(again).resolves.toHaveProperty("test");
  });
});

describe("the findings", () => {
  const final = (workspace) =>
    vi.waitUntil(() => workspace.state.findings?.outcome && workspace.state.findings, 20_000);

  test("are the library's, and a change to one learner repeats only its folds", async () => {
    const { workspace, asked } = await opened();
    keepComparing(workspace);
    await final(workspace);
    expect(asked("scoreFold")).toHaveLength(3 * 25);

    await workspace.change({ options: { id3: { multiway: true } } });
    expect(workspace.state.findings.verdict.kind).toBe("untested");
    const { standings, verdict } = await final(workspace);
    expect(asked("scoreFold")).toHaveLength(4 * 25);
    const expected = await compare(await readTable(CSV), { learners: ["cart", "id3"], multiway: true });
    expect(standings.map(({ card }) => card.score)).toEqual(
      [...expected.standings, expected.baseline].map(({ mean }) => mean),
    );
    expect(verdict.headline.stress + verdict.headline.rest).toBe(expected.verdict.text);
  });

  test("never belong to an earlier target, nor recommend a tree while another is growing", async () => {
    const { workspace, asked } = await opened();
    keepComparing(workspace);
    await vi.waitUntil(() => asked("scoreFold").length > 5, { interval: 1 });
    const seen = [];
    workspace.store.subscribe(() => queueMicrotask(() => seen.push(workspace.state)));
    await workspace.change({ target: "soil" });
    await final(workspace);
    const withFindings = seen.filter(({ findings }) => findings);
    expect(withFindings.length).toBeGreaterThan(20);
    for (const { findings, panels } of withFindings) {
      expect(findings.heldOut[0].trial.tree.target.name).toBe("soil");
      if (findings.outcome) expect(panels.map(({ state }) => state)).toEqual(["done", "done"]);
    }
  });
});
