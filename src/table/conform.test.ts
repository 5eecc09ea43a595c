import { describe, expect, test } from "vitest";
import { fit, predict, readTable, saveTree } from "../index.ts";
import { featuresFor } from "./conform.ts";
import { schemaOf } from "./find-column.ts";
import { cellText } from "./summary.ts";
import type { ColumnSchema } from "./table.ts";

const split = (cells) => cells.split(" | ");
const csv = (cells) => ["x\ty", ...split(cells).map((cell, row) => `${cell}\t${row % 2}`)].join("\n");
const described = async (cells, options?) => schemaOf((await readTable(csv(cells), options)).columns[0]);

test.each<[string, Partial<ColumnSchema>]>([
  ["1.5 | 2", { decimal: "." }],
  ["0 | 1 | 0", { binary: true }],
  ["1.234,5 € | (2,5 €)", { decimal: ",", thousands: ["."], units: ["€"], forms: ["parentheses"] }],
  ["3 | -999 | 4 | n/a", { missingCodes: [-999], missingAs: ["n/a"] }],
  ["1 | 2 | 3 | 4 | 5 | 6 | 7 | ring Ann", { unreadable: 0.13, missingAs: [""] }],
  ["2024-03-25 | 2024-03-26", { type: "date", dateOnly: true }],
  [
    "25 Mär 2024 | 1 Mai 2024",
    { type: "date", dateOnly: true, months: { mär: 3, mai: 5 }, forms: ["named"] },
  ],
  ["2024-03-25T09:00+05:30 | 2024-03-26T09:00+05:30", { type: "date", zoned: true, zone: "+05:30" }],
])("%s is described by what it needs, and no more", async (cells, description) => {
  const { forms, ...others } = description;
  const { forms: found, ...rest } = await described(cells);
  expect(rest).toEqual({ name: "x", type: "number", reading: 2, missingAs: [], ...others });
  expect(found?.toSorted()).toEqual(forms?.toSorted());
});

describe.each(["with", "without"])("in a table read %s the tree", (way) => {
  /** The cells as a tree that learned `trained` is given them, and what it says of them. */
  async function given(trained, cells, changes = {}) {
    const schema = { ...(await described(trained)), ...changes };
    const like = way === "with" ? { columns: [], target: schema } : undefined;
    const warnings = [];
    const [{ values }] = featuresFor(await readTable(csv(cells), { like }), [schema], (text) =>
      warnings.push(text),
    );
    const read = Array.from(values, (_, row) => cellText({ ...schema, values }, row));
    return { cells: read.join(" | "), warnings: warnings.join() };
  }

  test.each([
    ["0 | 1", "true | false | true", "1 | 0 | 1"],
    ["0 | 1", "No | yes | NA", "0 | 1 | "],
    ["3 | -999 | 4", "-999", ""],
    ["-1200 | -999 | 4", "3 | -999 | 4", "3 | -999 | 4"],
    ["1.5 | 2.5", "1 | 2 | later", "1 | 2 | "],
    ["03:20 | 04:10", "03:25.0 | 04:00.0", "03:25 | 04:00"],
    ["0:03:20 | 0:44:10", "0:25 | 0:45", "0:25:00 | 0:45:00"],
    ["33:20 | 4:10", "3:25 | 4:00", "3:25 | 4:00"],
    ["1:03:20 | 0:04:10", "3:25.5 | 4:00.0", "0:03:25.5 | 0:04:00"],
    ["2024-03-25 | 2024-03-26", "45376 | 45377", "2024-03-25 | 2024-03-26"],
  ])("after %s, %s is %s", async (trained, cells, read) => {
    expect(await given(trained, cells)).toEqual({ cells: read, warnings: "" });
  });

  const [NAIVE, TOKYO] = ["2024-05-06 08:00:00", "2024-05-06T08:00:00+09:00"];
  test.each([
    [TOKYO, NAIVE, {}, "2024-05-05T23:00:00Z", "+09:00"],
    [NAIVE, TOKYO, {}, "2024-05-06T08:00:00Z", "+09:00"],
    [
      TOKYO,
      "2024-03-10 01:00 | 2024-03-10 04:00",
      { zone: "America/New_York" },
      "2024-03-10T06:00:00Z | 2024-03-10T08:00:00Z",
      "New_York",
    ],
    [TOKYO, NAIVE, { reading: undefined }, "2024-05-06T08:00:00Z", "UTC"],
    ["03:20 | 04:10", "0:03:25 | 0:03:35 | 0:04:05", {}, "03:25 | 03:35 | 04:05", "minutes and seconds"],
    ["0:03:20 | 0:04:10", "03:25 | 04:05", {}, "0:03:25 | 0:04:05", "minutes and seconds"],
    ["0:03:20 | 1:04:10", "200 | 60", {}, "0:03:20 | 0:01:00", "seconds"],
  ])("after %s, %s is converted, with a warning (%#)", async (trained, cells, changes, read, words) => {
    expect(await given(trained, cells, changes)).toEqual({
      cells: read,
      warnings: expect.stringContaining(words),
    });
  });

  test.each([
    ["1.5 | 2.5", "low | high | 3", 'most of its cells here are something else, such as "'],
    ["20 | 30", "yes | no", "all of its cells"],
    ["2024-03-25 | 2024-03-26", "week 1 | week 2", "holds dates"],
    ["1.5 | 2.5", "$1 | ¥200", "different units"],
    ["09:30 | 10:00", "0.25 | 0.5", "plain numbers"],
    [`${TOKYO} | 2024-05-06T08:00:00Z`, NAIVE, "with a zone"],
    [NAIVE, `${TOKYO} | 2024-05-06T08:00:00Z`, "without a zone"],
  ])("after %s, %s is refused by name", async (trained, cells, words) => {
    await expect(given(trained, cells)).rejects.toThrow(new RegExp(`^Column "x" .*${words}`));
  });
});

test("a column that was made a number despite its remarks still predicts, and its tree holds none of them", async () => {
  const text = csv("1 | ask Ann | 2 | ask Bob | 3 | ask Cy | ask Di");
  const tree = await fit(await readTable(text, { types: { x: "number" } }), {
    learner: "cart",
    target: "y",
    minLeaf: 1,
  });
  expect(predict(tree, await readTable(text, { like: tree })).slice(0, 2)).toEqual(["0", "1"]);
  expect(saveTree(tree)).not.toMatch(/Ann|Bob|Cy|Di/);
});

test("a zone far down a column of times is seen", async () => {
  const times = Array.from({ length: 20_000 }, (_, row) => new Date(60_000 * row).toISOString().slice(0, 19));
  const { warnings } = await readTable(csv(`${times.join(" | ")}Z`));
  expect(warnings.join()).toContain("only some times name their zone");
});
