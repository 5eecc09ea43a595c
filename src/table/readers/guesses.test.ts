import { describe, expect, test } from "vitest";
import { exportTree, fit, LEARNERS, predict } from "../../index.ts";
import { likelyTarget } from "../infer/likely-target.ts";
import { guessTarget, targetOf } from "../infer/target.ts";
import { gridOf, readColumn } from "../test-tables.ts";
import { readTable } from "./read.ts";

const split = (cells) => cells.split(" | ");
const repeat = (cells, times) => Array.from({ length: times }, () => cells).flat();
const csv = (header, rows, line) =>
  [header, ...Array.from({ length: rows }, (_, row) => line(row).join())].join("\n");
async function column(cells, options = {}, name = "value") {
  const lines = cells.map((cell, row) => `"${cell}",${row}.5`);
  return (await readTable([`${name},other`, ...lines].join("\n"), options)).columns[0];
}

describe("rows", () => {
  const BODY = ["Knee,71,F,2.5", "Spine,55,M,4", "Knee,62,M,3.5", "Spine,48,F,6", "Knee,80,F,2"];
  const rowsOf = async (lines, options?) =>
    (await readTable(["procedure,age,sex,days", ...lines].join("\n"), options)).rows;

  test.each([
    "Total hip replacement,66,,7",
    "Average,60,F,5",
    "Maximum,79,,6",
    "#1015,66,F,7",
    "Sum of parts,3,,1",
    "Hip total,66,,7",
  ])("%s is data, wherever it stands", async (row) => {
    for (const place of [0, 2, 5]) expect(await rowsOf(BODY.toSpliced(place, 0, row))).toBe(6);
  });

  test.each([
    [[...BODY, "Total patients,316,,18"]],
    [[...BODY, "Average,63.2,,3.6", "Maximum,80,,6", "Median,62,,3.5"]],
    [
      [
        ...BODY.slice(0, 2),
        "Ward A total,126,,6.5",
        ...BODY.slice(2),
        "Ward B total,190,,11.5",
        "All total,316,,18",
      ],
    ],
    [["Total patients,316,,18", ...BODY]],
  ])("rows that really sum up the others are dropped, unless every row is asked for: %#", async (lines) => {
    expect(await rowsOf(lines)).toBe(5);
    expect(await rowsOf(lines, { everyRow: true })).toBe(lines.length);
  });
});

describe("labels", () => {
  test.each(["SS | Ss | ss", "Mm | MM", "npk | Npk | nPk | NPK", "AABB | AaBb | aabb", "dnpk | DnPk | dNpK"])(
    "%s stay apart",
    async (text) => {
      expect((await column(repeat(split(text), 5))).levels).toHaveLength(split(text).length);
    },
  );

  test.each([
    [[...repeat(["NY"], 30), "ny", "Ny"]],
    [repeat(["Male", "male", "MALE"], 5)],
    [repeat(["M", "m"], 5)],
  ])("slips are merged, unless the type is set: %#", async (cells) => {
    expect((await column(cells)).levels).toHaveLength(1);
    expect((await column(cells, { types: { value: "category" } })).levels).toHaveLength(new Set(cells).size);
  });

  test.each([
    [repeat([...Array.from({ length: 22 }, (_, n) => `${n + 1}`), "X", "Y"], 6), 24],
    [repeat(["1", "2", "None", "3"], 30), 4],
    [repeat(["2011", "2012", "2014", "NV"], 30), 4],
    [repeat(["NV", "NC", "ND"], 4), 3],
    [repeat(["1", "2", "1,3", "3", "2,3"], 30), 5],
    [repeat(["30-", "40-", "50-"], 4), 3],
    [Array.from({ length: 36 }, (_, n) => `${5 * (n % 18)}-`), 18],
  ])("what only looks like numbers or missing values stays labels: %#", async (cells, levels) => {
    const read = await column(cells);
    expect([read.levels?.length, read.missingAs]).toEqual([levels, []]);
  });

  test("words for missing values can be kept", async () => {
    expect((await column(split("a | N/A | b | ?"), { missingWords: false })).levels).toHaveLength(4);
  });
});

