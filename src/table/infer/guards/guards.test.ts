import { describe, expect, test } from "vitest";
import { gaussian, randomIndex, seededRandom, shuffle } from "../../../core/random.ts";
import { holdOut, makeFolds, splitData } from "../../folds.ts";
import { readTable } from "../../readers/read.ts";
import { stratifiedSample } from "../../sample.ts";
import { toDataset } from "../../training.ts";

const random = seededRandom(1);
const below = (bound) => randomIndex(random, bound);
const coin = (chance = 0.5) => (random() < chance ? "yes" : "no");
const noise = () => ({ a: random().toFixed(3), b: gaussian(random).toFixed(2) });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const shuffled = (rows) => shuffle([...rows], random);

async function guarded(rows, options = {}) {
  const table = await readTable([Object.keys(rows[0]), ...rows.map(Object.values)].join("\n"));
  const training = toDataset(table, { target: "y", ...options });
  const features = training.data.features.map(({ schema }) => schema.name);
  const acts = training.guards.map(({ kind, column }) => [kind, column ?? []].flat().join(" "));
  return { ...training, features, acts };
}

/** No key is on both sides of the hold-out or of a fold. */
function expectWhole(data, keys) {
  const partitions = [holdOut(data, { testShare: 0.3, seed: 0 }), ...makeFolds(data, { count: 5, seed: 0 })];
  for (const { train, test } of partitions) {
    const trained = new Set(Array.from(train, (row) => keys[row]));
    expect(Math.min(train.length, test.length)).toBeGreaterThan(0);
    expect([...test].filter((row) => trained.has(keys[row]))).toEqual([]);
  }
}

/** Several rows for each of some patients, whose outcome is mostly their own. */
function visits({ name = "patient_id", id = (n) => `P${n}`, ids = 40, each = () => 6, y } = {}) {
  return times(ids, (n) => {
    const [key, own, level] = [id(n), coin(), gaussian(random)];
    return times(each(), () => ({ [name]: key, ...noise(), y: y?.({ own, level, n }) ?? own }));
  }).flat();
}
const varying = ({ own }) => (random() < 0.15 ? coin() : own);

describe("an id with several rows each", () => {
  test.each([
    ["of text", {}],
    ["of numbers", { id: (n) => 1001 + n }],
    ["of numbers, given out class by class", { id: (n) => n, y: ({ n }) => (n < 20 ? "no" : "yes") }],
    ["of scattered numbers, under any name", { name: "ref", id: () => 100_000 + below(900_000) }],
    [
      "of words, under any name",
      { name: "who", id: (n) => n.toString(7).replace(/\d/g, (d) => "bdfgklm"[d]), each: () => 2 + below(9) },
    ],
    ["whose label varies a little", { name: "ref", y: varying }],
    ["for a number", { name: "ref", y: ({ level }) => (level + gaussian(random) / 3).toFixed(3) }],
    ["of a few machines with many rows", { name: "machine", ids: 14, each: () => 80 }],
    ["that repeats so little that it is text", { ids: 200, each: () => 1 + below(2) }],
  ])("%s is the group and no feature, in any order", async (_, shape) => {
    const rows = visits(shape);
    const [name] = Object.keys(rows[0]);
    for (const order of [rows, shuffled(rows)]) {
      const { data, acts, features } = await guarded(order);
      expect([acts, features]).toEqual([[`group ${name}`], ["a", "b"]]);
      expectWhole(
        data,
        order.map((row) => row[name]),
      );
    }
  });

  test("is still the group when it is excluded, and a plain feature when it is included", async () => {
    expect((await guarded(visits(), { exclude: ["patient_id"] })).data.splitBy.column).toBe("patient_id");
    const { data, acts, features } = await guarded(visits(), { include: ["Patient_ID"] });
    expect([data.splitBy, acts, features]).toEqual([undefined, [], ["patient_id", "a", "b"]]);
  });

  test.each(["time", "group"])("leaves the user's own split by %s as it is", async (kind) => {
    const rows = visits().map((row, at) => ({ site: at % 6, ...row }));
    const { data, features } = await guarded(rows, { splitBy: { kind, column: "site" } });
    expect(data.splitBy).toEqual({
      kind,
      column: "site",
      values: Float64Array.from(rows, ({ site }) => site),
    });
    expect(features).not.toContain("patient_id");
  });

  test("keeps a rare class on both sides", async () => {
    const { data } = await guarded(visits({ y: ({ n }) => (n % 10 === 0 ? "yes" : "no") }));
    for (let seed = 0; seed < 20; seed++) {
      const { train, test } = splitData(data, holdOut(data, { testShare: 0.3, seed }));
      expect([train, test].map(({ target }) => new Set(target.labels).size)).toEqual([2, 2]);
      expect(test.rows).toBe(72);
    }
  });

  test("of two, one within the other, the outer is the group", async () => {
    const rows = visits().map((row, at) => ({ sample_id: `S${at >> 1}`, ...row }));
    expect((await guarded(rows)).data.splitBy.column).toBe("patient_id");
  });
});

