import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../core/input-error.ts";
import { exportTree } from "../export/export-tree.ts";
import { TEXT_FORMATS } from "../export/formats.ts";
import { readTable } from "../table/readers/read.ts";
import { loadEnsemble, loadTree, saveTree } from "./file.ts";
import { predict } from "./predict.ts";
import { shareable } from "./shareable.ts";
import { awkwardData, randomTree, zigzagTree } from "./test-trees.ts";

const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
const saved = fixture("format-1-classes.json");

describe("files of format 1, which every release must open unchanged", () => {
  test("a tree predicts as it always has", async () => {
    const tree = loadTree(saved);
    const table = await readTable(fixture("plants.csv"), { like: tree });
    expect(predict(tree, table).join(" ")).toBe("short tall short tall short short short tall short");
    expect(tree).toEqual(JSON.parse(saved));
    expect(saveTree(tree)).toBe(saved.replace(/,"scores":.*\}(?=\},\n)/, ""));
  });

  test("an ensemble predicts as it always has", async () => {
    const ensemble = loadEnsemble(fixture("format-1-ensemble.json"));
    const table = await readTable(fixture("plants.csv"), { like: ensemble });
    expect(predict(ensemble, table)).toEqual([15, 31.25, 15, 35, 15, 15, 40, 40, 44]);
  });
});

test.each(["classification", "regression"] as const)(
  "any %s tree comes back with all that may be shared",
  (task) => {
    const data = awkwardData(task, 100);
    for (let seed = 0; seed < 20; seed++) {
      const tree = randomTree(data, 4, seed);
      expect(loadTree(saveTree(tree))).toEqual(shareable(tree));
    }
  },
);

test("a tree deeper than the call stack comes back equal", () => {
  const { tree } = zigzagTree(12_000);
  expect(saveTree(loadTree(saveTree(tree)))).toBe(saveTree(tree));
});

test("a file opens as Windows tools save it", () => {
  for (const encoding of ["utf8", "utf16le"] as const) {
    expect(loadTree(Buffer.from(`\ufeff${saved}`, encoding))).toEqual(JSON.parse(saved));
  }
});

test("fields from a later release are kept", () => {
  expect(loadTree(JSON.stringify({ ...JSON.parse(saved), note: "new" }))).toHaveProperty("note", "new");
});

test.each([
  ["a CSV", "a,b\n1,2", "not JSON"],
  ["half a file", saved.slice(0, 900), "cut short"],
  ["other JSON", "[1]", "not a Copse tree"],
  ["a later format", '{"format": 3}', "Update Copse"],
  ["an ensemble", fixture("format-1-ensemble.json"), "holds an ensemble"],
])("%s is named for what it is", (_, text, message) => {
  expect(() => loadTree(text)).toThrow(message);
});

test.each([
  ['"children":[4,5]', '"children":[0,5]', "node 4 is out of order"],
  ['"children":[8,11]', '"children":[8,12]', "node 11 is out of order"],
  ['"children":[2,3,6]', '"children":[2,3]', "node 1 needs 3 children and has 2"],
  ['"threshold":14', '"threshold":"14); evil("', "nodes.8.split.threshold is not valid"],
  ['"threshold":14', '"threshold":1e999', "nodes.8.split.threshold is not valid"],
  ['"rounded":27,"missing":0', '"rounded":27', "nodes.0.split.missing is absent"],
  ['"unseen":0', '"unseen":3', "node 1 sends unseen categories to a child that it does not have"],
  ['["peat"]]', '["clay"]]', "node 1 lists a category twice"],
  [
    '"column":"soil","groups"',
    '"column":"height","groups"',
    'treats the number column "height" as categories',
  ],
  [
    '"column":"soil","level"',
    '"column":"Soil","level"',
    'node 8 uses "Soil", which is not among the columns',
  ],
  ['"counts":[1,3]', '"counts":[4]', "node 4 needs one count for each class"],
  ['"rows":4,"prediction":"tall"', '"rows":4,"prediction":"huge"', 'predicts "huge", which is not a class'],
  ['"counts":[1,3]', '"counts":[1e308,1e308]', "nodes.4.counts.0 is not valid"],
  ['"classes"', '"costs":[1,1e308],"classes"', "costs.1 is not valid"],
  ['"format": 1', '"format": 2', "node 0 breaks format 2"],
  ['"tao-oblique"', '"tao\\nevil()"', "learner is not valid"],
])("%s changed to %s is refused", (from, to, message) => {
  expect(() => loadTree(saved.replace(from, to))).toThrow(message);
});

test("a weight that would overflow, and a field that would overflow the stack, are refused", () => {
  const heavy = JSON.stringify({ ...JSON.parse(saved), classWeights: [1, 1e308] });
  expect(() => loadTree(heavy)).toThrow("classWeights.1 is not valid");
  const deep = saved.replace("{", `{"note":${"[".repeat(100_000)}${"]".repeat(100_000)},`);
  expect(() => loadTree(deep)).toThrow("nested over 64 deep");
});

test("whatever one value is changed to, the file is refused or can be exported", () => {
  const values = [...saved.matchAll(/"[^"]*"|-?[\d.]+|\[[^[\]]*\]/g)];
  const replacements = fc.constantFrom(
    "0",
    "1",
    "-1",
    "2.5",
    "99",
    "null",
    "[]",
    "{}",
    '"soil"',
    '"regression"',
  );
  let opened = 0;
  fc.assert(
    fc.property(fc.constantFrom(...values), replacements, ({ 0: value, index }, replacement) => {
      try {
        const tree = loadTree(saved.slice(0, index) + replacement + saved.slice(index + value.length));
        for (const { id } of TEXT_FORMATS) expect(exportTree(tree, id)).not.toMatch(/undefined(?! \|\|)/);
        opened++;
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { seed: 1, numRuns: 1500 },
  );
  expect(opened).toBeGreaterThan(50);
});
