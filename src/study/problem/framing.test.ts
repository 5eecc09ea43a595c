import { describe, expect, test } from "vitest";
import { seededRandom } from "../../core/random.ts";
import { compare, editTree, fit, predict, readTable } from "../../index.ts";
import { previewTable } from "./preview.ts";
import { describeProblem, tableRowsOf } from "./problem.ts";
import { prepareRequest } from "./request.ts";

const csv = (names, rows) => readTable([names, ...rows].join("\n"));
const random = seededRandom(1);
const NAMES = "sale,year,town,area,rooms,price";
const sales = Array.from({ length: 300 }, (_, row) => {
  const [year, area] = [
    2005 + Math.floor(8 * random()),
    row % 50 === 0 ? 0 : 40 + Math.floor(100 * random()),
  ];
  const town = year < 2007 ? "Old" : ["Ash", "Elm", "Oak"][Math.floor(3 * random())];
  const price = Math.round((area + 1) * Math.exp((town === "Elm" ? 6 : 4) + 3 * random() ** 4));
  return [row + 1, year, town, area, 1 + Math.floor(5 * random()), price];
});
const table = await csv(NAMES, sales);
const QUICK = { learners: ["cart", "tao"], reference: false };

/** All that a comparison found, without the trees' descriptions of their columns. */
function findingsOf({ standings, baseline, verdict }) {
  return {
    standings: standings.map(({ tree, ...line }) => ({ ...line, nodes: tree.nodes })),
    baseline,
    verdict,
  };
}

const studyOf = (some, request) => describeProblem(prepareRequest(some, request));
const featuresOf = (request) => studyOf(table, request).features.map(({ name }) => name);

describe("a filter", () => {
  const where = "year >= 2009";
  const recent = sales.filter(([, year]) => year >= 2009);

  test.each(["price", "town"])(
    "gives what a file of those rows does for %s, and still leaves out the row numbers",
    async (target) => {
      const prepared = await compare(await csv(NAMES, recent), { ...QUICK, target, exclude: ["sale"] });
      const filtered = await compare(table, { ...QUICK, target, where });
      expect(findingsOf(filtered)).toEqual(findingsOf(prepared));
      expect(filtered.warnings).toContain(`The filter keeps ${recent.length} of the 300 rows.`);
    },
  );

  test("keeps the rows' own numbers", async () => {
    const prepared = prepareRequest(table, { target: "price", where });
    const numbers = ["train", "test"]
      .flatMap((side) => [...tableRowsOf(prepared, side)])
      .sort((a, b) => a - b);
    expect(numbers).toEqual(recent.map(([sale]) => sale - 1));
    const late = recent.at(-1)[0];
    const derive = { w: `1 - 2 * (sale = ${late})` };
    expect(() => studyOf(table, { target: "price", where, derive, weight: "w" })).toThrow(
      `weight of row ${late},`,
    );
  });

  test("applies to a test file, along with the formulas, and an edit counts the same rows", async () => {
    const options = { ...QUICK, target: "dear", derive: { dear: "price / area > 200" }, where };
    const { standings, warnings } = await compare(table, { ...options, test: table });
    const [{ tree, testScore }] = standings;
    const labelled = recent.filter(([, , , area]) => area > 0);
    const answers = predict(tree, await csv(NAMES, labelled));
    const hits = labelled.filter(([, , , area, , price], row) => answers[row] === String(price / area > 200));
    expect(testScore).toBeCloseTo(hits.length / labelled.length, 12);
    expect(warnings).toContain(`test: The filter keeps ${recent.length} of the 300 rows.`);
    expect((await editTree(tree, table, { recount: true })).nodes).toEqual(tree.nodes);
    await expect(
      compare(table, { ...options, test: await csv("year,town,rooms,price", ["2010,Ash,1,5"]) }),
    ).rejects.toThrow(/^test: There is no column "area"/);
  });

  test("that leaves too few rows says so", () => {
    expect(() => studyOf(table, { where: "year > 2050" })).toThrow(/filter keeps 0 of the 300 rows.*Loosen/);
  });
});

describe("a formula", () => {
  const derive = { per_area: "price / area", per_room: "area / rooms" };

  test("gives what a file with that column does", async () => {
    const wider = await csv(
      `${NAMES},per_room`,
      sales.map((row) => [...row, row[3] / row[4]]),
    );
    const options = { ...QUICK, target: "price", maxDepth: 3 };
    const derived = await compare(table, { ...options, derive: { per_room: derive.per_room } });
    expect(findingsOf(derived)).toEqual(findingsOf(await compare(wider, options)));
  });

  test("does not change which target is guessed", () => {
    expect(studyOf(table, { derive }).problem.target).toBe("price");
  });

  test("that gives the target away is left out, as are a target's inputs, until they are included", () => {
    expect(featuresOf({ derive, target: "price" })).toEqual(["year", "town", "area", "rooms", "per_room"]);
    expect(featuresOf({ derive, target: "per_area" })).toEqual(["year", "town", "rooms"]);
    expect(featuresOf({ derive, target: "per_area", include: ["area"] })).toEqual([
      "year",
      "town",
      "area",
      "rooms",
    ]);
  });

  test("counts its divisions by zero in a note", () => {
    expect(studyOf(table, { derive, target: "rooms" }).warnings.join()).toMatch(
      /"per_area": a division by zero.* in 6 rows/,
    );
  });

  test("is previewed, whatever is wrong with another", () => {
    const { columns, faults, keptRows } = previewTable(table, "", {
      derive: { bad: "nope", ...derive },
      where: "sale <= 2",
    });
    expect(columns.at(-1).cells).toEqual(sales.slice(0, 2).map((row) => String(row[3] / row[4])));
    expect([keptRows, ...faults.formulas.keys()]).toEqual([2, "bad"]);
  });
});