describe("numbers", () => {
  test("a reading beyond a limit is a low or a high one", async () => {
    expect((await readColumn(split("<0.05 | 0.07 | < 0.05 | 1.5 | >10.0 | <0.05"))).cells).toEqual(
      split("0.025 | 0.07 | 0.025 | 1.5 | 10.1 | 0.025"),
    );
  });

  test("None beside a zero is missing, and a comma is a decimal mark where the file says so", async () => {
    expect((await column(repeat(["0", "1", "None"], 4))).type).toBe("number");
    expect(gridOf(await readTable("a;b\n1,3;2,25\n2;4,05"))[1]).toEqual(["1.3", "2.25"]);
    expect((await column(repeat(["1,25", "2,75", "4,5"], 10))).type).toBe("number");
  });
});

test.each([
  ["2021,2022", (row) => [2001 + ((row * 7) % 30), 2040 - row]],
  ["400,410,420", (row) => [380 + row, 440 - row, 400 + ((row * 7) % 50)]],
])("%s are column names, over values just like them", async (names, values) => {
  const table = await readTable(
    csv(`site,${names}`, 40, (row) => [["north", "south"][row % 2], ...values(row)]),
  );
  expect([table.rows, table.columns.map(({ name }) => name).join()]).toEqual([40, `site,${names}`]);
});

test("a survey's second header line is no respondent", async () => {
  const header = "ID,Age?,Own?,,Again?\n,Response,Bike,Car,Response";
  const table = await readTable(
    csv(header, 20, (row) => [
      900 + 3 * row,
      ["18-24", "25-34"][row % 2],
      row % 3 ? "Bike" : "",
      row % 4 ? "" : "Car",
      row % 5 ? "Yes" : "No",
    ]),
  );
  expect([table.rows, table.columns.map(({ name }) => name).join()]).toEqual([20, "ID,Age?,Bike,Car,Again?"]);
});

describe("time", () => {
  test.each([
    ["4:23:31 | 26:00:00", [15811, 93600]],
    ["09:30 | 14:05", [34200, 50700]],
    ["12:15 AM | 1:05 PM", [900, 47100]],
    ["58:10.5 | 7:05", [3490.5, 425]],
  ])("%s are seconds, and print as they were written", async (text, seconds) => {
    expect([...(await column(split(text))).values]).toEqual(seconds);
    expect((await readColumn(split(text))).cells).toEqual(split(text));
  });

  test("a rule on a duration is worded as one", async () => {
    const tree = await fit(await readTable("took,y\n3:10:07,a\n3:29:11,a\n3:31:02,b\n4:01:00,b"), {
      learner: "cart",
    });
    expect(exportTree(tree, "rules")).toContain("took ≤ 3:30:00");
  });

  test("two-digit years of birth are in the past, new data follows the tree, and the century can be set", async () => {
    const dates = ["23/02/41", "17/03/55"];
    const yearOf = ({ values }) => new Date(values[0]).getUTCFullYear();
    const born = await column(dates, {}, "born");
    expect(yearOf(born)).toBe(born.firstYear > 1941 ? 2041 : 1941);
    expect(Math.max(...born.values)).toBeLessThan(Date.now());
    const set = await column(dates, { firstYear: 1800 });
    expect(yearOf(set)).toBe(1841);
    expect(yearOf(await column(dates, { like: { columns: [set], target: set } }))).toBe(1841);
  });

  test("a zone with several meanings gets a message", async () => {
    const { type, warnings } = await readColumn(["2024-03-01 09:00 CST", "2024-03-02 10:00 CST"]);
    expect([type, warnings]).toEqual(["category", expect.stringContaining("CST names several time zones")]);
  });
});

