import { setMaxListeners } from "node:events";
import { describe, expect, test, vi } from "vitest";
import { InputError } from "../core/input-error.ts";
import { nextTask } from "../core/pacer.ts";
import { compare, fit, readTable } from "../index.ts";
import { testWorkers } from "../runtime/workers/test-jobs.ts";
import { targetChange } from "../study/problem/changes.ts";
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
const file = (name, csv = CSV) => [name, { name, blob: csv }];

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
  const workspace = new Workspace(testWorkers(gate, closed));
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
  await rig.workspace.open(...file("plants.csv"));
  await rig.workspace.settled();
  return rig;
}

describe("opening a table", () => {
  test("of two files the later wins, even if it is read first, and the other is closed", async () => {
    const { workspace, hold, asked, closed } = setUp();
    hold("read");
    const slow = workspace.open(...file("slow.csv"));
    await settle();
    const quick = workspace.open(...file("quick.csv"));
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
    await expect(workspace.open(...file("oaks.csv", "size,kind\n1,oak\n1,oak"))).rejects.toThrow(InputError);
    expect(workspace.state).toEqual(before);
    expect(closed).toEqual(["oaks.csv"]);
  });

  test("a setting that changes while the file is being checked is not lost", async () => {
    const { workspace, hold, asked } = setUp();
    hold("describeProblem");
    const opening = workspace.open(...file("plants.csv"));
    await vi.waitUntil(() => asked("describeProblem")[0]);
    await workspace.change({ testShare: 0.5 });
    asked("describeProblem")[0].finish();
    (await vi.waitUntil(() => asked("describeProblem")[1])).finish();
    await opening;
    expect(workspace.state.study.testRows).toBe(30);
  });

  const rareRows = rows.map(([height, soil], row) => [row % 10 ? "no" : "yes", height, soil]);
  const rare = file("rare.csv", `fraud,x,soil\n${rareRows.join("\n")}`);

  test("a file starts on its likeliest target, balanced if a class is rare, and its settings then say so", async () => {
    const { workspace } = setUp();
    const settingsOn = async (opening) => (await workspace.open(...opening)) && workspace.state.settings;
    expect(await settingsOn(rare)).toMatchObject({ target: "fraud", costs: "balanced", goal: undefined });
    expect(await settingsOn(file("plants.csv"))).toMatchObject({ target: "kind", costs: undefined });
    const withSlip = file("slip.csv", `${CSV}\n3,clay,north,unknown`);
    expect(await settingsOn(withSlip)).toMatchObject({ costs: undefined, goal: undefined });
  });

  test("a change of target gives the goal of opening the file with it, and a change back the one that was chosen", async () => {
    const { workspace } = setUp();
    const metricFor = async (target) => {
      await workspace.change(targetChange(workspace.state.settings, target));
      return workspace.state.study.metric;
    };
    await workspace.open(...rare, { target: "soil" });
    expect(await metricFor("fraud")).toBe("balancedAccuracy");
    await workspace.change({ goal: "accuracy", costs: undefined });
    expect([await metricFor("x"), await metricFor("fraud")]).toEqual(["rmse", "accuracy"]);
  });

  test("an earlier visit's results are used only where they still answer the settings", async () => {
    const { panels } = (await opened()).workspace.state;
    const results = panels.map(({ configuration, fitted, fittedFor }) => ({
      learner: configuration.learner.id,
      fitted,
      fittedFor,
    }));
    const { workspace, asked } = setUp({ options: { id3: { minLeaf: 3 } } });
    const signal = workspace.expect("plants.csv");
    await workspace.read(...file("plants.csv"), signal, (table) =>
      workspace.adopt(table, {}, signal, null, results),
    );
    expect(asked("fit").map(({ request }) => request.learner.id)).toEqual(["id3"]);

    await workspace.open(...file("other.csv"));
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
    expect(asked("describeProblem").map(({ problem }) => problem.target)).toEqual([
      undefined,
      "site",
      "soil",
    ]);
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
    await workspace.open(...file("plants.csv"));
    await settle();
    expect(asked("fit").map(({ request }) => request.learner.id)).toEqual(["cart"]);
    asked("fit")[0].finish();
    expect((await vi.waitUntil(() => asked("fit")[1])).request.learner.id).toBe("metatree");
  });

  test("a stopped search hands over its tree, which then answers no request", async () => {
    const { workspace, hold, asked, states } = setUp();
    hold("fit");
    await workspace.open(...file("plants.csv"));
    workspace.fits.stop();
    asked("fit")[0].finish();
    asked("fit")[1].fail(new Error("Aborted."));
    await settle();
    expect(workspace.state.panels).toMatchObject([
      { state: "done", fittedFor: undefined },
      { state: "error", error: "Stopped." },
    ]);
    workspace.fits.retry(workspace.state.panels[0].id);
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
    asked("fit")[2].onProgress(0.5);
    expect(workspace.state.panels[1].progress).toBe(0.5);
    expect(workspace.state.comparison).toBe(comparison);
  });
});