describe("a logged target", () => {
  test.each(["metatree", "cart", "tao"])(
    "%s splits as on the logarithm, and predicts in the target's units",
    async (learner) => {
      const logs = await csv(
        NAMES,
        sales.map((row) => row.with(5, Math.log(row[5]))),
      );
      const onLogs = await fit(logs, { learner, target: "price", maxDepth: 3 });
      const tree = await fit(table, { learner, target: "price", maxDepth: 3, logTarget: true });
      expect(tree.nodes.map(({ split }) => split)).toEqual(onLogs.nodes.map(({ split }) => split));
      expect(predict(tree, table)).toEqual(predict(onLogs, table).map(Math.exp));
    },
  );

  test("is scored in those units, and stays logged through edits", async () => {
    const { standings, reference } = await compare(table, {
      learners: ["cart"],
      target: "price",
      logTarget: true,
      test: table,
    });
    const [{ tree, testScore }] = standings;
    const squares = predict(tree, table).map((value, row) => (value - sales[row][5]) ** 2);
    expect(testScore).toBeCloseTo(Math.sqrt(squares.reduce((a, b) => a + b) / 300), 6);
    expect(reference.testScore).toBeLessThan(testScore);
    const regrown = await editTree(tree, table, { regrow: { learner: "cart" } });
    expect(regrown.nodes).toEqual(tree.nodes);
    const labelled = await editTree(tree, table, { at: [0, 0], label: 1234.5 });
    expect(
      (await editTree(labelled, table, { optimise: true })).nodes.map(({ prediction }) => prediction),
    ).toContain(1234.5);
  });

  test("is offered where the target is positive and very skewed", async () => {
    const cautionsOf = async (options) =>
      (await compare(table, { ...QUICK, ...options })).verdict.cautions.join();
    expect(await cautionsOf({ target: "price" })).toMatch(/"price" is very skewed/);
    expect(await cautionsOf({ target: "price", logTarget: true })).not.toMatch(/skewed/);
    expect(await cautionsOf({ target: "area" })).not.toMatch(/skewed/);
  });

  test.each([
    [{ target: "area" }, /"area" is zero or less in 6 rows, such as row 1,/],
    [{ target: "town" }, /Only an amount/],
    [{ target: "price", learner: "tao", leaves: "linear" }, /Linear leaves cannot fit a logarithm/],
  ])("is refused for %j", async (options, message) => {
    await expect(fit(table, { learner: "cart", logTarget: true, ...options })).rejects.toThrow(message);
  });
});

describe("counts", () => {
  const cells = ["A", "B", "C", "D"]
    .flatMap((ward) => ["day", "night"].flatMap((shift) => ["no", "yes"].map((late) => [ward, shift, late])))
    .map((cell, at) => [
      at + 1,
      ...cell,
      at === 3 ? 0 : 5 + ((at * 7) % 11) + 25 * Number((cell[1] === "night") === (cell[2] === "yes")),
    ]);
  const counted = (name = "Freq", rows = cells) => csv(`rownames,ward,shift,late,${name}`, rows);

  test("behave as the expanded table does, whether they are named or found", async () => {
    const people = cells.flatMap((row) => new Array(row[4]).fill(row.slice(1, 4)));
    const expanded = findingsOf(await compare(await csv("ward,shift,late", people), QUICK));
    expect(findingsOf(await compare(await counted("staff"), { ...QUICK, count: "staff" }))).toEqual(expanded);
    const found = await compare(await counted(), QUICK);
    expect(findingsOf(found)).toEqual(expanded);
    expect(found).toMatchObject({ count: "Freq", target: "late" });
    expect(found.warnings.join()).toContain(
      `table's 16 rows stand for ${people.length} rows. To undo that, include the column.`,
    );
    const { tree } = found.standings[0];
    expect((await editTree(tree, await counted(), { recount: true })).nodes[0].rows).toBe(people.length);
  });

  test.each([
    { include: ["Freq"] },
    { exclude: ["Freq"] },
    { target: "Freq" },
    { weight: "Freq" },
    { derive: { half: "Freq / 2" } },
  ])("are not taken for such under %j", async (request) => {
    expect(studyOf(await counted(), request).count).toBeUndefined();
  });

  test.each([
    ["rows that repeat", [...cells, ...cells]],
    ["a measurement", cells.map((row, at) => row.with(2, at * 1.5))],
    ["fractions", cells.map((row) => row.with(4, row[4] + 0.5))],
  ])("are not found beside %s", async (_, rows) => {
    expect(studyOf(await counted("count", rows), {}).count).toBeUndefined();
  });

  test.each([
    [2.5, /count of row 2, in "Freq", is not whole \(2.5\)/],
    [-1, /row 2, in "Freq", is negative/],
    ["", /row 2, in "Freq", is missing/],
    [1e15, /add up to .* past the limit of 50 million cells/],
  ])("refuse %j", async (count, message) => {
    const faulty = await counted("Freq", cells.with(1, cells[1].with(4, count)));
    expect(() => studyOf(faulty, { count: "Freq" })).toThrow(message);
  });

  test("cannot be the target too", async () => {
    const both = await counted();
    expect(() => studyOf(both, { count: "Freq", target: "Freq" })).toThrow(/both the count and the target/);
  });
});
