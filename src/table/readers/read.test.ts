import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../core/input-error.ts";
import { gridOf } from "../test-tables.ts";
import { toDataset } from "../training.ts";
import { dateValue, splitDate } from "../values/date.ts";
import { parseNumber } from "../values/number.ts";
import { parsePlainDate } from "../values/plain-date.ts";
import { parsePlainNumber } from "../values/plain-number.ts";
import { Tokeniser } from "./layout/tokeniser.ts";
import { readTable } from "./read.ts";

const seeded = (numRuns) => ({ seed: 5, numRuns });

const word = fc
  .string({
    unit: fc.constantFrom(..."abcxyz09é木🌳", ",", ";", "|", "\t", '"', "'", " ", "\n", "\\", "#"),
    maxLength: 6,
  })
  .map((inner) => `q${inner}w`);
const label = word.map((text) =>
  text
    .replace(/\s+/g, (space) => space[0])
    .replace(/\n|\t/g, (space) => `${space === "\n" ? "l" : "t"}${space}`),
);
const day = fc
  .integer({ min: 0, max: 20_000 })
  .map((days) => new Date(days * 86_400_000).toISOString().slice(0, 10));
const number = fc
  .oneof(fc.integer(), fc.double({ noNaN: true, min: -1e15, max: 1e15 }))
  .map((value) => String(value));

const tables = fc.integer({ min: 3, max: 25 }).chain((rows) => {
  const column = (type, cell) =>
    fc
      .array(fc.option(cell, { nil: "", freq: 8 }), { minLength: rows, maxLength: rows })
      .map((cells) => ({ type, cells }));
  // One column is complete, since a row with every value missing is a blank line.
  const first = fc
    .array(number, { minLength: rows, maxLength: rows })
    .map((cells) => ({ type: "number", cells }));
  const other = fc.oneof(column("number", number), column("date", day), column("label", label));
  return fc
    .tuple(first, fc.array(other, { minLength: 1, maxLength: 4 }))
    .map(([one, others]) => [one, ...others]);
});

const ENCODE = {
  utf8: (text) => Buffer.from(text),
  marked: (text) => Buffer.from(`\ufeff${text}`),
  utf16le: (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  utf16be: (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  gzip: (text) => gzipSync(text),
};

const dialects = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t", "|"),
  quote: fc.constantFrom('"', "'"),
  quoteAll: fc.boolean(),
  lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  ending: fc.boolean(),
  decimal: fc.constantFrom(".", ","),
  monthFirst: fc.boolean(),
  title: fc.boolean(),
  encoding: fc.constantFrom(...Object.keys(ENCODE)),
});

function write(
  grid,
  types,
  { delimiter, quote, quoteAll, lineEnd, ending, decimal, monthFirst, title, encoding },
) {
  const localise = (cell, type) => {
    if (type === "number") return cell.replace(".", decimal);
    return type === "date" && monthFirst ? cell.replace(/(.+)-(.+)-(.+)/, "$2/$3/$1") : cell;
  };
  // A file shows that it quotes with apostrophes only by doing so, hence always.
  const needsQuotes = (cell) =>
    quoteAll || quote === "'" || [delimiter, quote, "\n"].some((mark) => cell.includes(mark));
  const enclose = (cell) =>
    needsQuotes(cell) ? quote + cell.replaceAll(quote, quote + quote) + quote : cell;
  const lines = grid.map((row, line) =>
    row.map((cell, at) => enclose(line ? localise(cell, types[at]) : cell)).join(delimiter),
  );
  return ENCODE[encoding](
    [...(title ? ["Export", ""] : []), ...lines, ...(ending ? [""] : [])].join(lineEnd),
  );
}

test("any table, in any dialect, reads back equal", async () => {
  const readsBack = fc.asyncProperty(tables, dialects, async (columns, dialect) => {
    const grid = [
      columns.map((_, at) => `name ${at}`),
      ...columns[0].cells.map((_, row) => columns.map(({ cells }) => cells[row])),
    ];
    const bytes = write(
      grid,
      columns.map(({ type }) => type),
      dialect,
    );
    // Only what no reader could know is given: 01/02/2024 and 1,234 can each be read two ways.
    const table = await readTable(bytes, { dateOrder: "mdy", decimal: dialect.decimal });
    expect(gridOf(table)).toEqual(grid);
    expect(table.delimiter).toBe(dialect.delimiter);
  });
  await fc.assert(readsBack, seeded(250));
});