describe("copies", () => {
  const originals = (count, chance) => times(count, () => ({ ...noise(), y: coin(chance) }));
  const precise = (count) => originals(count).map((row) => ({ ...row, c: random() }));
  const copied = (rows, copies = () => 4) => rows.flatMap((row) => times(copies(row), () => row));
  const keysOf = (rows) => rows.map(({ a, b, c, y }) => [a, b, c, y].join());
  const bootstrap = (rows) => rows.map(() => rows[below(rows.length)]);
  const numbered = (rows, name, number) => rows.map((row, at) => ({ [name]: number(at), ...row }));
  const inWholeNumbers = times(100, () => ({ a: below(12), b: below(12), c: below(12), y: coin() }));

  test.each([
    ["of every row", shuffled(copied(originals(60)))],
    ["from sampling with replacement", bootstrap(originals(300))],
    ["of the rare class only", copied(originals(400, 0.03), ({ y }) => (y === "yes" ? 30 : 1))],
    ["in two coarse columns", copied(times(150, () => ({ a: below(50), b: below(20), y: coin() })))],
    [
      "in a table with chance twins too",
      copied(
        times(300, () => ({ a: below(9), b: below(9), c: below(9), y: coin() })),
        () => 2,
      ),
    ],
    ["in small whole numbers", copied(inWholeNumbers)],
    ["with missing cells", copied(originals(60).map((row, at) => ({ ...row, b: at % 3 ? row.b : "" })))],
    ["for a number", copied(times(60, () => ({ ...noise(), y: random() })))],
    ["that differ in an id", numbered(copied(originals(60)), "id", (at) => `R${at}`)],
    [
      "that differ in a number with gaps",
      numbered(shuffled(copied(originals(60))), "ref", (at) => at + (at >> 3)),
    ],
    ["that are few in a large table", [...precise(9000), ...copied(precise(300), () => 2)]],
  ])("%s stay on one side", async (_, rows) => {
    const { data, acts } = await guarded(rows);
    expect(acts).toEqual(["copies"]);
    expectWhole(data, keysOf(rows));
  });

  test("stay on one side in the folds of a sample of the training rows, whatever they weigh", async () => {
    const rows = numbered(copied(originals(100)), "w", () => 1 + random());
    const { data } = await guarded(rows, { weight: "w" });
    const sample = stratifiedSample(
      splitData(data, holdOut(data, { testShare: 0.3, seed: 0 })).train,
      200,
      0,
    );
    const [a, b] = sample.features;
    expectWhole(
      sample,
      Array.from(a.values, (value, row) => `${value} ${b.values[row]}`),
    );
  });

  test.each([
    ["time", (at) => at],
    ["group", (at) => at >> 1],
  ])("stay on one side of the user's own split by %s", async (kind, number) => {
    const first = originals(200);
    const rows = numbered([...first, ...first.slice(1, 40)], "id", number);
    const { data } = await guarded(rows, { splitBy: { kind, column: "id" }, exclude: ["id"] });
    expectWhole(data, keysOf(rows));
    expectWhole(
      data,
      rows.map(({ id }) => id),
    );
  });

  test("lose an id that was copied with them", async () => {
    const rows = copied(numbered(originals(60), "customer_id", () => below(1e6)));
    const { data, features } = await guarded(rows);
    expect(features).toEqual(["a", "b"]);
    expectWhole(data, keysOf(rows));
  });

  test("are counted, and split like other rows on request", async () => {
    const rows = copied(originals(60));
    expect((await guarded(rows)).warnings).toEqual([
      expect.stringMatching(/^180 of the 240 rows are copies/),
    ]);
    const { data, acts } = await guarded(rows, { copies: "apart" });
    expect([data.splitBy, acts]).toEqual([undefined, []]);
  });

  test("do not include a stock row of zeros", async () => {
    const rows = [...copied(originals(60), () => 2), ...times(100, () => ({ a: 0, b: 0, y: "no" }))];
    expect(new Set((await guarded(rows)).data.splitBy.values).size).toBe(160);
  });
});