describe("the findings", () => {
  setMaxListeners(0); // Dozens of folds wait on one signal, which only Node takes for a leak.
  const final = (workspace) =>
    vi.waitUntil(() => workspace.state.findings?.outcome && workspace.state.findings, 20_000);

  test("are the library's, and a change to one learner repeats only its folds", async () => {
    const { workspace, asked } = await opened();
    keepComparing(workspace);
    await final(workspace);
    expect(asked("scoreFold")).toHaveLength(3 * 10);

    await workspace.change({ options: { id3: { multiway: true } } });
    expect(workspace.state.findings.verdict.kind).toBe("untested");
    const { standings, verdict } = await final(workspace);
    expect(asked("scoreFold")).toHaveLength(4 * 10);
    const expected = await compare(await readTable(CSV), { learners: ["cart", "id3"], multiway: true });
    expect(standings.map(({ card }) => card.score)).toEqual(
      [...expected.standings, expected.baseline].map(({ mean }) => mean),
    );
    expect(verdict.headline.stress + verdict.headline.rest).toBe(expected.verdict.text);
  });

  test("get a head start on the other learners' folds while the model loads, and show none of it", async () => {
    const { workspace, hold, asked } = await opened();
    hold("fit");
    await workspace.change({ learners: ["metatree", "cart", "id3"] });
    keepComparing(workspace);
    await settle();
    expect(asked("scoreFold")).toEqual([]);

    workspace.store.setState({ modelStatus: { phase: "downloading", loaded: 0 } });
    await vi.waitUntil(() => asked("scoreFold").length >= 3 * 10);
    await settle();
    expect(workspace.state.findings).toMatchObject({ done: 0, verdict: { kind: "untested" } });

    workspace.store.setState({ modelStatus: { phase: "ready" } });
    asked("fit").at(-1).finish();
    const { total } = await final(workspace);
    expect(asked("scoreFold")).toHaveLength(4 * total);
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
    expect(new Set(withFindings.map(({ findings }) => findings.verdict.kind)).size).toBe(2);
    for (const { findings, panels } of withFindings) {
      expect(findings.heldOut[0].trial.tree.target.name).toBe("soil");
      if (findings.outcome) expect(panels.map(({ state }) => state)).toEqual(["done", "done"]);
    }
  });
});

test("picks outlive a refit and a refused file, and only the view outlives the table", async () => {
  const { workspace } = setUp();
  await workspace.open(...file("a.csv"));
  workspace.picks.setState({ view: "trace", row: 3 });
  await workspace.change({ depth: 1 });
  await expect(workspace.open(...file("empty.csv", ""))).rejects.toThrow();
  expect(workspace.picks.getState()).toEqual({ view: "trace", row: 3 });
  await workspace.open(...file("b.csv"));
  expect(workspace.picks.getState()).toEqual({ view: "trace" });
});

test("a file that is not wanted once it has been read leaves the workspace as it was", async () => {
  const { workspace, closed } = await opened();
  const { table, panels } = workspace.state;
  expect(await workspace.read(...file("b.csv"), workspace.expect("b.csv"), async () => {})).toBe(false);
  expect(workspace.state).toMatchObject({ table, panels, reading: null });
  expect(closed).toEqual(["b.csv"]);
});
