import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { TEXT_FORMATS } from "../export/formats.ts";
import { compare, editTree, fit, fitEnsemble, LEARNERS, readTable } from "../index.ts";
import { usedColumns } from "../tree/shape.ts";
import { copse } from "./test-cli.ts";
import { MARKER, PRIVATE_CSV } from "./test-private.ts";

const folder = mkdtempSync(join(tmpdir(), "copse-SECRET-"));
afterAll(() => rmSync(folder, { recursive: true }));
const file = join(folder, "clinic.csv");
writeFileSync(file, PRIVATE_CSV);

const table = await readTable(PRIVATE_CSV);
const OPTIONS = { target: "relapse", exclude: ["doctor"] };
const FLAGS = [file, "--target", "relapse", "--exclude", "doctor"];

async function printed(...args: string[]): Promise<string> {
  const { code, out, err } = await copse(...args);
  expect(code, err).toBe(0);
  return out;
}

async function expectCleanExports(treeFile: string): Promise<void> {
  for (const format of ["svg", ...TEXT_FORMATS.map(({ id }) => id)])
    expect(await printed("export", treeFile, "--format", format), format).not.toMatch(MARKER);
}

test.each(LEARNERS.map(({ id }) => id))(
  "%s's tree, its file and its exports hold no private cell",
  async (learner) => {
    expect(JSON.stringify(await fit(table, { ...OPTIONS, learner }))).not.toMatch(MARKER);
    const { results } = JSON.parse(
      await printed("fit", ...FLAGS, "--learners", learner, "--out", folder, "--json"),
    );
    expect(JSON.stringify(results)).not.toMatch(MARKER);
    expect(readFileSync(join(folder, `${learner}.json`), "utf8")).not.toMatch(MARKER);
    await expectCleanExports(join(folder, `${learner}.json`));
  },
);

test("nor do an ensemble and a comparison's trees", async () => {
  const ensemble = await fitEnsemble(table, { ...OPTIONS, learner: "cart", trees: 3, columnShare: 1 });
  const { standings } = await compare(table, { ...OPTIONS, learners: ["cart"] });
  const fromCommand = JSON.parse(await printed("compare", ...FLAGS, "--learners", "cart", "--json"));
  expect(JSON.stringify([ensemble, standings, fromCommand.standings])).not.toMatch(MARKER);
});

test("a tree from an earlier release is cleaned when it is exported", async () => {
  const tree = await fit(table, { ...OPTIONS, learner: "cart" });
  const columns = [
    { name: "ward", type: "category", levels: ["SECRET ward 0", "SECRET ward 1"] },
    { name: "soil", type: "category", levels: ["clay", "sand", "SECRET peat"], missingAs: [] },
    { name: "dose", type: "number", missingAs: ["SECRET note"] },
  ];
  writeFileSync(join(folder, "old.json"), JSON.stringify({ ...tree, columns }));
  await expectCleanExports(join(folder, "old.json"));
});

test("an edit regrows on the columns that the tree did not use, but never on an excluded one", async () => {
  const leaf = await fit(table, { ...OPTIONS, exclude: ["doctor", "soil"], learner: "cart", maxDepth: 0 });
  const regrown = await editTree(leaf, table, { regrow: { learner: "cart", maxDepth: 1 } });
  expect([...usedColumns(regrown)]).toEqual(["dose"]);
  expect(JSON.stringify(regrown)).not.toMatch(/secret|soil|doctor/i);
});

test("the report says where a cell could not be read, and quotes no cell and no path", async () => {
  await printed("fit", ...FLAGS, "--learners", "cart", "--out", folder);
  const csv = join(folder, "leaves.csv");
  const files = ["--test", file, "--about", join(folder, "cart.json"), "--csv", csv];
  const order = ["--order", "doctor=SECRET doctor 0,SECRET doctor 1,SECRET doctor 2"];
  for (const flags of [[], [...files, ...order]]) {
    const report = await printed("report", ...FLAGS, "--learners", "cart", ...flags);
    expect(report).not.toMatch(MARKER);
    expect(report).toContain("a cell on line 15 could not be read as a number");
    expect(report).toContain("copse report clinic.csv");
  }
  expect(readFileSync(csv, "utf8")).not.toMatch(MARKER);
});
