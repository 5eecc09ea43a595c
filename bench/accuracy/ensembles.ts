// Accuracy against the number of trees that vote.
//   npm run bench:ensembles -- [--depths 2] [--plot FILE.svg]
import { accuracy, mean } from "../../src/evaluate/metrics.ts";
import { pollTrees } from "../../src/tree/ensemble.ts";
import { paperContenders } from "./contenders.ts";
import { readFlags } from "./flags.ts";
import { drawFrom, treesOnSamples, WHOLE_TABLE } from "./protocol.ts";
import { columnMeans, markdownTable, saveLines } from "./report.ts";

const SIZES = [1, 5, 10, 20, 50, 100];
const flags = readFlags({ draws: 1 });

for (const depth of flags.depths) {
  const contenders = paperContenders(depth);
  const curves = contenders.map((): number[][] => []);
  for await (const table of flags.tables()) {
    for (let draw = 0; draw < flags.draws; draw++) {
      const { train, test } = drawFrom(table, draw, WHOLE_TABLE);
      for (const [index, contender] of contenders.entries()) {
        const trees = await treesOnSamples(contender, train, depth, Math.max(...SIZES), { voting: true });
        const scoreAt = (size: number): number => {
          // Every whole group of this size is scored, so that small ensembles are measured as well as large.
          const groups = Array.from({ length: trees.length / size }, (_, i) =>
            trees.slice(i * size, (i + 1) * size),
          );
          const votes = groups.map((group) => pollTrees(group, test.features, test.rows).winners);
          return 100 * mean(votes.map((winners) => accuracy(test.target.labels, winners)));
        };
        curves[index].push(SIZES.map(scoreAt));
      }
    }
  }

  const lines = contenders.map((contender, index) => ({ ...contender, means: columnMeans(curves[index]) }));
  console.log(`\nDepth ${depth}, ${curves[0].length / flags.draws} tables\n`);
  const rows = lines.map(({ label, means }) => [label, ...means.map((score) => score.toFixed(2))]);
  console.log(markdownTable(["Trees", ...SIZES.map(String)], rows));
  saveLines(flags.plot, {
    label: `Accuracy against ensemble size at depth ${depth}`,
    series: lines.map(({ label, style, means }) => ({
      label,
      style,
      points: means.map((y, i) => ({ x: SIZES[i], y })),
    })),
    x: { label: "Trees", log: true, ticks: SIZES },
    y: { label: "Test accuracy, %" },
  });
}
