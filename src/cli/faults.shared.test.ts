import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, test } from "vitest";
import { loadTree, predict, readTable } from "../index.ts";
import { summarise } from "../table/summary.ts";
import { usedColumns } from "../tree/shape.ts";
import { copse } from "./test-cli.ts";

const path = (file) => fileURLToPath(new URL(`../../../shared/faults/${file}`, import.meta.url));
const cases = JSON.parse(readFileSync(path("cases.json"), "utf8")).filter(({ noPick }) => !noPick);
const out = mkdtempSync(join(tmpdir(), "copse-faults-"));
afterAll(() => rmSync(out, { recursive: true }));

const read = (file) => readTable(readFileSync(path(file)));
const saved = join(out, "cart.json");

/** Fits CART on every row, and gives the tree with what the command said. */
async function fitted(file, ...flags) {
  const result = await copse(
    "fit",
    path(file),
    "--learners",
    "cart",
    "--test-share",
    "0",
    "--out",
    out,
    "--json",
    ...flags,
  );
  expect(result).toMatchObject({ code: 0 });
  return { ...JSON.parse(result.out), tree: loadTree(readFileSync(saved)) };
}

async function predicted(file) {
  const { code, out, err } = await copse("predict", saved, path(file));
  expect(code, err).toBe(0);
  return out
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(",")[0]);
}

test.each(cases.filter(({ trainOn }) => !trainOn))("$file: $why", async (each) => {
  const { file, target, defaultTarget, notUsed } = each;
  const { warns = "", depth = 3, ...wanted } = each.expect;
  const table = await read(file);
  const byName = (pick) => Object.fromEntries(summarise(table).map((column) => [column.name, pick(column)]));
  const { tree, results, warnings } = await fitted(
    file,
    "--depth",
    `${depth}`,
    ...(target ? ["--target", target] : []),
  );
  expect({
    rows: table.rows,
    trainRows: tree.nodes[0].rows,
    classes: tree.classes,
    columns: byName(({ type }) => type),
    missing: byName(({ missing }) => missing),
    levels: byName(({ distinct }) => distinct),
    ranges: byName(({ min, max }) => [min, max]),
    cartTrainAccuracy: results[0].trainScore,
  }).toMatchObject(wanted);
  expect(warnings.join().toLowerCase()).toContain(warns);
  expect([...usedColumns(tree)]).not.toContain(notUsed);
  if (defaultTarget) expect((await fitted(file)).tree.target.name).toBe(defaultTarget);
});

test.each(cases.filter(({ trainOn }) => trainOn))(
  "$file: $why",
  async ({ file, target, trainOn, predicted: wanted }) => {
    const { tree } = await fitted(trainOn, "--target", target);
    expect(await predicted(file)).toEqual(wanted);
    expect(predict(tree, await read(file))).toEqual(wanted);
  },
);

test("a date is predicted as a date", async () => {
  await fitted("date-target.csv", "--target", "shipped");
  for (const answer of await predicted("date-target.csv")) expect(answer).toMatch(/^20\d\d-\d\d-\d\d$/);
});

test("serial numbers are the dates that they stand for", async () => {
  const { tree } = await fitted("dates-train.csv", "--target", "y");
  const wanted = await predicted("dates-train.csv");
  expect(new Set(wanted).size).toBe(2);
  expect(await predicted("dates-as-serials-new.csv")).toEqual(wanted);
  expect(predict(tree, await read("dates-as-serials-new.csv"))).toEqual(wanted);
});

test("-999 among temperatures is missing", async () => {
  const { min, missing } = summarise(await read("minus-999.csv"))[1];
  expect(min).toBeGreaterThanOrEqual(15);
  expect(missing).toBe(readFileSync(path("minus-999.csv"), "utf8").match(/-999/g).length);
});

test("dollars and yen are not one number", async () => {
  const { columns, warnings } = await read("two-currencies.csv");
  expect(columns[0].type).not.toBe("number");
  expect(warnings.join()).toContain("different units");
});

test("a flipped bit is refused, and a far empty row costs nothing", async () => {
  await expect(read("bad-checksum.xlsx")).rejects.toThrow("damaged");
  expect((await read("far-row.xlsx")).rows).toBeLessThan(1000);
});
