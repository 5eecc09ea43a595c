import { describe, expect, test } from "vitest";
import { gridOf, readColumn, readGrid } from "../../test-tables.ts";
import { readTable } from "../read.ts";

const split = (cells) => cells.split(" | ");
const repeat = (cells, times) => Array.from({ length: times }, () => cells).flat();

describe("numbers", () => {
  test.each([
    [
      "1,234.5 | 12,345,678 | .5 | 5. | +2 | 1e-3 | 2.5E+4",
      "1234.5 | 12345678 | 0.5 | 5 | 2 | 0.001 | 25000",
    ],
    ["1,5 | -0,25 | 1.234,5 | 1.234 | 1,5E-3", "1.5 | -0.25 | 1234.5 | 1234 | 0.0015"],
    ["1 234,5 | 1\u00a0234\u00a0567 | 2\u202f000,25", "1234.5 | 1234567 | 2000.25"],
    ["1'234.5 | 12’345", "1234.5 | 12345"],
    ["1,23,456.5 | 12,34,567", "123456.5 | 1234567"],
    [
      "(1,200.50) | ($3.25) | $(4.00) | 5.5- | −6 | -$7 | $-8 | $ -",
      "-1200.5 | -3.25 | -4 | -5.5 | -6 | -7 | -8 | ",
    ],
    ["12,50 € | 1.200,00 € | -3,00 €", "12.5 | 1200 | -3"],
    ["R$ 5,50 | BRL 7", "5.5 | 7"],
    ["3 zł | 4 PLN", "3 | 4"],
    ["¥300 | 400円", "300 | 400"],
    ["'-5.25 | 3 | '+2 | '19", "-5.25 | 3 | 2 | 19"],
    ["12.5% | 7 % | -0.5%", "12.5 | 7 | -0.5"],
    ["1.5 kg | 2kg | 70.25 kg", "1.5 | 2 | 70.25"],
    ["１２．５ | ٣٫٥ | ४२", "12.5 | 3.5 | 42"],
    ["007.5 | 012.25 | 030", "7.5 | 12.25 | 30"],
    ["1 | Inf | -infinity | ∞", "1 | Infinity | -Infinity | Infinity"],
    ["1 | #DIV/0! | #VALUE! | #NAME? | #WERT! | #### | Err:502", "1 |  |  |  |  |  | "],
    ["1 | None | unknown | . | — | \\N | <NA> | k.A.", "1 |  |  |  |  |  |  | "],
  ])("%s", async (written, read) => {
    expect(await readColumn(split(written))).toMatchObject({ type: "number", cells: split(read) });
  });

  test.each([
    ["1,234 | 5,678", ",", "1234 | 5678"],
    ["1,234 | 5,678", ";", "1.234 | 5.678"],
    ["1.234 | 5.678", ";", "1.234 | 5.678"],
    ["950 | 1.200", ";", "950 | 1200"],
  ])("%s between %s is ambiguous, and the guess is announced", async (written, delimiter, read) => {
    const { cells, warnings } = await readColumn(split(written), { delimiter });
    expect(cells).toEqual(split(read));
    expect(warnings).toContain("decimal mark");
  });

  test("another column, or the user, settles the decimal mark", async () => {
    expect((await readGrid("a\tb\n1.234\t0,5\n2.345\t1,5"))[1]).toEqual(["1234", "0.5"]);
    expect(await readColumn(["1.234", "2.345"], { decimal: "," })).toMatchObject({
      cells: ["1234", "2345"],
      warnings: "",
    });
  });

  test("a slip is read as missing, and is named", async () => {
    const { type, cells, warnings } = await readColumn([...repeat(["1.5", "2.5"], 6), "about 3"]);
    expect([type, cells.at(-1)]).toEqual(["number", ""]);
    expect(warnings).toContain('"about 3" on line 14');
  });

  test.each([
    ["4 | -999 | -2", "4 |  | -2"],
    ["15.5 | -999.0 | 20 | -9999", "15.5 |  | 20 | "],
    ["0 | 5000 | -999.25", "0 | 5000 | "],
    ["18 | 999 | 90 | 998", "18 |  | 90 | "],
    ["4 | -999 | -850", "4 | -999 | -850"],
    ["400 | 999 | 20", "400 | 999 | 20"],
    ["49 | 999 | 199", "49 | 999 | 199"],
    ["$20 | $999 | $35", "20 | 999 | 35"],
    ["0 | 999 | 0", "0 | 999 | 0"],
  ])("a code is missing only where it lies far from the real values: %s", async (written, read) => {
    expect((await readColumn(split(written))).cells).toEqual(split(read));
  });

  test("a code is announced, and can be kept", async () => {
    expect((await readColumn(["4", "-999", "2"])).warnings).toContain("read -999");
    expect((await readColumn(["4", "999", "2"], { name: "Price" })).cells[1]).toBe("999");
    expect((await readColumn(["4", "-999", "2"], { missingWords: false })).cells[1]).toBe("-999");
  });

  const upTo = (last, step = 1) => Array.from({ length: last }, (_, place) => String(1 + step * place));
  const strains = [..."ABCDEFGHIJKLMNOPQRST"].map((letter) => `${letter}thens`);
  test.each([
    ["family", [...upTo(200, 3), "136A"], true],
    ["x", [...upTo(200), "136A"], true],
    ["x", [...upTo(200, 3), "136A", "136A"], true],
    ["x", [...upTo(400, 3), ...strains], true],
    ["x", [...upTo(200, 3), "136A"], false],
    ["x", [...upTo(200), "1O0", "12k", "12k", "see note", "refused"], false],
    ["age", [...upTo(400), ...strains], false],
    ["family", [...upTo(200), "ring back later"], false],
  ])(
    "labels among the whole numbers of %s are kept only among codes (%#)",
    async (name, written, areKept) => {
      const { type, cells } = await readColumn(written, { name });
      expect([type !== "number", cells.at(-1)]).toEqual([areKept, areKept ? written.at(-1) : ""]);
    },
  );

  test("versions are labels, and prices are not", async () => {
    expect((await readColumn(["1.1", "1.10"], { name: "app_version" })).cells).toEqual(["1.1", "1.10"]);
    expect((await readColumn(["1.1", "1.10"], { name: "price" })).cells).toEqual(["1.1", "1.1"]);
  });

  test("mixed decimal marks are announced", async () => {
    expect(await readColumn(["1.5", "2.5", "3,5"])).toMatchObject({
      cells: ["1.5", "2.5", "3.5"],
      warnings: expect.stringContaining("both"),
    });
  });
});