describe("a running number, in a file entered class by class", () => {
  function entered(name, gap, classOf = (at) => (at < 45 ? "benign" : "malignant")) {
    let number = 0;
    return times(90, (at) => {
      number += 1 + gap(at);
      return { [name]: number, ...noise(), y: classOf(at) };
    });
  }
  const few = () => Number(random() < 0.1);

  test.each([
    ["with a few gaps", entered("Sample", few)],
    ["with many gaps, under any name", entered("n", () => below(4))],
    ["with a new thousand for each class", entered("ref", (at) => (at === 45 ? 1000 : 0))],
    ["shuffled afterwards", shuffled(entered("accession", few))],
    ["in batches", entered("ref", few, (at) => "abc"[Math.floor(at / 15) % 3])],
    ["with a stray row", entered("ref", few, (at) => (at < 45 && at !== 9 ? "no" : "yes"))],
  ])("%s is left out until it is included", async (_, rows) => {
    const [name] = Object.keys(rows[0]);
    expect(await guarded(rows)).toMatchObject({ acts: [`counter ${name}`], features: ["a", "b"], leaks: [] });
    expect(await guarded(rows, { include: [name] })).toMatchObject({ acts: [], leaks: [name] });
  });

  test("is left out of a file that was oversampled afterwards", async () => {
    const rows = entered("Sample", few);
    expect((await guarded([...rows, ...rows.slice(45)])).acts).toEqual(["counter Sample", "copies"]);
  });
});

describe("a leak", () => {
  const withColumn = (cell, draw = coin, name = "suspect") =>
    times(400, (at) => {
      const y = draw();
      return { [name]: cell(y, at), ...noise(), y };
    });
  const price = () => Math.round(200_000 * Math.exp(gaussian(random) / 2));
  const stage = () => ["open", "won", "lost"][below(3)];

  test.each([
    ["in other words", withColumn((y) => (y === "yes" ? "closed" : "open"))],
    [
      "as a code, with a slip and some blanks",
      withColumn((y, at) => (at % 10 === 5 ? "" : Number((y === "yes") !== (at === 7)))),
    ],
    ["as a code for three classes", withColumn((y) => y.charCodeAt(0), stage)],
    ["in another currency", withColumn((y) => Math.round(y * 0.92), price)],
    ["in thousands", withColumn((y) => Math.round(y / 1000), price)],
    ["as a logarithm", withColumn((y) => -Math.log(y).toFixed(4), price)],
    ["filled in for one outcome", withColumn((y) => (y === "yes" ? random() : ""))],
    [
      "filled in for half of a rare outcome",
      withColumn(
        (y) => (y === "yes" && random() < 0.5 ? stage() : ""),
        () => coin(0.1),
      ),
    ],
    ["filled in for all outcomes but one", withColumn((y) => (y === "open" ? "" : random()), stage)],
    ["that is 0 for one outcome", withColumn((y) => (y === "yes" ? 1 + below(500) : 0))],
    ['that is "none" for one outcome', withColumn((y) => (y === "yes" ? stage() : "none"))],
  ])("%s is left out until it is included", async (_, rows) => {
    const { acts, features, warnings } = await guarded(rows);
    expect([acts, features]).toEqual([["leak suspect"], ["a", "b"]]);
    expect(warnings.join()).toMatch(/"suspect" .* left out\. To undo that, include the column\./);
    expect(await guarded(rows, { include: ["suspect"] })).toMatchObject({ acts: [], leaks: ["suspect"] });
  });

  test("that may be a simple rule stays, unless it is named after the target", async () => {
    const rows = withColumn((y) => y + below(2)).map(({ y, ...row }) => ({ ...row, churned: y }));
    expect(await guarded(rows, { target: "churned" })).toMatchObject({ acts: [], leaks: ["suspect"] });
    const named = rows.map(({ suspect, ...row }) => ({ churn_status: suspect, ...row }));
    expect((await guarded(named, { target: "churned" })).acts).toEqual(["leak churn_status"]);
  });

  test("stays if it is all there is, and says so", async () => {
    const { features, guards, leaks } = await guarded(withColumn(String), { exclude: ["a", "b"] });
    expect([features, leaks]).toEqual([["suspect"], ["suspect"]]);
    expect(guards[0].text).toContain("no other column is left");
  });
});

