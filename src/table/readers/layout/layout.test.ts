import { describe, expect, test } from "vitest";
import { gridOf, readGrid } from "../../test-tables.ts";
import { readTable } from "../read.ts";

const NAMES = ["site", "depth", "flow", "state"];
const ROWS = Array.from({ length: 12 }, (_, row) => [
  ["weir", "ford", "lock"][row % 3],
  String(1.25 + ((row * 7) % 12)),
  String(20 + ((row * 5) % 12)),
  row % 4 === 0 ? "dry" : "wet",
]);
const CLEAN = [NAMES, ...ROWS];
const lines = (rows, delimiter = ",") => rows.map((row) => row.join(delimiter));
const [HEADER, ...BODY] = lines(CLEAN);
const [TOP, BOTTOM] = [BODY.slice(0, 6), BODY.slice(6)];
const sums = (rows) => [1, 2].map((column) => rows.reduce((total, row) => total + Number(row[column]), 0));
const wrapped = (quote) => CLEAN.map((row) => row.map((cell) => quote + cell + quote));

test("a column that is really called # keeps its name", async () => {
  const [names] = await readGrid(
    lines([["#", ...NAMES], ...ROWS.map((row, i) => [i + 1, ...row])], " ").join("\n"),
  );
  expect(names).toEqual(["#", ...NAMES]);
});

