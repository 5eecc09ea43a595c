import { expect, test, vi } from "vitest";
import { compare } from "../../index.ts";
import { configurationsFor, prepareRequest } from "../problem/request.ts";
import { tableOf } from "../test-tables.ts";
import { withReference } from "./compare.ts";
import { compareDirectly } from "./direct.ts";
import { forestScore } from "./forest-score.ts";

const learners = ["cart"];
/** No small tree follows a diagonal. `edge` sets how rare "yes" is. */
const diagonal = (edge = 1, rows = 300) =>
  tableOf("a,b,y", rows, (random) => {
    const [a, b] = [random(), random()];
    return [a, b, a + b + 0.2 * random() > edge ? "yes" : "no"];
  });

test("the forest stands beside the learners, and the evidence says how much of its lead the pick keeps", async () => {
  const { reference, standings, baseline, verdict } = await compare(await diagonal(), {
    learners,
    maxDepth: 1,
  });
  const { mean, interval, testScore } = reference;
  expect(Math.min(mean, testScore)).toBeGreaterThan(0.85);
  expect(interval.low < mean && mean < interval.high).toBe(true);
  const kept = Math.round((100 * (standings[0].mean - baseline.mean)) / (mean - baseline.mean));
  expect(verdict.evidence).toContain(
    `A forest scores ${(100 * mean).toFixed(1)}%, and CART keeps ${kept}% of its lead over the baseline.`,
  );
});

test("a forest that is no better says so, and one of a number has the lower error", async () => {
  const step = await tableOf("x,z,y", 200, (random) => {
    const x = random();
    return [x, random(), Number(x > 0.5) + 2 * random()];
  });
  expect((await compare(step, { learners, maxDepth: 1 })).verdict.evidence).toContain("which is no better.");
  const slope = await tableOf("x,y", 200, (random, row) => [row + random(), row + 9 * random()]);
  const { reference, standings } = await compare(slope, { learners });
  expect(reference.mean).toBeLessThan(standings[0].mean / 2);
});

test("it can be skipped, and changes nothing else", async () => {
  const table = await diagonal();
  const [{ reference, verdict, ...rest }, skipped] = await Promise.all(
    [undefined, false].map((reference) => compare(table, { learners, reference })),
  );
  expect(reference).toBeDefined();
  expect(skipped).toEqual({
    ...rest,
    verdict: { ...verdict, evidence: verdict.evidence.split(" A forest")[0] },
  });
});

test.each([
  [{}],
  [{ costs: { yes: 10 } }],
  [{ goal: "ranking" }],
  [{ flagShare: 0.1 }],
  [{ minRecall: 0.8 }],
])("with a rare class and %j it follows the goal, and so beats a stump", async (goal) => {
  const { reference, standings } = await compare(await diagonal(1.6, 600), {
    learners,
    maxDepth: 1,
    ...goal,
  });
  expect((goal.costs ? -1 : 1) * (reference.mean - standings[0].mean)).toBeGreaterThan(0.02);
});

test("it keeps to the groups that are held out", async () => {
  // A patient's rows are alike, and say nothing of another patient.
  const table = await tableOf("patient,x,y", 400, (random, row) => {
    const patient = row >> 3;
    return [`p${patient}`, patient + random() / 2, Math.sin(patient ** 3) > 0 ? "ill" : "well"];
  });
  expect((await compare(table, { learners, testGroups: "patient" })).reference.mean).toBeLessThan(0.65);
});

test("it starts only after the verdict, which its failure leaves standing", async () => {
  const prepared = prepareRequest(await diagonal(), {});
  const onVerdict = vi.fn();
  await compareDirectly(prepared, configurationsFor({ learners }, prepared), {}, { onVerdict });
  const [[{ findings: before }]] = onVerdict.mock.calls;
  expect([before.verdict.pick, before.reference]).toEqual(["cart", undefined]);

  const study = { metric: "accuracy", problem: {}, classes: [], leaks: [], guards: [] };
  const candidates = [{ options: {}, tree: before.standings[0].trial.tree }];
  const run = () => Promise.reject(new Error("No memory."));
  expect((await withReference(run, { study, candidates }, before)).verdict).toMatchObject({
    pick: "cart",
    evidence: expect.stringMatching(/The forest failed. No memory.$/),
  });
});

test("a large table is sampled", async () => {
  const table = await tableOf("x,y", 40_000, (random, row) => [(row % 2) + random(), row % 2 ? "a" : "b"]);
  const prepared = prepareRequest(table, { testShare: 0.8 });
  expect(await forestScore(prepared, 0, {})).toEqual({ score: expect.closeTo(1, 2), sampledRows: 5000 });
});
