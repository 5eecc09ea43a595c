import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { nextTask } from "../../core/pacer.ts";
import { compare as compareWithForest, InputError, readTable } from "../../index.ts";
import { describeProblem } from "../problem/problem.ts";
import { configurationsFor, prepareRequest } from "../problem/request.ts";
import { tableOf } from "../test-tables.ts";
import { compare as compareWith, findingsOf, scoringOf } from "./compare.ts";
import { candidateOf } from "./comparison.ts";
import { crossValidate } from "./cross-validation.ts";
import { directExecutor } from "./jobs.ts";
import { runTrial } from "./trial.ts";

const stepped = (right, rows = 400, seed = 0) =>
  tableOf(
    "x,noise,y",
    rows,
    (random) => {
      const x = random();
      return [x, random(), x > 0.5 === random() < right ? "high" : "low"];
    },
    seed,
  );

const learners = ["cart", "c45"];
const compare = (table, options) => compareWithForest(table, { reference: false, ...options });

test("the standings are best first, each with its tree, and the baseline apart", async () => {
  const { metric, standings, baseline, verdict, failures } = await compare(await stepped(0.9), { learners });
  expect([metric, failures]).toEqual(["accuracy", []]);
  expect(standings[0].mean).toBeGreaterThanOrEqual(standings[1].mean);
  for (const { learner, mean, interval, leaves, tree, beatsBaseline } of standings) {
    expect(mean).toBeCloseTo(0.9, 1);
    expect(interval.low < mean && mean < interval.high).toBe(true);
    expect([tree.learner, tree.nodes[0].rows, beatsBaseline]).toEqual([learner, 280, true]);
    expect(tree.nodes.filter(({ split }) => !split)).toHaveLength(leaves);
  }
  expect(baseline.mean).toBeCloseTo(0.5, 1);
  expect(verdict).toMatchObject({ kind: "pick", pick: "c45", cautions: [], leaks: [] });
});

test("a search has the page's budget unless it is given one", async () => {
  const budgetWith = async (options) =>
    (await compare(await stepped(0.9, 40), { learners: ["gosdt"], ...options })).standings[0].tree.options
      .budget;
  expect([await budgetWith({}), await budgetWith({ budget: 0 })]).toEqual([200, 0]);
});

test("learners that cannot do the task sit out with a word, unless they were named", async () => {
  const table = await tableOf("x,y", 60, (random) => [random(), 100 * random()]);
  const usual = await compare(table, { lambda: 0.1 });
  expect([usual.metric, usual.standings.length, usual.failures]).toEqual(["rmse", 3, []]);
  expect(usual.warnings).toContain("ID3, C4.5 and GOSDT cannot do regression, and took no part.");
  expect(usual.warnings).toContainEqual(expect.stringContaining('"lambda" had no effect'));
  expect((await compare(table, { learners })).failures).toEqual([
    { learner: "c45", error: expect.stringContaining("regression") },
  ]);
  await expect(compare(table, { learners: ["c45"] })).rejects.toThrow(/No learner gave a tree.*regression/);
});