describe("the same table comes from a file with", () => {
  test.each([
    ["semicolons", lines(CLEAN, ";")],
    ["tabs", lines(CLEAN, "\t")],
    ["pipes", lines(CLEAN, "|")],
    ["carets", lines(CLEAN, "^")],
    ["unit separators", lines(CLEAN, "\x1f")],
    ["aligned columns", CLEAN.map((row) => row.map((cell) => cell.padStart(9)).join(""))],
    ["single quotes", lines(wrapped("'"))],
    ["spaces before quotes", lines(wrapped('"'), ", ")],
    ["a delimiter ending each line", lines(CLEAN).map((line) => `${line},`)],
    ["a delimiter ending only the rows", [HEADER, ...BODY.map((line) => `${line},`)]],
    ["a delimiter ending only the header", [`${HEADER},`, ...BODY]],
    ["an empty margin", [",,,,", ...lines(CLEAN).map((line) => `,${line}`)]],
    ["each whole line in quotes", lines(CLEAN).map((line) => `"${line}"`)],
    ["a separator hint", ["sep=|", ...lines(CLEAN, "|")]],
    ["a code fence", ["```csv", HEADER, ...BODY, "```"]],
    [
      "Markdown's rules",
      lines([NAMES, ["---", "--:", ":-:", "---"], ...ROWS], " | ").map((line) => `| ${line} |`),
    ],
    [
      "psql's rules",
      [NAMES.join(" | "), "----+----+----+----", ...lines(ROWS, " | "), "(12 rows)"],
      "footnotes",
    ],
    ["padding and an end-of-file mark", [HEADER, ...BODY.map((line) => `${line}\0`), "\x1a"]],
    ["a title", ["River survey, spring", "", HEADER, ...BODY], "title"],
    ["details above", ["Exported,2024-05-01,,", "Rows,12,,", "By,survey tool,,", HEADER, ...BODY], "title"],
    ["a title as wide as the table", ["Rivers, weirs, fords, and locks", HEADER, ...BODY], "title"],
    ["a title wider than the table", ["Made on,Monday,at noon,by,the survey tool", HEADER, ...BODY], "title"],
    [
      "a long preamble",
      [...Array.from({ length: 30 }, (_, n) => `setting ${n},${n}`), HEADER, ...BODY],
      "30 title rows",
    ],
    [
      "comments",
      ["# made by, a, tool, today", HEADER, ...TOP, "# second day, after rain", ...BOTTOM],
      "line 9",
    ],
    ["a header in a comment", ["# readings", `# ${HEADER}`, ...BODY]],
    ["a header in a comment, among spaces", [`# ${NAMES.join(" ")}`, ...lines(ROWS, " ")]],
    ["a header in a comment, among tabs", lines([["#", ...NAMES], ...ROWS], "\t")],
    ["a rule under each name", [HEADER, "----,-----,-,-----", ...BODY]],
    [
      "a second table under its title",
      [HEADER, ...BODY, "", "Gauges in use", "gauge,maker,model,owner", "a,1,2,b", "c,3,4,d"],
      "Another table",
    ],
    ["a row of units", [HEADER, ",m,l/s,", ...BODY], "units"],
    ["a row of questions", [HEADER, "Where?,How deep?,How fast?,Is it wet?", ...BODY], "several rows"],
    ["group names", ["Place,Readings,,Result", HEADER, ...BODY], "group names"],
    ["a repeated header", [HEADER, ...TOP, HEADER, ...BOTTOM], "repeating the header (line 8)"],
    [
      "columns that change places",
      [HEADER, ...TOP, ...lines([NAMES, ...ROWS.slice(6)].map((row) => row.toReversed()))],
      "header",
    ],
    ["a section title", [HEADER, ...TOP, "Second day", ...BOTTOM], "Second day"],
    ["blank rows", [HEADER, ...TOP, "", " ", ",,,", ...BOTTOM], "3 blank rows"],
    ["a total", [HEADER, ...BODY, "Total,81,306,"], "totals"],
    ["a total in German", [HEADER, ...BODY, "", "Gesamt:,81,306,"], "totals"],
    ["a total under any name", [HEADER, ...BODY, "All sites,81,306,"], "totals"],
    ["a total with no name", [HEADER, ...BODY, ",81,306,"], "totals"],
    ["a total with every cell filled", [HEADER, ...BODY, "TOTAL,81,306,all"], "totals"],
    [
      "statistics",
      [HEADER, ...BODY, "Sum,81,306,", "Average,6.75,25.5,", "Max,12.25,31,"],
      "3 rows of totals",
    ],
    [
      "subtotals",
      [
        HEADER,
        ...TOP,
        `Monday total,${sums(ROWS.slice(0, 6))},`,
        ...BOTTOM,
        "Subtotal,3,4,",
        "Grand Total,4,6,",
      ],
      "3 rows of totals",
    ],
    [
      "footnotes",
      [HEADER, ...BODY, "Total,81,306,", "", "Source: river board, 2024", "* estimated,,,"],
      "footnotes",
    ],
    [
      "a second table",
      [HEADER, ...BODY, "", "gauge,maker,model,owner", "a,1,2,b", "c,3,4,d"],
      "Another table",
    ],
    [
      "a quote that never closes",
      [HEADER, ...TOP, `"${BOTTOM[0]}`, ...BOTTOM.slice(1)],
      "stray quote on line 8",
    ],
    [
      "two quotes that never close",
      [HEADER, `"${TOP[0]}`, ...TOP.slice(1), `"${BOTTOM[0]}`, ...BOTTOM.slice(1)],
      "lines 2 and 8",
    ],
  ])("%s", async (_, text, warning) => {
    const table = await readTable(text.join("\n"));
    expect(gridOf(table)).toEqual(CLEAN);
    if (warning) expect(table.warnings.join("\n")).toContain(warning);
  });
});

test("a clean file gets no warnings", async () => {
  expect((await readTable(`${lines(CLEAN).join("\r\n")}\r\n\r\n`)).warnings).toEqual([]);
});

describe("a table of nothing but labels has its header found", () => {
  const answers = Array.from(
    { length: 24 },
    (_, row) => `${["weir", "ford", "lock"][row % 3]},${row % 2 ? "wet,yes" : "dry,no"}`,
  );
  test.each([
    ["under details", ["Exported by,survey tool,", "Date,2024-05-01,", ",,", "site,state,fish"]],
    ["under a title with commas", ["Survey, wave 2, final", "", "site,state,fish"]],
    ["under group names", ["Place,,Result", "site,state,fish"]],
    ["over questions", ["site,state,fish", "Where was this seen?,Was it wet?,Were there any fish?"]],
  ])("%s", async (_, top) => {
    expect(await readGrid([...top, ...answers].join("\n"))).toEqual(
      ["site,state,fish", ...answers].map((line) => line.split(",")),
    );
  });

  test("to be absent, where its rows are copies of each other", async () => {
    expect(await readTable("wet,yes\ndry,no\n".repeat(12))).toMatchObject({ headerLine: 0, rows: 24 });
  });
});