test.each([
  "007 | 07 | 7",
  "9007199254740993 | 9007199254740995",
  "+4915112345678 | +4915112345679",
  "12e3 | 7f21 | 44e1",
  "12e3 | 44e1 | 1200",
  "1.2.10 | 1.10.2 | 2.1.11",
  "192.168.100.200 | 10.0.0.1",
  "1-2 | 3-4 | 5-10",
  "1.5 kg | 2.5 lb",
  "$101 | ¥15000 | $103",
  "5.5 € | 6.5 % | 7.5 €",
  "1 | 2 | 3 | 4 | 5+ | 5+",
  "MAR1 | SEPT2 | DEC1",
  "2011-12 | 2012-13 | 2013-14",
  "FR | NA | ZA",
  "APAC | EMEA | NA",
  "+ | - | ++",
  "None | Mild | Unknown",
  "AA | Aa | aa",
  "T | F | N",
  "Nan | Nat | Ned",
])("%s stay distinct labels", async (written) => {
  expect(await readColumn(split(written))).toMatchObject({ type: "category", cells: split(written) });
});

describe("labels", () => {
  test.each([
    ["Oslo | oslo | OSLO | Oslo | Oslo. | Ｏｓｌｏ", "Oslo | Oslo | Oslo | Oslo | Oslo | Oslo"],
    ["La Paz | La  Paz | La\u00a0Paz | La Paz", "La Paz | La Paz | La Paz | La Paz"],
    ["café | cafe\u0301 | caf\u200bé", "café | café | café"],
    ["Yes | Y | TRUE | 1 | Yes | No | n | 0 | No", "Yes | Yes | Yes | Yes | Yes | No | No | No | No"],
    ["yes | no | NA | N/A | null | ? | -", "yes | no |  |  |  |  | "],
    ["A | B | NA", "A | B | "],
    ['=""007"" | =""012""', "007 | 012"],
  ])("%s", async (written, read) => expect((await readColumn(split(written))).cells).toEqual(split(read)));

  test("are in natural order", async () => {
    const { columns } = await readTable("when,n\nweek 10,1\nWeek 2,2\nautumn,3\nweek 1,4");
    expect(columns[0].levels).toEqual(["autumn", "week 1", "Week 2", "week 10"]);
  });

  test("that never repeat are text", async () => {
    expect((await readColumn(Array.from({ length: 20 }, (_, row) => `K-${row}`))).type).toBe("text");
  });
});