test.each([
  [{ learners: [] }, "one learner or more"],
  [{ learners: "cart" }, "a list"],
  [{ learners: ["forest"] }, '"forest"'],
  [{ learner: "cart" }, '"learner"'],
  [{ testLatest: "x", testGroups: "noise" }, "not both"],
  [{ minLeaf: 0 }, "minLeaf"],
])("%j is refused", async (options, message) => {
  const error = await compare(await stepped(0.9, 20), options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

describe("against the baseline", () => {
  test("the weather, tested on later days, has a pick however many learners there are", async () => {
    const table = await readTable(readFileSync("node_modules/vega-datasets/data/seattle-weather.csv"));
    const { standings, verdict } = await compare(table, {
      testLatest: "date",
      learners: ["cart", "id3", "c45", "tao", "gosdt"],
    });
    expect(verdict.kind).toBe("pick");
    expect(standings.map(({ beatsBaseline }) => beatsBaseline)).not.toContain(false);
  });

  test("no seed turns a pick into no tree at all: what lies between is called borderline", async () => {
    const seen = new Set();
    for (let draw = 0; draw < 8; draw++) {
      const table = await stepped(0.62, 300, draw);
      const kinds = new Set();
      for (let seed = 0; seed < 5; seed++) kinds.add((await compare(table, { learners, seed })).verdict.kind);
      expect(kinds.has("pick") && kinds.has("none")).toBe(false);
      for (const kind of kinds) seen.add(kind);
    }
    expect([...seen].sort()).toEqual(["borderline", "none", "pick"]);
  });
});

describe("the repeats", () => {
  test("end after two where the verdict is plain, and it says so", async () => {
    const { verdict } = await compare(await stepped(0.9), { learners: ["cart"] });
    expect(verdict.evidence).toContain("Accuracy in 2 × 5-fold cross-validation on 400 rows");
  });

  test("go on where it is in doubt, and then give the verdict of all five", async () => {
    const repeats = new Set();
    for (let draw = 0; draw < 12; draw++) {
      const prepared = prepareRequest(await stepped(0.6, 300, draw), {});
      const [cart] = configurationsFor({ learners: ["cart"], options: {} }, prepared).configurations;
      const candidates = [candidateOf(cart, await runTrial(cart, prepared))];
      const comparison = { study: describeProblem(prepared), candidates };
      const direct = directExecutor(prepared, {});
      const asked = new Set();
      const run = (name, request) => {
        if (name === "scoreFold") asked.add(request.fold);
        return direct(name, request);
      };
      const { plan, total, verdict } = await compareWith(run, comparison);
      expect([total, asked.size, plan.mayStop]).toEqual([5 * plan.repeats, total, undefined]);
      const inFull = findingsOf(
        comparison,
        undefined,
        await crossValidate(direct, scoringOf(direct, comparison), {}),
      );
      expect([inFull.total, inFull.verdict.kind]).toEqual([25, verdict.kind]);
      repeats.add(plan.repeats);
    }
    expect([Math.min(...repeats), Math.max(...repeats)]).toEqual([2, 5]);
  });
});

describe("a leak", async () => {
  const table = await tableOf("age,chapter,death", 300, (random) => {
    const age = random();
    const isDead = age + random() / 2 > 0.85;
    return [age, isDead ? (random() < 0.5 ? "heart" : "lung") : "", isDead ? "yes" : "no"];
  });

  test("is left out and named, until the user decides", async () => {
    const { verdict, standings } = await compare(table, { learners });
    expect(verdict).toMatchObject({ kind: "pick", leaks: ["chapter"] });
    expect(standings[0].mean).toBeLessThan(0.95);
    expect((await compare(table, { learners, exclude: ["chapter"] })).verdict.leaks).toEqual([]);
  });

  test("takes the verdict's place if there is nothing else to learn from", async () => {
    expect((await compare(table, { learners, exclude: ["age"] })).verdict).toMatchObject({
      kind: "leak",
      pick: null,
      text: '"chapter" gives away "death", so these scores cannot be trusted.',
      leaks: ["chapter"],
    });
  });

  test("becomes a caution once the user vouches for it", async () => {
    expect((await compare(table, { learners, include: ["Chapter"] })).verdict).toMatchObject({
      kind: "pick",
      cautions: ['These scores hold only if "chapter" is known before the outcome.'],
    });
  });
});

describe("a caution says", () => {
  const cautionsOn = async (table, options) =>
    (await compare(await table, { learners: ["c45"], ...options })).verdict.cautions;

  test("that the pick does no better on the held-out rows", async () => {
    // The rule holds for the first 85% of the days, and then turns round.
    const table = tableOf("day,x,y", 600, (random, day) => {
      const x = random();
      return [day + 0.5, x, (x > 0.5 === random() < 0.95) === day < 540 ? "high" : "low"];
    });
    expect(await cautionsOn(table, { testLatest: "day", exclude: ["day"], testShare: 0.1 })).toEqual([
      expect.stringMatching(
        /^On the 60 held-out rows, the C4.5 tree does no better than the baseline: \d\.\d% against/,
      ),
    ]);
  });

  test("that the pick has leaves of very few rows", async () => {
    expect(await cautionsOn(stepped(0.9), { learners: ["cart"], maxDepth: "none" })).toEqual([
      expect.stringMatching(/^The CART tree has \d+ leaves of under 5 training rows/),
    ]);
  });

  test("that a class is rare, but not of many even classes", async () => {
    const rare = tableOf("x,y", 200, (random, row) => [random(), row % 20 === 0 ? "bad" : "good"]);
    expect(await cautionsOn(rare, { goal: "accuracy" })).toEqual([
      expect.stringContaining('Only 5.0% of the rows are "bad"'),
    ]);
    const even = tableOf("x,y", 200, (random, row) => [random(), `class ${row % 20}`]);
    expect(await cautionsOn(even)).toEqual([expect.stringContaining("fewer than the 20 classes")]);
  });
});

describe("with the jobs run elsewhere", async () => {
  const prepared = prepareRequest(await stepped(0.9), {});
  const { configurations } = configurationsFor({ learners, options: {} }, prepared);
  const candidates = await Promise.all(
    configurations.map(async (each) => candidateOf(each, await runTrial(each, prepared))),
  );
  const comparison = { study: describeProblem(prepared), candidates };
  const direct = directExecutor(prepared, {});

  test("nothing is tested before the last fold", async () => {
    const steps = [];
    const last = await compareWith(direct, comparison, { onChange: (findings) => steps.push(findings) });
    expect(new Set(steps.map(({ done }) => done)).size).toBe(11);
    for (const { done, verdict } of steps) expect(verdict.kind).toBe(done < 10 ? "untested" : "pick");
    expect(last).toEqual(steps.at(-1));
  });

  test("the order in which the jobs end changes nothing", async () => {
    const ended = [];
    const backwards = async (name, request) => {
      const answer = await direct(name, request);
      for (let wait = request?.fold ?? 25; wait < 25; wait++) await nextTask();
      ended.push(request?.fold);
      return answer;
    };
    expect(await compareWith(backwards, comparison)).toEqual(await compareWith(direct, comparison));
    expect(ended.indexOf(9)).toBeLessThan(ended.indexOf(0));
  });

  test("a learner that fails on a fold drops out, and the verdict says so", async () => {
    const run = (name, request) =>
      request?.learner?.id === "c45" && request.fold === 3
        ? Promise.reject(new Error("No memory."))
        : direct(name, request);
    const { verdict, failures } = await compareWith(run, comparison);
    expect(failures).toMatchObject([{ learner: "c45", error: "No memory." }]);
    expect(verdict).toMatchObject({
      pick: "cart",
      evidence: expect.stringContaining("C4.5 failed on a fold"),
    });
  });

  test("a score that arrives after an abort does not count", async () => {
    const stop = new AbortController();
    const run = (name, request) => {
      if (request?.fold === 9) stop.abort(new Error("Enough."));
      return direct(name, request);
    };
    await expect(compareWith(run, comparison, { signal: stop.signal })).rejects.toThrow("Enough.");
  });
});
