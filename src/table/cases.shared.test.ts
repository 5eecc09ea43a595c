import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { InputError } from "../core/input-error.ts";
import { LEARNERS } from "../learners/registry.ts";
import { loadModel } from "../runtime/model/node.ts";
import { predictTable } from "../tree/predict.ts";
import { readTable } from "./readers/read.ts";
import { cellText, summarise } from "./summary.ts";
import { toDataset } from "./training.ts";

const folder = new URL("../../../shared/cases/", import.meta.url);
const cases = JSON.parse(readFileSync(new URL("cases.json", folder), "utf8"));

async function load(file, target) {
  const table = await readTable(readFileSync(new URL(file, folder)));
  return { table, ...toDataset(table, { target }) };
}

test.each(cases.filter((each) => each.expect.refused))(
  "$file is refused",
  async ({ file, target, expect: wanted }) => {
    const error = await load(file, target).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message.toLowerCase()).toContain(wanted.refused.toLowerCase());
  },
);

test.each(cases.filter((each) => !each.expect.refused))(
  "$file: $why",
  async ({ file, target, expect: wanted }) => {
    const { table, data, tableRows, warnings } = await load(file, target);
    const columns = new Map(summarise(table).map((column) => [column.name, column]));
    const each = (map, check) =>
      Object.entries(map ?? {}).map(([name, value]) => check(columns.get(name), value));

    expect(table.rows).toBe(wanted.rows);
    each(wanted.columns, (column, type) => expect(column).toMatchObject({ type }));
    each(wanted.missing, (column, missing) => expect(column).toMatchObject({ missing }));
    each(wanted.ranges, (column, [min, max]) => expect(column).toMatchObject({ min, max }));
    if (wanted.classes) expect(data.target.classes).toEqual(wanted.classes);
    if (wanted.warns)
      expect([...table.warnings, ...warnings].join("\n").toLowerCase()).toContain(wanted.warns);

    for (const learner of LEARNERS.filter(({ tasks }) => tasks.includes(data.target.task))) {
      const maxDepth = learner.id === "cart" ? (wanted.depth ?? 2) : 2;
      const tree = await learner.fit(data, { maxDepth, seed: 0 }, { loadModel });
      expect(tree.nodes.length).toBeGreaterThan(0);
      if (learner.id !== "cart" || wanted.cartTrainAccuracy === undefined) continue;
      const { values, classes } = predictTable(tree, table);
      const truth = table.columns.find(({ name }) => name === target);
      const right = tableRows.filter((row) => classes[values[row]] === cellText(truth, row));
      expect(right.length / data.rows).toBeCloseTo(wanted.cartTrainAccuracy, 9);
    }
  },
);
