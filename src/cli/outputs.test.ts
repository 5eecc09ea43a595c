import {
  copyFileSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { copse } from "./test-cli.ts";

const folder = mkdtempSync(join(tmpdir(), "copse-outputs-"));
afterAll(() => rmSync(folder, { recursive: true }));
const [data, later, tree, model] = ["data.csv", "later.csv", "trees/cart.json", "own.onnx"].map((name) =>
  join(folder, name),
);
const CART = ["--learners", "cart"];

beforeAll(async () => {
  const rows = Array.from({ length: 40 }, (_, row) => `${(7 * row) % 10},${row % 3 ? "no" : "yes"}`);
  writeFileSync(data, ["x,y", ...rows].join("\n"));
  copyFileSync(data, later);
  writeFileSync(model, "a network");
  symlinkSync(data, join(folder, "soft.csv"));
  linkSync(data, join(folder, "hard.csv"));
  mkdirSync(join(folder, "linked"));
  symlinkSync(data, join(folder, "linked/cart.json"));
  await copse("fit", data, ...CART, "--out", join(folder, "trees"));
});

test.each([
  ["its table", data, ["--csv", data]],
  ["its table, by another path", data, ["--csv", relative(".", data)]],
  ["its table, by a symbolic link", data, ["--csv", join(folder, "soft.csv")]],
  ["its table, by a hard link", data, ["--csv", join(folder, "hard.csv")]],
  ["its table, by a link in the folder of trees", data, ["--out", join(folder, "linked")]],
  ["its test file", later, ["--test", later, "--csv", later]],
  ["its tree", tree, ["--about", tree, "--out", join(folder, "trees")]],
  ["its model", model, ["--model", pathToFileURL(model).href, "--csv", model]],
])("a command does not overwrite %s", async (_, input, flags) => {
  const before = readFileSync(input, "utf8");
  const { code, err } = await copse("report", data, ...CART, ...flags);
  expect([code, readFileSync(input, "utf8")]).toEqual([2, before]);
  expect(err).toContain("which this command reads");
});

test("--out names the trees of other runs, and keeps them", async () => {
  const out = join(folder, "runs");
  const fit = async (learners: string) =>
    (await copse("fit", data, "--learners", learners, "--out", out)).err;
  expect(await fit("cart,id3,c45")).not.toContain("another run");
  expect(await fit("cart")).toContain(`id3.json and c45.json in ${out} are from another run`);
  expect(await fit("cart,c45")).toContain(`id3.json in ${out} is from another run`);
  expect(await fit("cart,id3,c45")).not.toContain("another run");
});
