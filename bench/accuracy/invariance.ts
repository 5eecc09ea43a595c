// Whether MetaTree's accuracy moves when a table is dressed differently.
//   npm run bench:invariance -- [--draws 2]

import { isCategory } from "../../src/table/dataset.ts";
import type { Classified } from "./contenders.ts";
import { contender } from "./contenders.ts";
import { readFlags } from "./flags.ts";
import { drawsFrom, meanAccuracies } from "./protocol.ts";
import { markdownTable, withError } from "./report.ts";

const CHANGES: Record<string, (data: Classified) => Classified> = {
  "Classes renamed": ({ target, ...data }) => {
    const labels = target.labels.map((label) => target.classes.length - 1 - label);
    return { ...data, target: { ...target, labels } };
  },
  "Columns reversed": (data) => ({ ...data, features: data.features.toReversed() }),
  "Units changed": (data) => ({
    ...data,
    features: data.features.map((feature, index) =>
      isCategory(feature)
        ? feature
        : { ...feature, values: feature.values.map((x) => x * 1.8 * 10 ** index + 32) },
    ),
  }),
};

const flags = readFlags({ draws: 2, depths: [3] });
const metatree = [contender("metatree")];
const moves = new Map(Object.keys(CHANGES).map((label): [string, number[]] => [label, []]));
for await (const table of flags.tables()) {
  const draws = drawsFrom(table, flags.draws);
  const [before] = await meanAccuracies(metatree, draws, flags.depths[0]);
  for (const [label, change] of Object.entries(CHANGES)) {
    const changed = draws.map(({ train, test }) => ({ train: change(train), test: change(test) }));
    const [after] = await meanAccuracies(metatree, changed, flags.depths[0]);
    moves.get(label)?.push(after - before);
  }
}
const rows = [...moves].map(([label, values]) => [label, withError(values)]);
console.log(markdownTable(["Change", "Points of accuracy"], rows));