describe("order", () => {
  test.each([
    "Low | Medium | High",
    "Strongly disagree | Disagree | Neither agree nor disagree | Agree | Strongly agree",
    "Very unhappy | Unhappy | Happy",
    "Never | Rarely | Often | Always",
    "Under 10k | 10k-25k | 25-50k | $100,000 or more",
    "<18 | 18-24 | 25 to 64 | 65+",
    "None | 1 | 2 | 3+",
    "(0,5] | (5,10] | (10,20]",
    "A+ | A | A- | B1 | G5",
  ])("%s is plain", async (text) => {
    expect(await column(repeat(split(text).reverse(), 3), {}, "grade")).toMatchObject({
      ordered: true,
      levels: split(text),
    });
  });

  test.each([
    "north | south | middle",
    "Low | High | Other",
    "2-1 | 3-0 | 1-1",
    "1-6 months | 1-2 years | 3-5 years",
    "A | B | C",
  ])("%s is not", async (text) => expect((await column(repeat(split(text), 3))).ordered).toBeUndefined());

  test("any order can be given, and a guess turned off", async () => {
    const cells = repeat(["Low", "High", "Medium"], 3);
    expect((await column(cells, { orders: { value: ["medium", "Low"] } })).levels).toEqual([
      "Medium",
      "Low",
      "High",
    ]);
    expect((await column(cells, { types: { value: "category" } })).ordered).toBeUndefined();
    expect(await column(split("b | a | c"), { types: { value: "ordered" } })).toMatchObject({
      ordered: true,
      levels: [..."abc"],
    });
  });

  // The worst grade's few rows happen to be good.
  const loans = csv("grade,size,bad", 1204, (row) => {
    const grade = row >= 1200 ? 6 : row % 6;
    return ["ABCDEFG"[grade], row % 17, grade > 2 && grade < 6 && row % 5 > 0 ? "yes" : "no"];
  });

  test.each(LEARNERS.map(({ id }) => id))(
    "%s keeps neighbours together, and predicts what it counted",
    async (learner) => {
      const table = await readTable(loans);
      const tree = await fit(table, { learner, maxDepth: 1, effort: 2 });
      const { split: root } = tree.nodes[0];
      if (root.kind === "category") expect(root.groups).toEqual([[..."ABC"], [..."DEFG"]]);
      const flagged = tree.nodes.filter((node) => !node.split && node.prediction === "yes");
      expect(predict(tree, table).filter((label) => label === "yes")).toHaveLength(flagged[0].rows);
    },
  );

  test("its rules name a stretch, and without the order a rare level draws a warning", async () => {
    const grow = async (options?) => fit(await readTable(loans, options), { learner: "cart", maxDepth: 1 });
    expect(exportTree(await grow(), "rules")).toContain("grade is from D to G");
    expect((await grow({ types: { grade: "category" } })).report.warnings).toEqual([
      expect.stringContaining('"G" (4 rows)'),
    ]);
  });
});

describe("the target", () => {
  test.each([
    ["visits", (code) => (code * 7) % 20, "regression"],
    ["y", (code) => code, "regression"],
    ["y", (code) => (code * 7) % 20, "classification"],
    ["class", (code) => code, "classification"],
  ])("0 to 19 called %s: %#", async (name, centre, task) => {
    const table = await readTable(
      csv(`x,${name}`, 400, (row) => [centre(row % 20) + (row % 7) / 3, row % 20]),
    );
    expect(targetOf(table).target.task).toBe(task);
  });

  const tableOf = (header) =>
    readTable(csv(header, 60, (row) => [row % 2 ? "Yes" : "No", (row * 7) % 31, ((row * 11) % 41) + 0.5]));

  test.each([
    ["Attrition,Age,YearsWithManager", "staff.csv", "Attrition", true],
    ["Stroke,Age,Income", "stroke-data.csv", "Stroke", true],
    ["Sold,Rooms,Latitude", "homes.csv", "Sold", false],
    ["Smoker,Age,Income", "survey.csv", "Income", false],
    ["x,y,Height", "points.csv", "Height", false],
    ["Smoker,Income,pweight", "survey.csv", "Income", false],
    ["Smoker,Income,sample_weight", "survey.csv", "Income", false],
    ["Smoker,Income,WGT", "survey.csv", "Income", false],
    ["Smoker,Income,fnlwgt", "survey.csv", "Income", false],
    ["Smoker,Height,Weight", "survey.csv", "Weight", false],
  ])("of %s in %s it is likeliest %s", async (header, file, likeliest, isSure) => {
    expect(likelyTarget(await tableOf(header), file)).toEqual({
      columns: expect.toSatisfy(([first]) => first === likeliest),
      isSure,
    });
  });

  test("the library takes the likeliest, and says that it guessed", async () => {
    const warnings = [];
    const tree = await fit(await tableOf("Attrition,Age,Years"), {
      learner: "cart",
      onWarning: (text) => warnings.push(text),
    });
    expect([tree.target.name, warnings[0]]).toEqual([
      "Attrition",
      expect.stringContaining('guessed to be "Attrition"'),
    ]);
  });

  test("a constant column is never guessed", async () => {
    expect(guessTarget(await readTable("x,kind,batch\n1,a,7\n2,b,7\n3,a,7"))).toBe("kind");
  });
});
