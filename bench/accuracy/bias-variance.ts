// Splits each learner's squared error in class probabilities into bias and variance.
//   npm run bench:bias-variance -- [--draws 100]

import { sharesOfNodes } from "../../src/tree/outputs.ts";
import { leavesOfRows } from "../../src/tree/route.ts";
import type { Tree } from "../../src/tree/tree.ts";
import type { Classified } from "./contenders.ts";
import { paperContenders } from "./contenders.ts";
import { readFlags } from "./flags.ts";
import { drawFrom, PAPER_SAMPLE, treesOnSamples } from "./protocol.ts";
import { columnMeans, markdownTable } from "./report.ts";

const flags = readFlags({ draws: 100 });

/** The mean output's squared distance from the labels, and the trees' mean squared distance from it. */
function biasAndVariance(trees: Tree[], { features, rows, target }: Classified): number[] {
  const classCount = target.classes.length;
  const means = new Float64Array(rows * classCount);
  let meanSquares = 0;
  for (const tree of trees) {
    const sharesOf = sharesOfNodes(tree);
    for (const [row, leaf] of leavesOfRows(tree, features, rows).entries()) {
      for (const [label, probability] of sharesOf(leaf)) {
        means[row * classCount + label] += probability / trees.length;
        meanSquares += probability ** 2 / trees.length;
      }
    }
  }
  let [bias, variance] = [0, meanSquares];
  for (const [cell, mean] of means.entries()) {
    bias += (mean - Number(target.labels[Math.floor(cell / classCount)] === cell % classCount)) ** 2;
    variance -= mean ** 2;
  }
  return [bias / rows, variance / rows];
}

for (const depth of flags.depths) {
  const contenders = paperContenders(depth);
  const results = contenders.map((): number[][] => []);
  for await (const table of flags.tables()) {
    // The columns stay fixed, so that variance comes from the rows alone.
    const { train, test } = drawFrom(table, 0, { ...PAPER_SAMPLE, rows: Infinity });
    for (const [index, contender] of contenders.entries()) {
      results[index].push(biasAndVariance(await treesOnSamples(contender, train, depth, flags.draws), test));
    }
  }
  const rows = contenders.map(({ label }, index) => {
    const [bias, variance] = columnMeans(results[index]);
    return [label, ...[bias, variance, bias + variance].map((value) => value.toFixed(4))];
  });
  console.log(`\nDepth ${depth}, ${flags.draws} trees on each of ${results[0].length} tables\n`);
  console.log(markdownTable(["Learner", "Bias²", "Variance", "Sum"], rows));
}