describe("quotes", () => {
  test.each([
    ['"say ""hi"", then"', 'say "hi", then'],
    ['"say \\"hi\\", then"', 'say "hi", then'],
    ['"C:\\temp\\"', "C:\\temp\\"],
    ['"say "hi" twice"', 'say "hi" twice'],
    ['"Big" Jim', '"Big" Jim'],
    ['5" pipe', '5" pipe'],
    ["'90s", "'90s"],
    ['"two\r\nlines"', "two\r\nlines"],
  ])("%j is %j", async (written, cell) => {
    const grid = await readGrid(`n,note,m\n1,${written},2\n3,"plain",4\n`);
    expect(grid.slice(1)).toEqual([
      ["1", cell, "2"],
      ["3", "plain", "4"],
    ]);
  });

  test("a stray quote and a later inch mark do not swallow the rows between them", async () => {
    const grid = await readGrid('n,part,m\n1,"bolt,2\n3,nut,4\n5,pipe 5",6\n');
    expect(grid.map((row) => row[1])).toEqual(["part", "bolt", "nut", 'pipe 5"']);
  });

  test("line numbers count the lines inside cells", async () => {
    const { warnings } = await readTable('n,note\n1,"a\nb\nc"\n2,d,extra\n3,e\n4,f\n');
    expect(warnings.join()).toContain("(line 5)");
  });
});

describe("the header", () => {
  test.each([
    ["numbers and labels", BODY],
    ["numbers alone", ["1.5,2,7", "4.5,9,1", "2.5,3,3"]],
    ["labels alone", ROWS.map((row) => `${row[0]},${row[3]},${row[3] === "dry" ? "no" : "yes"}`)],
    ["rare labels in the first row", ["sluice,5.5,20,frozen", ...BODY]],
    ["a missing value in the first row", ["weir,n/a,20,dry", ...BODY]],
    ["a slip in the first row", ["weir,<5,20,dry", ...BODY]],
  ])("is absent from rows of %s", async (_, text) => {
    const table = await readTable(text.join("\n"));
    expect(table).toMatchObject({ headerLine: 0, rows: text.length });
    expect(table.warnings.join()).toContain("without a header");
  });

  test.each([
    ["country,2021,2022\nPeru,1.5,2\nChad,3,1\nFiji,8,2", ["country", "2021", "2022"]],
    ["1,2,kind\n5,1,a\n2,7,b\n1,4,a\n3,3,b\n8,1,a\n9,2,b", ["1", "2", "kind"]],
    ["n,a,b\n1,a,b\n2,a,a\n3,b,b", ["n", "a", "b"]],
    ["0,1,2\n5.5,1,4\n2.5,7,1\n1.5,4,4", ["0", "1", "2"]],
    ["shop,2024-01-01,2024-02-01\na,1,2\nb,3,4", ["shop", "2024-01-01", "2024-02-01"]],
    ["name,city\nAda,Oslo\nBo,Lima\nCy,Rome", ["name", "city"]],
    ["#,size\n1,5\n2,7", ["#", "size"]],
    [",size\n0,5.5\n1,7.5", ["column 1", "size"]],
    ['"size","kind"\n"1",5.5,"a"\n"2",7.5,"b"\n"3",6.5,"b"', ["column 1", "size", "kind"]],
    ["a,a,a (2),\n1,2,3,4", ["a", "a (3)", "a (2)", "column 4"]],
    ['"net\nweight",kind\n1,a\n2,b', ["net weight", "kind"]],
    [
      "id,Heat,,Rain,\n,min,max,min,max\n1,2,3,4,9\n2,5,8,1,7",
      ["id", "Heat min", "Heat max", "Rain min", "Rain max"],
    ],
    ["price\n1,5\n2,25\n3", ["price"]],
    ["city\nNew York\nSan Jose\nLa Paz", ["city"]],
  ])("of %j is %j", async (text, names) => expect((await readGrid(text))[0]).toEqual(names));

  test("can be given, or said to be absent", async () => {
    const text = "a,b\nc,d\n1,2\n3,4";
    expect(await readGrid(text, { headerLine: 2 })).toEqual([
      ["c", "d"],
      ["1", "2"],
      ["3", "4"],
    ]);
    expect((await readGrid(text, { headerLine: 0 })).slice(0, 2)).toEqual([
      ["column 1", "column 2"],
      ["a", "b"],
    ]);
    await expect(readTable(text, { headerLine: 9 })).rejects.toThrow("Line 9");
  });
});

