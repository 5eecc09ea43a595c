import { Readable } from "node:stream";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { fit, fitEnsemble, predict, readTable } from "../index.ts";
import { predictFile } from "./predict-file.ts";

const KINDS = ["Poor", "Average", "Good", "Total hip replacement"];
const lines = Array.from({ length: 80 }, (_, row) => {
  const [kind, weight] = [row % 4, 50 + ((row * 7) % 60)];
  return `${KINDS[kind]},${weight} kg,${row % 3 ? "F" : "M"},${row}%,${100 * kind + (weight > 80 ? 10.5 : 0)}`;
});
const tree = await fit(await readTable(["kind,weight,sex,share,cost", ...lines].join("\n")), {
  learner: "cart",
  maxDepth: 3,
});

async function predicted(text: string, predictor = tree) {
  const { csv, warnings } = await predictFile(predictor, text, { keep: ({ columns }) => columns });
  const output = (await Readable.from(csv).toArray()).join("");
  return {
    cells: Papa.parse<string[]>(output.slice(0, -1), { delimiter: "," }).data.map((row) => row.slice(1)),
    warnings,
  };
}

const ODD_ROWS = [
  "Average,70,F",
  "Maximum,109,",
  "Total hip replacement,66,",
  "Total,210,",
  "Grand total,210,",
  ",,",
  "NA,NA,NA",
  "TBD,TBD,TBD",
  "---,---,---",
  "#1015,,",
  "Source: ward list,,",
];

test.each(ODD_ROWS)("the row %s keeps its place, wherever it stands", async (odd) => {
  for (const size of [3, 100]) {
    const usual = Array.from({ length: size }, (_, row) => `${row % 2 ? "Good" : "Poor"},70,M`);
    // A ruled line right under the names is part of the header.
    for (const place of [Number(odd.startsWith("---")), 2, size]) {
      const rows = ["kind,weight,sex", ...usual.toSpliced(place, 0, odd)];
      const { cells } = await predicted(`${rows.join("\r\n")}\r\n`);
      expect(cells.map(String)).toEqual(rows);
      expect(predict(tree, await readTable(rows.join("\n"), { like: tree }))).toHaveLength(size + 1);
    }
  }
});

test("titles, blank lines and notes are no rows, but an empty line in a file of one column is", async () => {
  const { cells } = await predicted(
    "Ward list\n\nkind,weight,sex\nGood,70,F\n\nPoor,90,M\n\nSource: the ward\n",
  );
  expect(cells.map(String)).toEqual(["kind,weight,sex", "Good,70,F", "Poor,90,M"]);
  const stump = await fit(await readTable("x,y\n1,a\n2,a\n8,b\n9,b"), { learner: "cart" });
  expect(predict(stump, await readTable("x\n1\n\n9\n", { like: stump }))).toHaveLength(3);
});

test("cells come back as they were written, and columns that the tree ignores draw no warning", async () => {
  const rows = [
    ["Seat", "KIND", "weight", "share", "note", "seen", "sum"],
    ["12B", "good", "70 kg", "5%", "Null", "2024-03-01T09:00:00+09:00", "1,200.50"],
    ["007", " Poor ", "90.0", "TBD", 'a "b"\nc', "2024-03-01T10:00:00+09:00", "-3%"],
  ];
  const { cells, warnings } = await predicted(Papa.unparse(rows));
  expect(cells).toEqual(rows);
  expect(warnings.join()).not.toMatch(/Seat|share|note|seen|sum/);
});

test.each(["130 lb", "9 stone", "$130"])(
  "a tree that learned kg refuses %s, and names both",
  async (weight) => {
    const unit = weight.replace(/[\d ]/g, "");
    const text = `kind,weight\nGood,${weight}\nPoor,${weight}`;
    const message = `"weight" is in "${unit}", but the tree learned it in "kg"`;
    await expect(predicted(text)).rejects.toThrow(message);
    const table = await readTable(text);
    expect(() => predict(tree, table)).toThrow(message);
  },
);

test("another mark for the same currency is accepted, and another currency is not", async () => {
  const priced = await fit(await readTable("price,y\n$1,a\n$2,a\n$8,b\n$9,b"), { learner: "cart" });
  expect(predict(priced, await readTable("price\n1 USD\n9", { like: priced }))).toEqual(["a", "b"]);
  await expect(predicted("price\n€1\n€9", priced)).rejects.toThrow(
    'is in "€", but the tree learned it in "$"',
  );
});

test("the warning that bears on most rows comes first", async () => {
  const { warnings } = await predicted("Title\n\nweight,kind\n?,Fine\n70,Fine\n80,Fine\n");
  expect(warnings[0]).toBe(
    `"kind" has an unseen category (Fine) in all 3 rows, which took the tree's way for unseen ones at its first split.`,
  );
  expect(warnings.length).toBeGreaterThan(2);
});

async function output(predictor, text, options = {}) {
  const { csv } = await predictFile(predictor, text, { keep: () => [], ...options });
  return (await Readable.from(csv).toArray()).join("").trim().split("\n");
}

test.each([
  [["2023-05-12", "2023-05-13", "2023-05-13"], "2023-05-13"],
  [["2023-05-12 08:00", "2023-05-12 08:00", "2023-05-12 08:00:01"], "2023-05-12T08:00:00"],
  [["2023-05-12T08:00+02:00", "2023-05-12T10:00+02:00", "2023-05-12T09:00+02:00"], "2023-05-12T07:00:00Z"],
  [["1:00:00", "2:00:00", "1:30:30"], "1:30:10"],
])("the mean of %j is predicted as %s", async (targets, answer) => {
  const text = ["x,y", ...targets.map((target, row) => `${row},${target}`)].join("\n");
  const table = await readTable(text);
  const stump = await fit(table, { learner: "cart", target: "y", task: "regression", maxDepth: 0 });
  expect([predict(stump, table)[0], (await output(stump, text))[1]]).toEqual([answer, answer]);
});

test("details add the leaf's number, from the left, which an ensemble does not have", async () => {
  const table = await readTable(`x,y\n${"1.5,a\n2.5,b\n3.5,c\n".repeat(5)}`);
  const steps = await fit(table, { learner: "cart", maxDepth: 2 });
  expect(await output(steps, "x\n9\n0\n2.5", { details: true })).toEqual([
    "prediction,p(a),p(b),p(c),leaf",
    "c,0,0,1,3",
    "a,1,0,0,1",
    "b,0,1,0,2",
  ]);
  const ensemble = await fitEnsemble(table, { learner: "cart", trees: 2 });
  await expect(output(ensemble, "x\n9", { details: true })).rejects.toThrow("no one leaf");
});
