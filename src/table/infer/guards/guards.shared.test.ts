import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compare, fit, readTable } from "../../../index.ts";
import { usedColumns } from "../../../tree/shape.ts";
import { toDataset } from "../../training.ts";

const shared = (path: string) => readFileSync(new URL(`../../../../../shared/${path}`, import.meta.url));
const cases = JSON.parse(shared("faults/cases.json").toString());

test.each(cases.filter(({ noPick }) => noPick))("$file gets no pick", async ({ file, target }) => {
  const { verdict } = await compare(await readTable(shared(`faults/${file}`)), { target, reference: false });
  expect(verdict.pick).toBeNull();
});

test.each(cases.filter(({ notUsed }) => notUsed))("$file is not split on $notUsed", async (each) => {
  const table = await readTable(shared(`faults/${each.file}`));
  const tree = await fit(table, { target: each.target, learner: "cart", maxDepth: "none" });
  expect(usedColumns(tree)).not.toContain(each.notUsed);
});

test.each(["mushroom", "cardata_titanicsurvival", "ecdat_tuna", "house_votes_84", "soybean", "sem_hs_data"])(
  "no guard acts on %s",
  async (name) => expect(toDataset(await readTable(shared(`data/train/${name}.csv.gz`))).guards).toEqual([]),
);
