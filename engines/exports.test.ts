import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, test } from "vitest";
import { notations } from "../src/export/test-notations.ts";
import { exportTree, fit, predict, predictProbabilities, readTable } from "../src/index.ts";
import { featuresFor } from "../src/table/conform.ts";
import { toDataset } from "../src/table/training.ts";
import { assembleTree } from "../src/tree/assemble.ts";
import { leavesOfRows } from "../src/tree/route.ts";
import { usedColumns } from "../src/tree/shape.ts";
import { withShortCuts } from "../src/tree/short-cuts.ts";
import { randomTree } from "../src/tree/test-trees.ts";
import { ENGINES } from "./engines.ts";
import { described, fileOf } from "./files.ts";

const folder = mkdtempSync(join(tmpdir(), "copse-engines-"));
afterAll(() => rmSync(folder, { recursive: true }));
let files = 0;
function saved(file) {
  const path = join(folder, `${++files}.csv`);
  writeFileSync(path, file.text);
  return { ...file, path };
}

/** Trees from one file, to be run on another that has new rows too. */
async function caseOf(style, seed) {
  const table = await readTable(fileOf(style, 300, seed).text);
  const classes = { target: "renewed", exclude: ["id", "worth"], maxDepth: 4 };
  const numbers = { target: "worth", exclude: ["id", "renewed"], maxDepth: 3 };
  const [byClass, byNumber] = [classes, numbers].map((options) => toDataset(table, options).data);
  const everyColumn = byNumber.features.flatMap(({ schema: { name, levels } }) =>
    (levels ?? [undefined]).map((level, place) => ({ column: name, level, weight: 1 + place, fill: 0.5 })),
  );
  const trees = [
    await fit(table, { ...classes, learner: "cart" }),
    await fit(table, { ...classes, learner: "c45" }),
    await fit(table, { ...classes, learner: "oc1" }),
    await fit(table, { ...numbers, learner: "cart" }),
    withShortCuts(randomTree(byClass, 4, seed), byClass),
    // One leaf that adds up every column, so that a single misread cell shows.
    assembleTree({ linear: { terms: everyColumn, intercept: 0 } }, byNumber, { learner: "sum", options: {} }),
  ];
  return { file: saved(fileOf(style, 500, seed)), trees };
}

const cases = [await caseOf("R", 1), await caseOf("pandas", 2)];

async function expected(tree, file, details) {
  const table = await readTable(file.text, { like: tree });
  const predictions = predict(tree, table);
  if (!details) return predictions.map((prediction) => [prediction]);
  const leaves = leavesOfRows(tree, featuresFor(table, tree.columns), table.rows);
  const numberOf = (leaf) => tree.nodes.slice(0, leaf + 1).filter((node) => !node.split).length;
  const shares = tree.task === "regression" ? [] : predictProbabilities(tree, table);
  return predictions.map((prediction, row) => [prediction, numberOf(leaves[row]), ...(shares[row] ?? [])]);
}

/** A command line prints a number as text, and SQLite's prints 15 digits. */
const agrees = (got, wanted) =>
  typeof wanted === "number" ? Math.abs(got - wanted) <= 1e-14 * Math.abs(wanted) : got === wanted;

test("the files have every kind of column, and the trees use them all and an oblique split", () => {
  for (const { trees } of cases) {
    expect(trees[0].columns.map(({ type }) => type).join()).toBe(
      "number,number,category,category,category,date,date,date,number,number,category",
    );
    expect(new Set(trees.slice(0, 4).flatMap((tree) => [...usedColumns(tree)])).size).toBeGreaterThan(8);
    expect(trees[2].nodes.some(({ split }) => split?.kind === "oblique")).toBe(true);
  }
});

test.each(ENGINES)("$name gives predict's answers, in two time zones", async ({ format, dialect, run }) => {
  // The plain query has no key, and runs only where rows keep their order.
  const keyOf = (details) => (format === "sql" && (dialect || details) ? ["id"] : undefined);
  const jobs = ["UTC", "Asia/Tokyo"].flatMap((zone) =>
    cases.map(({ file, trees }) => {
      const asked = trees.flatMap((tree) => [false, true].map((details) => ({ tree, details })));
      const sources = asked.map(({ tree, details }) =>
        exportTree(tree, format, { dialect, details, keep: keyOf(details) }),
      );
      return { file, zone, asked, sources };
    }),
  );
  const outcomes = await run(jobs);
  for (const [job, { file, zone, asked }] of jobs.entries()) {
    for (const [place, { tree, details }] of asked.entries()) {
      const rows = outcomes[job][place];
      expect(typeof rows === "string" ? rows : "").toBe("");
      if (keyOf(details)) rows.sort((a, b) => a[0] - b[0]);
      const wanted = (await expected(tree, file, details)).map((cells, id) =>
        keyOf(details) ? [id, ...cells] : cells,
      );
      const wrong = wanted.flatMap((cells, row) =>
        cells.every((cell, column) => agrees(rows[row][column], cell))
          ? []
          : [{ row, wanted: cells, got: rows[row] }],
      );
      expect(rows).toHaveLength(wanted.length);
      expect(wrong.slice(0, 3), `${tree.learner} in ${zone}, with "${file.missing}" for missing`).toEqual([]);
    }
  }
});