describe("data that only looks like a non-data row stays", () => {
  test.each([
    [
      "Total as a label",
      ["sex,year,count", "Male,2020,5", "Total,2020,9", "Female,2021,4", "Male,2021,7", "Total,2021,11"],
    ],
    [
      "a title that starts with Total",
      ["film,year,genre", "Alien,1979,horror", "Heat,1995,crime", "Total Recall,1990,action"],
    ],
    [
      "a person called Max",
      ["name,age,height", "Ada,31,170", "Bo,45,182", "Cy,28,165", "Di,52,171", "Max,33,180"],
    ],
    ["colours", ["colour,n", "#ff0000,1", "#00ff00,2", "#0000ff,3"]],
    ["an error in the first cell", ["a,b", "1,2", "#N/A,3", "#DIV/0!,4", "5,6"]],
    ["a row of dashes", ["a,b,c", "1,2,7", "-,-,-", "5,6,1"]],
    ["a last row with only a name", ["name,a,b", "Ada Lee,1,2", "Bo Ek,3,9", "Cy Ng,,"]],
    ["a sparse first row", ["a,b,c,d", "1,,,", "2,3,4,9", "5,6,7,1", "8,9,1,2"]],
  ])("%s", async (_, text) => expect((await readTable(text.join("\n"))).rows).toBe(text.length - 1));
});

test("a total that may be data is kept with a warning, but a grand total never is", async () => {
  const table = await readTable("sex,n\nMale,5\nTotal,9\nGrand Total,9\nFemale,4\nMale,7\n");
  expect(table.rows).toBe(4);
  expect(table.warnings).toEqual([
    expect.stringMatching(/Dropped .*line 4/),
    expect.stringMatching(/Kept .*line 3/),
  ]);
});

test("a later header with fewer columns leaves the others missing", async () => {
  const grid = await readGrid("a,b,c\n1,2,7\n4,5,1\n2,2,2\nc,a\n8,9\n");
  expect(grid.at(-1)).toEqual(["9", "", "8"]);
});

test("ragged rows are padded or cut, and their lines are named", async () => {
  const table = await readTable("a,b,c\n1,2,7\n4,5\n7,8,9,10\n1,1,1\n");
  expect(gridOf(table).slice(2, 4)).toEqual([
    ["4", "5", ""],
    ["7", "8", "9"],
  ]);
  expect(table.warnings).toEqual([
    expect.stringMatching(/fewer .* \(line 3\)/),
    expect.stringMatching(/more .* \(line 4\)/),
  ]);
});

test("lists inside cells do not pass for the delimiter", async () => {
  expect((await readTable("1;red|green|blue|grey;2\n3;a|b|c|d;4")).delimiter).toBe(";");
  expect((await readTable("1,5;2,5;a\n3,5;4,25;b\n1,5;7,5;a")).delimiter).toBe(";");
  expect((await readTable("id,tags\n1,a;b;c\n2,d;e;f\n3,g;h;i")).delimiter).toBe(",");
});

test("one column without a header is not taken for R's row names", async () => {
  const { columns, warnings } = await readTable("1.5\n2.5\n7.25\n4.5\n");
  expect(columns).toHaveLength(1);
  expect(warnings.join()).not.toContain("row names");
});
