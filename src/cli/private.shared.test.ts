import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { TEXT_FORMATS } from "../export/formats.ts";
import { loadTree } from "../tree/file.ts";
import { usedColumns } from "../tree/shape.ts";
import { copse } from "./test-cli.ts";

const FILE = join(import.meta.dirname, "../../../shared/faults/private.csv");

test("private.csv leaves no account and no private text in its tree, exports or report", async () => {
  const folder = mkdtempSync(join(tmpdir(), "copse-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const flags = [FILE, "--exclude", "account", "--learners", "cart"];
  await copse("fit", ...flags, "--out", folder);
  const tree = join(folder, "cart.json");
  const texts = [readFileSync(tree, "utf8"), (await copse("report", ...flags)).out];
  for (const format of ["svg", ...TEXT_FORMATS.map(({ id }) => id)])
    texts.push((await copse("export", tree, "--format", format)).out);

  expect([...usedColumns(loadTree(texts[0]))]).toEqual(["dose"]);
  const accounts = readFileSync(FILE, "utf8").match(/(?<=^0)\d+/gm);
  for (const text of texts) {
    expect(text).toContain("dose");
    expect(["PRIVATE", ...accounts].filter((secret) => text.includes(secret))).toEqual([]);
  }
});