const FAULTS = new URL("../../shared/faults/", import.meta.url);

/** Each file, with the tree that it gives by default, and one for each of its columns, to be sure that it is read. */
const faults = await Promise.all(
  readdirSync(FAULTS)
    .filter((name) => name.startsWith("export-"))
    .map(async (name) => {
      const url = new URL(name, FAULTS);
      const text = readFileSync(url, "utf8");
      const table = await readTable(text);
      const names = table.columns.map((column) => column.name);
      const target = names.pop();
      const trees = { [name]: await fit(table, { learner: "cart", target }) };
      for (const column of names) {
        const exclude = names.filter((other) => other !== column);
        trees[`${name}, by ${column}`] = await fit(table, {
          learner: "cart",
          target,
          exclude,
          include: [column],
        });
      }
      return { file: { ...described(text, table), path: fileURLToPath(url) }, trees };
    }),
);
const { text, trees } = await notations();
/** Where a loader destroys what the tree needs, the export must stop. */
const LOSSES = [
  { engine: "csv.DictReader", column: "score", says: "first column named" },
  { engine: "JavaScript, on numbers", column: "German", says: "as text" },
];
const written = { file: saved(described(text, await readTable(text))), trees };

test.each(ENGINES)(
  "$name reads the file that the tree was grown from",
  async ({ name, format, dialect, run }) => {
    const jobs = [...faults, written].map(({ file, trees }) => {
      const asked = Object.entries(trees).flatMap(([title, tree]) =>
        (file === written.file ? [false] : [false, true]).map((details) => ({ title, tree, details })),
      );
      const sources = asked.map(({ tree, details }) => exportTree(tree, format, { dialect, details }));
      return { file, zone: "Asia/Tokyo", asked, sources };
    });
    const outcomes = await run(jobs);
    for (const [job, { file, asked }] of jobs.entries()) {
      for (const [place, { title, tree, details }] of asked.entries()) {
        const rows = outcomes[job][place];
        const loss = LOSSES.find(
          ({ engine, column }) => name.startsWith(engine) && usedColumns(tree).has(column),
        );
        if (loss) {
          expect.soft(rows, title).toContain(loss.says);
          continue;
        }
        const wanted = await expected(tree, file, details);
        const got =
          typeof rows === "string"
            ? rows
            : rows.map((cells, row) =>
                cells.map((cell, column) => (agrees(cell, wanted[row][column]) ? wanted[row][column] : cell)),
              );
        expect.soft(got, title).toEqual(wanted);
      }
    }
  },
);

const UNREADABLE = [
  { learned: ["5", "2000"], given: '"1,200"', says: /plain number|to float|to DOUBLE/ },
  { learned: ["5.5 kg", "90 kg"], given: "130 lb", says: /plain number|to float|to DOUBLE/ },
  { learned: ["2024-01-20", "2024-03-20"], given: "20 March 2024", says: /ISO|isoformat/ },
];

test.each(ENGINES)("$name fails loudly on a value that it cannot read", async ({ format, dialect, run }) => {
  const jobs = await Promise.all(
    UNREADABLE.map(async ({ learned: [low, high], given }) => {
      const tree = await fit(await readTable(`x,y\n${low},a\n${low},a\n${high},b\n${high},b`), {
        learner: "cart",
      });
      const file = saved({
        text: `x,y\n${low},a\n${given},b\n`,
        missing: "",
        columns: [
          ["x", "label"],
          ["y", "label"],
        ],
      });
      return { file, zone: "UTC", sources: [exportTree(tree, format, { dialect })] };
    }),
  );
  expect((await run(jobs)).flat(1)).toEqual(UNREADABLE.map(({ says }) => expect.stringMatching(says)));
});

test.each(ENGINES)(
  "$name gives predict's answer or fails where a loader rewrites labels",
  async ({ format, dialect, run }) => {
    const jobs = await Promise.all(
      [
        ["007", "010"],
        ["None", "Some"],
      ].map(async ([one, other]) => {
        const text = `x,y\n${`${one},a\n`.repeat(3)}${`${other},b\n`.repeat(4)}`;
        const file = saved({
          text,
          missing: "",
          columns: [
            ["x", one === "007" ? "integer" : "label"],
            ["y", "label"],
          ],
        });
        return {
          file,
          zone: "UTC",
          sources: [exportTree(await fit(await readTable(text), { learner: "cart" }), format, { dialect })],
        };
      }),
    );
    for (const [outcome] of await run(jobs)) expect(String(outcome)).toMatch(/^a,a,a,b,b,b,b$|as text/);
  },
);