describe("dates", () => {
  test.each([
    ...split(
      "2024-03-25 | 2024/3/25 | 2024.03.25 | 2024. 3. 25. | 25/03/2024 | 3/25/2024 | 25.03.2024 | 25-03-2024 | 3/25/24 | 25.03.24",
    ),
    ...split(
      "25 March 2024 | 25-Mar-24 | 25MAR2024 | March 25th, 2024 | Mar. 25, 2024 | Monday, March 25, 2024 | 2024-Mar-25",
    ),
    ...split(
      "25. März 2024 | 25. Mrz 24 | 25 mars 2024 | 25 de marzo de 2024 | 25 maart 2024 | 25 marca 2024 | 25 марта 2024 г.",
    ),
    ...split("2024年3月25日 | 2024년 3월 25일 | Montag, 25. März 2024"),
  ])("%s is the 25th of March", async (written) => {
    expect(await readColumn([written, written])).toMatchObject({
      type: "date",
      cells: ["2024-03-25", "2024-03-25"],
    });
  });

  test.each([
    ...split(
      "2024-03-25T14:30:00Z | 2024-03-25 14:30 | 2024-03-25T16:30:00+02:00 | 2024-03-25 09:00:00-0530 | 2024-03-25 15:30:00.000+01",
    ),
    ...split(
      "3/25/2024 2:30 PM | 25.03.2024, 14:30 Uhr | 2024-03-25 14:30:00 UTC | 2024-03-25 10:30 EDT | 2024/03/25 3:30:00 PM GMT+1",
    ),
    ...split(
      "Mon, 25 Mar 2024 14:30:00 GMT | Mon Mar 25 14:30:00 2024 | Mon Mar 25 2024 15:30:00 GMT+0100 (Central European Time)",
    ),
  ])("%s is half past two in UTC", async (written) => {
    expect((await readColumn([written, written])).cells[0]).toBe("2024-03-25T14:30:00Z");
  });

  test("months alone, short years and impossible days", async () => {
    expect((await readColumn(["2024-03", "Apr 2024", "05/2024"])).cells).toEqual([
      "2024-03-01",
      "2024-04-01",
      "2024-05-01",
    ]);
    expect(await readColumn(["31/01/69", "31/01/28"])).toMatchObject({
      cells: ["1969-01-31", "2028-01-31"],
      warnings: expect.stringContaining("two-digit"),
    });
    expect((await readColumn([...repeat(["2023-02-28"], 9), "2023-02-29"])).warnings).toContain(
      '"2023-02-29" on line 11',
    );
  });

  test("the order is settled by any row, by another column or by the user, and is otherwise announced", async () => {
    expect(await readColumn(["01/02/2024", "13/02/2024"])).toMatchObject({
      cells: ["2024-02-01", "2024-02-13"],
      warnings: "",
    });
    expect((await readGrid("a,b\n01/02/2024,13/02/2024\n03/04/2024,14/02/2024"))[1][0]).toBe("2024-02-01");
    expect(await readColumn(["01/02/2024"], { dateOrder: "dmy" })).toMatchObject({
      cells: ["2024-02-01"],
      warnings: "",
    });
    expect(await readColumn(["01/02/2024"])).toMatchObject({
      cells: ["2024-01-02"],
      warnings: expect.stringContaining("ambiguous"),
    });
  });

  test("dates in two orders at once are not read", async () => {
    expect(await readColumn(["13/01/2024", "01/13/2024"])).toMatchObject({
      type: "category",
      warnings: expect.stringContaining("one way"),
    });
  });

  test("numbers are dates where the name or the user says so", async () => {
    expect((await readColumn(["20240325", "20231231"], { name: "order_date" })).cells[0]).toBe("2024-03-25");
    expect((await readColumn(["45376", "45377"], { name: "date" })).warnings).toContain("serial");
    const { cells } = await readColumn(["45376", "1711324800", "1711324800000"], {
      types: { value: "date" },
    });
    expect(cells).toEqual(repeat(["2024-03-25"], 3));
  });
});

