import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { copse } from "../src/cli/test-cli.ts";
import * as library from "../src/index.ts";
import { RELEASES, readFixture } from "./fixtures.ts";
import type { ProgramRecord } from "./record-program.ts";

/** Taken out on purpose. CHANGELOG.md gives the upgrade step for each. */
const REMOVED = ["cart.balanced", "--balanced", "--no-balanced"];

const scratch = mkdtempSync(join(tmpdir(), "copse-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function expectKept(now: string[], before: string[]) {
  expect(before.filter((name) => !now.includes(name) && !REMOVED.includes(name))).toEqual([]);
}

describe.each(RELEASES)("what was made with %s", (release) => {
  const read = (path: string) => readFixture(release, path).toString();
  const { exports, learners, flags, predicted }: ProgramRecord = JSON.parse(read("program.json"));

  test("the library has every export, learner and option that it had", () => {
    expectKept(Object.keys(library), exports);
    expectKept(
      library.LEARNERS.flatMap(({ id, options }) => [id, ...options.map(({ name }) => `${id}.${name}`)]),
      Object.entries(learners).flatMap(([id, names]) => [id, ...names.map((name) => `${id}.${name}`)]),
    );
  });

  test.each(Object.keys(flags))("copse %s has every flag that it had", async (command) => {
    const { out } = await copse("help", command);
    expectKept(out.match(/--[\w-]+/g), flags[command]);
  });

  test.each(Object.entries(predicted))("%s opens whole, and predicts the same", async (file, rows) => {
    const stored = JSON.parse(read(file));
    const load = "trees" in stored ? library.loadEnsemble : library.loadTree;
    expect(load(read(file))).toMatchObject(stored);

    const [treePath, rowsPath] = [join(scratch, "tree.json"), join(scratch, "rows.csv")];
    writeFileSync(rowsPath, read(rows));
    for (const saved of [read(file), library.saveTree(load(read(file)))]) {
      writeFileSync(treePath, saved);
      expect((await copse("predict", treePath, rowsPath)).out).toBe(read(file.replace(".json", ".csv")));
    }
  });
});