describe("no guard acts on", () => {
  const table = (rows, make) => times(rows, (at) => ({ ...make(at), ...noise() }));
  const byValue = (rows, name, draw, outcome) =>
    table(rows, (at) => {
      const value = draw(at);
      return { [name]: value, y: outcome(value, at) };
    });
  const sortedBy = (name, rows) => rows.toSorted((one, other) => one[name] - other[name]);
  const over = (cut) => (value) => (value > cut ? "yes" : "no");
  const oneHot = (name, value, count) =>
    Object.fromEntries(times(count, (at) => [name + at, Number(at === value)]));
  const passenger = () => ({ deck: below(4), sex: below(2), child: Number(random() < 0.05) });

  test.each([
    [
      "a store's id with six values",
      byValue(
        600,
        "store_id",
        () => below(6),
        (store) => coin(0.05 + 0.9 * (store % 2)),
      ),
    ],
    [
      "forty stores with sales of their own",
      byValue(
        4000,
        "store_id",
        () => below(40),
        (store) => ((store * 7) % 13) + random(),
      ),
    ],
    [
      "fifty towns that matter",
      byValue(
        1000,
        "town",
        () =>
          below(50)
            .toString(5)
            .replace(/\d/g, (d) => "bdfgk"[d]),
        (town) => coin(town.length % 2 || town[0] > "d" ? 0.8 : 0.2),
      ),
    ],
    [
      "one telling label among many",
      byValue(
        600,
        "fault",
        () => `F${below(30)}`,
        (fault) => (fault === "F7" ? "yes" : "no"),
      ),
    ],
    [
      "2,201 people in a few patterns",
      times(2201, passenger).map((row) => ({ ...row, y: coin(row.sex ? 0.2 : 0.7) })),
    ],
    [
      "a rule over one-hot columns",
      times(2201, () => below(24)).map((n) => ({
        ...oneHot("p", n % 4, 4),
        ...oneHot("q", n >> 2, 6),
        y: n % 5 > 1,
      })),
    ],
    ["a survey with chance twins", times(3000, () => ({ ...times(6, () => below(5)), y: coin() }))],
    [
      "a strong predictor",
      byValue(
        1000,
        "test",
        () => coin(),
        (test) => (random() < 0.06 ? coin() : test),
      ),
    ],
    [
      "a strong predictor of a number",
      byValue(
        300,
        "area",
        () => 100 * random(),
        (area) => area + gaussian(random),
      ),
    ],
    [
      "chance repeats in the only column",
      times(300, () => below(1000)).map((age) => ({ age, y: coin(age / 1000) })),
    ],
    [
      "chance repeats in two columns",
      times(1000, () => ({ a: below(60), b: below(60) })).map((row) => ({ ...row, y: row.a + row.b > 60 })),
    ],
    [
      "a column that the file is sorted by",
      byValue(
        2000,
        "arm",
        (at) => at >> 10,
        () => 18.5 + below(60),
      ),
    ],
    ["a plain threshold", byValue(300, "x", random, over(0.5))],
    ["a threshold in a few whole numbers", byValue(300, "x", () => below(6), over(2))],
    [
      "a threshold in a sorted file",
      sortedBy(
        "glu",
        byValue(200, "glu", () => 60 + below(140), over(125)),
      ),
    ],
    ["a threshold with replicates", byValue(240, "ph", (at) => at >> 3, over(14))],
    ["a change on one day", byValue(200, "day", (at) => at + 2 * Math.floor(at / 5), over(140))],
    [
      "a drift along a running number",
      byValue(
        300,
        "ref",
        (at) => at + (at >> 3),
        (_, at) => coin(at / 300),
      ),
    ],
    [
      "steady growth",
      byValue(
        80,
        "year",
        (at) => 1900 + at + (at >> 3),
        (year) => 1.02 ** (year - 1900),
      ),
    ],
    ["a curve on a grid", shuffled(byValue(80, "x", (at) => at / 10, Math.exp))],
    [
      "a column that is often blank for one class",
      byValue(400, "y", () => coin(), String).map((row) => ({
        ...row,
        b: row.y === "yes" && random() < 0.6 ? "" : row.b,
      })),
    ],
  ])("%s", async (_, rows) => {
    const { data, acts } = await guarded(rows);
    expect([acts, data.splitBy]).toEqual([[], undefined]);
  });
});
