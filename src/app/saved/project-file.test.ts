import { readFileSync } from "node:fs";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { InputError } from "../../core/input-error.ts";
import { DEFAULT_SETTINGS } from "../../study/problem/settings.ts";
import { hold } from "../store/project.ts";
import { packProject, unpackProject } from "./project-file.ts";

const fixture = (name) => readFileSync(`released/fixtures/fda8950/${name}`, "utf8");
const [tree, origin] = ["cart", "c45"].map((learner) => JSON.parse(fixture(`classes/${learner}.json`)));
const PROJECT = {
  file: await hold("plänts.csv", new Blob([fixture("plants.csv")])),
  test: await hold("later.csv", new Blob(["kind,height\ntall,50\n"])),
  model: await hold("mine.onnx", new Blob([Uint8Array.of(8, 0, 255)])),
  read: { delimiter: ",", types: [["soil", "ordered"]], orders: [["soil", ["sand", "clay"]]] },
  settings: {
    ...DEFAULT_SETTINGS,
    target: "kind",
    costs: { constructor: 5 },
    splitBy: { kind: "time", column: "sown" },
    options: { cart: { minLeaf: 4 } },
    setAside: [["price", { task: "regression" }]],
  },
  trees: [{ name: "CART (edited)", tree, origin }],
};
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());
const ARCHIVE = await bytesOf(await packProject(PROJECT));
const PARTS = unzipSync(ARCHIVE);

const withParts = (change) =>
  zipSync(Object.fromEntries(Object.entries({ ...PARTS, ...change }).filter(([, bytes]) => bytes)));
const withFields = (change) =>
  withParts({
    "project.json": strToU8(JSON.stringify({ ...JSON.parse(strFromU8(PARTS["project.json"])), ...change })),
  });

/** The archive, with a field of one entry's record in the directory changed. */
function withRecord(name, offset, value) {
  const bytes = Buffer.from(ARCHIVE);
  bytes.writeUInt32LE(value, bytes.lastIndexOf(name) - 46 + offset);
  return bytes;
}
const [CHECKSUM, SIZE] = [16, 24];

test("a project opens as it was saved", async () => {
  const opened = await unpackProject(new Blob([ARCHIVE]));
  expect(opened).toEqual(PROJECT);
  for (const part of ["file", "test", "model"])
    expect(await bytesOf(opened[part].blob)).toEqual(await bytesOf(PROJECT[part].blob));
});

test("a project of format 1 opens whole, with no test file", async () => {
  const opened = await unpackProject(new Blob([withFields({ format: 1, test: undefined })]));
  expect(opened).toEqual({ ...PROJECT, test: undefined });
});

test("a sample's project names it, and holds no table", async () => {
  const project = { sample: "xor", settings: { depth: "auto" }, trees: [{ name: "a.json", tree }] };
  expect(await unpackProject(await packProject(project))).toEqual(project);
});

test.each([
  ["is empty", new Uint8Array(), "not a zip archive"],
  ["was cut short", ARCHIVE.slice(0, 900), "cut short"],
  ["fails a checksum", withRecord("project.json", CHECKSUM, 1), "project.json does not match its checksum"],
  ["understates a size", withRecord("table", SIZE, 10), "table does not match"],
  ["has a huge table", withRecord("table", SIZE, 1.9e9), "limit of 512 MB"],
  ["has a model that swells", withRecord("model.onnx", SIZE, 1.9e9), "limit of 512 MB"],
  ["has a huge manifest", withRecord("project.json", SIZE, 3e8), "limit of 256 MB"],
  ["is another archive", withParts({ "project.json": undefined }), "it has no project.json"],
  ["has no JSON", withParts({ "project.json": strToU8("{") }), "project.json is not JSON"],
  ["holds null", withParts({ "project.json": strToU8("null") }), "project.json is not valid"],
  ["lacks its table", withParts({ table: undefined }), "plänts.csv is absent"],
  ["lacks its test file", withParts({ test: undefined }), "later.csv is absent"],
  ["has another model", withParts({ "model.onnx": Uint8Array.of(1) }), "mine.onnx has changed"],
  [
    "is from a later release",
    withFields({ format: 3, trees: 0 }),
    "format 3, and this Copse reads up to format 2",
  ],
  ["names no table", withFields({ file: undefined }), "must name a file or a sample"],
  ["has a wrong setting", withFields({ settings: { depth: -1 } }), "settings.depth is not valid"],
  ["has an unknown setting", withFields({ settings: { deepness: 1 } }), "settings.deepness is not valid"],
  ["has a wrong type", withFields({ read: { types: [["a", "b"]] } }), "read.types.0.1 is not valid"],
  [
    "has a broken tree",
    withFields({ trees: [{ name: "t", tree: { ...tree, nodes: [] } }] }),
    'Its tree "t" does not open',
  ],
])("a project that %s is refused, with the reason", async (_, bytes, message) => {
  const opening = unpackProject(new Blob([bytes]));
  await expect(opening).rejects.toThrow(InputError);
  await expect(opening).rejects.toThrow(message);
});

test("a changed byte is refused, or changes nothing", async () => {
  for (let place = 0; place < ARCHIVE.length; place += 7) {
    const outcome = await unpackProject(new Blob([ARCHIVE.with(place, ARCHIVE[place] ^ 16)])).catch(
      (error) => error,
    );
    if (outcome instanceof Error) expect(outcome.name, `byte ${place}`).toBe("InputError");
    else {
      expect(outcome).toEqual(PROJECT);
      expect(await outcome.file.blob.text()).toBe(fixture("plants.csv"));
    }
  }
});

test("one that came from the browser's storage opens too, without that record's own fields", async () => {
  const archive = await packProject({ ...PROJECT, id: "x", format: 3, usedAt: 1, files: [] });
  expect(strFromU8(unzipSync(await bytesOf(archive))["project.json"])).toBe(strFromU8(PARTS["project.json"]));
});
