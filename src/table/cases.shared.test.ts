import { readFileSync } from "node:fs";
import { sum } from "d3-array";
import { expect, test } from "vitest";
import { InputError } from "../core/input-error.ts";
import { LEARNERS } from "../learners/registry.ts";
import { loadModel } from "../runtime/model/node.ts";
import { loadTree, saveTree } from "../tree/file.ts";
import { predictTable } from "../tree/predict.ts";
import { treeDepth, usedColumns } from "../tree/shape.ts";
import { readTable } from "./readers/read.ts";
import { cellText, summarise } from "./summary.ts";
import { toDataset } from "./training.ts";

const folder = new URL("../../../shared/cases/", import.meta.url);
const cases = JSON.parse(readFileSync(new URL("cases.json", folder), "utf8"));

async function load(file, target) {
  const table = await readTable(readFileSync(new URL(file, folder)));
  return { table, ...toDataset(table, { target }) };
}

function expectRowsToAddUp({ nodes }, rows) {
  expect(nodes[0].rows).toBeCloseTo(rows, 6);
  for (const { rows, children } of nodes) {
    if (children) expect(sum(children, (child) => nodes[child].rows)).toBeCloseTo(rows, 6);
  }
}

/** Training accuracy, or for regression the share of the variance that is left: by predicting the table. */
function measuredFit(tree, { table, data, tableRows }) {
  const { values, classes } = predictTable(tree, table);
  const truth = table.columns.find(({ name }) => name === tree.target.name);
  const scoreOf = (row) =>
    tree.task === "regression"
      ? ((values[row] - truth.values[row]) / tree.nodes[0].deviation) ** 2
      : Number(classes[values[row]] === cellText(truth, row));
  return Array.from(tableRows, scoreOf).reduce((total, score) => total + score) / data.rows;
}

/** The same figure, from what the leaves say of their own rows. */
function claimedFit({ task, nodes, classes }) {
  const scoreOf = ({ rows, deviation, counts, prediction }) =>
    task === "regression"
      ? rows * (deviation / nodes[0].deviation) ** 2
      : counts[classes.indexOf(prediction)];
  const leaves = nodes.filter(({ split }) => !split);
  return sum(leaves, scoreOf) / nodes[0].rows;
}

/** C4.5 counts a row with a missing value in every branch, but predicts it from one. */
function sharesRows(tree, { features }) {
  const used = usedColumns(tree);
  return (
    tree.learner === "c45" &&
    features.some(({ schema, values }) => used.has(schema.name) && values.some(Number.isNaN))
  );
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
      expectRowsToAddUp(tree, data.rows);
      expect(treeDepth(tree), learner.id).toBeLessThanOrEqual(maxDepth);

      const saved = saveTree(tree);
      const reopened = loadTree(saved);
      expect(saveTree(reopened), learner.id).toBe(saved);
      const measured = measuredFit(reopened, { table, data, tableRows });
      if (!sharesRows(tree, data)) expect(measured, learner.id).toBeCloseTo(claimedFit(tree), 9);
      if (learner.id === "cart" && wanted.cartTrainAccuracy !== undefined)
        expect(measured).toBeCloseTo(wanted.cartTrainAccuracy, 9);
    }
  },
);
