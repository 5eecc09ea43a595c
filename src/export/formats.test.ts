import { readFileSync } from "node:fs";
import { instance } from "@viz-js/viz";
import { expect, test } from "vitest";
import { assembleTree } from "../tree/assemble.ts";
import { loadTree } from "../tree/file.ts";
import { awkwardData, HOSTILE_TEXTS, zigzagTree } from "../tree/test-trees.ts";
import { exportTree } from "./export-tree.ts";
import { TEXT_FORMATS } from "./formats.ts";
import { printable, readable } from "./quote.ts";

const example = loadTree(readFileSync(new URL("../tree/fixtures/format-1-classes.json", import.meta.url)));

test.each(TEXT_FORMATS.filter(({ id }) => id !== "json"))(
  "$label of the example tree",
  async ({ id, extension }) => {
    await expect(exportTree(example, id)).toMatchFileSnapshot(`__snapshots__/example.${extension}`);
  },
);

test.each(TEXT_FORMATS)("$label of a deep tree grows in step with it", ({ id }) => {
  const write = (tree) => exportTree(tree, id);
  expect(write(zigzagTree(4000).tree).length).toBeLessThan(11 * write(zigzagTree(400).tree).length * 1.1);
});

test("an unknown format lists the known ones", () => {
  expect(() => exportTree(example, "java")).toThrow("rules, sql, js, python, dot, mermaid, json");
});

/** Each hostile text names a column that is split on. */
const hostile = assembleTree(
  HOSTILE_TEXTS.reduce(
    (below, column) => ({ split: { kind: "missing", column }, children: [below, {}] }),
    {},
  ),
  awkwardData("classification", 100),
  { learner: "test", options: {} },
);
const shown = expect.arrayContaining(HOSTILE_TEXTS.map(readable));

test("Graphviz draws every name as it was written", async () => {
  const json = (await instance()).renderString(exportTree(hostile, "dot"), { format: "json" });
  const drawn = JSON.parse(json).objects.flatMap((box) => box._ldraw_.flatMap((step) => step.text ?? []));
  // This output format doubles each backslash that it draws.
  expect(drawn.map((text) => text.replaceAll("\\\\", "\\"))).toEqual(shown);
});

test("Mermaid gets every name with its syntax written as entities", () => {
  const lines = exportTree(hostile, "mermaid")
    .trimEnd()
    .split("\n")
    .slice(1, 1 + hostile.nodes.length);
  const labels = lines.flatMap((line) => line.match(/^ {2}n\d+[[(]"([^"]*)"[\])]$/)[1].split("<br>"));
  expect(labels.join("").replace(/#\d+;/g, "")).not.toMatch(/[<>&#`$*_[\]{}|\\]/);
  expect(labels.map((label) => label.replace(/#(\d+);/g, (_, code) => String.fromCharCode(code)))).toEqual(
    shown,
  );
});

test("Mermaid is given no formula or icon", () => {
  const nodes = [{ rows: 1, prediction: "$$x$$ fa:fa-user", counts: [1] }];
  expect(exportTree({ ...example, classes: [nodes[0].prediction], nodes }, "mermaid")).toContain(
    "#36;\u2060#36;x#36;\u2060#36; fa#58;\u2060fa-user",
  );
});

test("Mermaid is given no direction inside a label", () => {
  const nodes = [{ rows: 1, prediction: "direction LR", counts: [1] }];
  expect(exportTree({ ...example, classes: ["direction LR"], nodes }, "mermaid")).toContain(
    "direction#32;LR",
  );
});

test("a tree too large for Mermaid says so", () => {
  const warnings = [];
  const lengths = [300, 600].map(
    (depth) =>
      exportTree(zigzagTree(depth).tree, "mermaid", { onWarning: (text) => warnings.push(text) }).length,
  );
  expect(lengths.map((length) => length > 50_000)).toEqual([false, true]);
  expect(warnings).toEqual([expect.stringContaining("up to 50,000 characters")]);
});

test.each([
  ["python", { dialect: "postgres" }, 'The option "dialect" is for sql, not for python'],
  ["rules", { details: true }, '"details" is for sql, js and python'],
  ["js", { keep: ["id"] }, '"keep" is for sql'],
  ["sql", { dialect: "oracle" }, "sqlite, duckdb, postgres, mysql, spark"],
  ["sql", { keep: "id" }, "a list of names"],
])("%s refuses %j", (format, options, message) => {
  expect(() => exportTree(example, format, options)).toThrow(message);
});

test("SQL with a dialect, details and a key", async () => {
  const sql = exportTree(example, "sql", { dialect: "postgres", details: true, keep: ["id", "leaf"] });
  await expect(sql).toMatchFileSnapshot("__snapshots__/details.sql");
});

test.each(["sql", "js", "python"])(
  "%s leaves out a split whose leaves agree, unless details are asked for",
  (format) => {
    const agreeing = { ...example, nodes: example.nodes.map((node) => ({ ...node, prediction: "tall" })) };
    expect(exportTree(agreeing, format)).not.toContain("height");
    expect(exportTree(agreeing, format, { details: true })).toContain("height");
  },
);

test("rules keep each name on one line, with nothing that a terminal obeys", () => {
  const rules = exportTree(hostile, "rules");
  for (const name of HOSTILE_TEXTS) expect(rules).toContain(`${readable(name)} is missing`);
  expect(printable("a\u001b[2J\r\nb\u202e")).toBe("a\\u001b[2J b\\u202e");
});

test("right-to-left names are set apart in rules and diagrams, and code gains no marks", () => {
  expect(exportTree(hostile, "rules")).toMatch(/\u2068[^\n]*نوع\u2069 is missing/);
  expect(exportTree(hostile, "dot")).toContain("نوع&#8297;");
  for (const format of ["dot", "mermaid", "sql", "js", "python"])
    expect(exportTree(hostile, format)).not.toMatch(/[\u2068\u2069]/);
});

const costly = { ...example, classWeights: undefined, costs: [1, 5], positive: "tall" };

test.each(TEXT_FORMATS.filter(({ id }) => ["rules", "dot", "mermaid"].includes(id)))(
  "$label of a tree with a class to catch",
  async ({ id, extension }) => {
    await expect(exportTree(costly, id)).toMatchFileSnapshot(`__snapshots__/positive.${extension}`);
  },
);

test.each(["sql", "js", "python"])(
  "%s gains one comment on the costs, whatever the class is called",
  (id) => {
    for (const name of HOSTILE_TEXTS) {
      const plain = {
        ...example,
        classes: ["other", name],
        classWeights: undefined,
        nodes: [{ rows: 1, prediction: "other", counts: [1, 0] }],
      };
      const before = exportTree(plain, id).split("\n");
      const lines = exportTree({ ...plain, costs: [1, 5] }, id).split(/[\n\r\u2028\u2029]/);
      expect(lines.toSpliced(3, 1)).toEqual(before);
      expect(lines[3]).toMatch(/^(--|#|\/\/) Missing a row of ".*" costs 5 false alarms/);
      expect(lines[3]).not.toContain("</");
    }
  },
);
