// MetaTree without its network or its teacher, and beside other networks, such as those of `training/train.py --hide`.
//   npm run bench:ablations -- [--depths 2,3,4] [--draws 4] [--model FILE.onnx] [--plot FILE.svg]
import { contender, WITHOUT_NETWORK, WITHOUT_TEACHER, withModel } from "./contenders.ts";
import { readFlags } from "./flags.ts";
import { drawsFrom, meanAccuracies } from "./protocol.ts";
import { columnMeans, markdownTable, saveBars, withError } from "./report.ts";

const flags = readFlags({ draws: 4, depths: [2, 3, 4] });
const variants = [contender("metatree"), ...flags.models.map(withModel), WITHOUT_NETWORK, WITHOUT_TEACHER];
const rows = variants.map(({ label }) => [label]);

for (const depth of flags.depths) {
  const leads: number[][] = [];
  for await (const table of flags.tables()) {
    const [cart, ...rest] = await meanAccuracies(
      [contender("cart"), ...variants],
      drawsFrom(table, flags.draws),
      depth,
    );
    leads.push(rest.map((score) => score - cart));
  }
  for (const [index, row] of rows.entries()) row.push(withError(leads.map((lead) => lead[index])));
  saveBars(flags.plot, {
    label: `Ablations at depth ${depth}`,
    bars: columnMeans(leads).map((value, index) => ({ ...variants[index], value })),
    axis: { label: `Points above CART at depth ${depth}`, format: (points) => points.toFixed(2) },
  });
  console.error(`Depth ${depth} is done.`);
}
console.log(markdownTable(["Points above CART", ...flags.depths.map((depth) => `Depth ${depth}`)], rows));