test("any bytes give a table or an InputError", async () => {
  const pieces = fc.constantFrom(
    ..."\"',;\t| \n\n\r\\#-.0123aé\0",
    "Total",
    "sep=",
    "1/2/2024",
    "NA",
    "\x1f\x8b",
    "\xff\xfe",
    "a,b\n",
    "1,2\n",
  );
  const nearlyCsv = fc
    .array(pieces, { maxLength: 80, size: "max" })
    .map((parts) => Buffer.from(parts.join(""), "latin1"));
  const survives = fc.asyncProperty(
    fc.oneof(fc.uint8Array({ maxLength: 200 }), nearlyCsv, nearlyCsv),
    async (bytes) => {
      try {
        const table = await readTable(bytes);
        for (const column of table.columns) expect((column.values ?? column.codes).length).toBe(table.rows);
        expect(new Set(table.columns.map(({ name }) => name)).size).toBe(table.columns.length);
        toDataset(table);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    },
  );
  await fc.assert(survives, seeded(600));
});

test("where the chunks are cut changes nothing, even among stray quotes", () => {
  const texts = fc.string({ unit: fc.constantFrom(...'ab,,"" \n\\'), maxLength: 60, size: "max" });
  const tokenise = (chunks, dialect) => {
    const tokeniser = new Tokeniser(dialect);
    const batches = [...chunks.map((chunk) => tokeniser.push(chunk, false)), tokeniser.push("", true)];
    return [
      batches.flatMap(({ cells }) => cells.map((row) => row.map((cell) => cell.trim()))),
      batches.flatMap(({ lines }) => lines),
    ];
  };
  const isSame = fc.property(texts, fc.integer({ min: 1, max: 9 }), fc.boolean(), (text, size, backslash) => {
    const dialect = { delimiter: ",", quote: '"', backslash, width: 3 };
    expect(tokenise(text.match(new RegExp(`.{1,${size}}`, "gs")) ?? [], dialect)).toEqual(
      tokenise([text], dialect),
    );
  });
  fc.assert(isSame, seeded(2000));
});

test("the fast number parser agrees with the thorough one wherever it answers", () => {
  const texts = fc.oneof(
    fc.string({ unit: fc.constantFrom(..."0123456789015.,-e+ "), maxLength: 22 }),
    fc.double().map(String),
    fc.tuple(fc.nat(999), fc.bigInt(0n, 10n ** 18n)).map((parts) => parts.join(".")),
    fc.tuple(fc.double({ min: -1e6, max: 1e6 }), fc.nat(14)).map(([value, places]) => value.toFixed(places)),
  );
  let answered = 0;
  const agrees = fc.property(texts, fc.constantFrom(".", ","), (written, mark) => {
    const text = written.replace(".", mark);
    const fast = parsePlainNumber(text, mark.charCodeAt(0));
    if (Number.isNaN(fast)) return;
    answered++;
    expect(fast).toBe(parseNumber(text.trim(), mark));
  });
  fc.assert(agrees, seeded(5000));
  expect(answered).toBeGreaterThan(1500);
});

test("the fast date parser agrees with the thorough one", () => {
  const field = (max) => fc.nat(max).map((value) => String(value).padStart(2, "0"));
  const fields = fc.tuple(
    fc.integer({ min: 1000, max: 9999 }),
    field(13),
    field(32),
    field(23),
    field(59),
    field(59),
  );
  const agrees = fc.property(
    fields,
    fc.constantFrom(10, 19, 23, 24),
    ([year, month, day, ...time], length) => {
      const text = `${year}-${month}-${day}T${time.join(":")}.125Z`.slice(0, length);
      expect(parsePlainDate(text, text.endsWith("Z"))).toBe(dateValue(splitDate(text), "ymd"));
    },
  );
  fc.assert(agrees, seeded(1000));
});

describe("a long read", () => {
  const text = `a,b\n${"1.5,two\n".repeat(100_000)}`;

  test("reports progress that rises to 1", async () => {
    const shares = [];
    await readTable(gzipSync(text), { onProgress: (done) => shares.push(done) });
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect([shares.length > 10, shares.at(-1)]).toEqual([true, 1]);
  });

  test("stops when it is cancelled", async () => {
    const cancel = new AbortController();
    let reports = 0;
    const reading = readTable(text, {
      signal: cancel.signal,
      onProgress: () => ++reports === 2 && cancel.abort(),
    });
    await expect(reading).rejects.toMatchObject({ name: "AbortError" });
    expect(reports).toBe(2);
  });
});

describe("limits", () => {
  const names = (columns) => Array.from({ length: columns }, (_, at) => `c${at}`).join(",");
  /** Gzip members can be joined, which makes a huge file without holding it. */
  const repeated = (start, text, times) =>
    Buffer.concat([gzipSync(start), ...Array(times).fill(gzipSync(text))]);

  test("5,000 columns are read, and 5,001 are not", async () => {
    expect((await readTable(`${names(5000)}\n${"1,".repeat(4999)}1\n`)).columns).toHaveLength(5000);
    await expect(readTable(`${names(5001)}\n${"1,".repeat(5000)}1\n`)).rejects.toThrow("5,000 columns");
  });

  test.each([
    ["512 MB", () => repeated("a,b\n", `${"x".repeat(1021)},1\n`.repeat(1024), 513)],
    ["50 million cells", () => repeated(`${names(1000)}\n`, `${"1,".repeat(999)}1\n`.repeat(1000), 51)],
    [
      "50 million cells",
      () => `${names(1000)}\n${`${"1,".repeat(999)}1\n`.repeat(400)}${"1\n".repeat(51_000)}`,
    ],
    ["16 MB", () => repeated("a,b\n1,2\n", "x".repeat(2 ** 20), 40)],
  ])("a file past %s is refused", (limit, make) => expect(readTable(make())).rejects.toThrow(limit));

  test("blank lines do not count as cells", async () => {
    expect((await readTable(`${names(1000)}\n${"1,".repeat(999)}1\n${"\n".repeat(60_000)}`)).rows).toBe(1);
  });
});

test.each([
  [{ delimiter: "" }, "delimiter"],
  [{ delimiter: "'", quote: "'" }, "delimiter"],
  [{ quote: "ab" }, "quote"],
  [{ headerLine: -1 }, "header line"],
  [{ decimal: ";" }, "decimal mark"],
  [{ dateOrder: "ydm" }, "date order"],
  [{ types: { a: "float" } }, 'type of "a"'],
])("%j is refused", (options, what) =>
  expect(readTable("a,b\n1,2", options)).rejects.toThrow(`The ${what} must be`),
);