describe("a type is judged on the whole column, however late the evidence", () => {
  const late = async (usual, last) => {
    const rows = Array.from({ length: 30_000 }, (_, row) => `${usual(row)};${row % 2}`);
    const table = await readTable(["value;flag", ...rows, ...last.map((cell) => `${cell};1`)].join("\n"));
    const cells = gridOf(table).map(([cell]) => cell);
    return [table.columns[0].type, cells[20_001], cells.at(-1)];
  };

  test.each([
    ["a leading zero", (row) => 100 + (row % 50), ["007"], ["category", "100", "007"]],
    ["many words", (row) => `${row % 5}.50`, repeat(["high"], 9000), ["category", "0.50", "high"]],
    ["a fraction", (row) => row, ["0,5"], ["number", "20000", "0.5"]],
    ["a thousands point", (row) => `${1 + (row % 9)}.234`, ["1.234,5"], ["number", "3234", "1234.5"]],
    ["a thousands comma", (row) => `${1 + (row % 9)},234`, ["1,234.5"], ["number", "3234", "1234.5"]],
    [
      "another spelling of dates",
      () => "2024-02-01 10:00:00",
      ["13 May 2024"],
      ["date", "2024-02-01T10:00:00Z", "2024-05-13"],
    ],
    [
      "many words after dates",
      () => "2024-02-01 10:00:00",
      repeat(["soon"], 9000),
      ["category", "2024-02-01 10:00:00", "soon"],
    ],
    ["a thirteenth day", () => "01/02/2024", ["13/02/2024"], ["date", "2024-02-01", "2024-02-13"]],
  ])("%s", async (_, usual, last, expected) => expect(await late(usual, last)).toEqual(expected));
});

test("a type can be set by name, in an object or a Map", async () => {
  expect(await readColumn(["1.0", "1.00"], { types: { value: "category" } })).toMatchObject({
    cells: ["1.0", "1.00"],
  });
  expect(await readColumn(["007", "x"], { types: new Map([["value", "number"]]) })).toMatchObject({
    cells: ["7", ""],
  });
  await expect(readColumn(["1"], { types: { other: "text" } })).rejects.toThrow('no column named "other"');
});

test("far down a column of dollars, a bare or negative amount is read, and euros are noticed", async () => {
  const dollars = Array.from({ length: 30_000 }, (_, row) => `$${row}.25`);
  const { type, cells } = await readColumn([...dollars, "7", "-$5"]);
  expect([type, ...cells.slice(-3)]).toEqual(["number", "29999.25", "7", "-5"]);
  expect((await readColumn([...dollars, "€3"])).warnings).toContain("different units");
});
