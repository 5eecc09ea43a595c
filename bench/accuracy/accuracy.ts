// Single trees on held-out rows: accuracy, ranks, first places and the Friedman-Holm test.
//   npm run bench:accuracy -- [--depths 2,3,4] [--draws 10] [--whole] [--model FILE.onnx] [--licketysplit]
// LicketySPLIT needs Python with bench/speed/peers/requirements.txt. It is left out of the paper's ranks.
import { paperContenders, withModel } from "./contenders.ts";
import { readFlags } from "./flags.ts";
import { licketySplitAccuracies } from "./licketysplit.ts";
import { drawsFrom, meanAccuracies, PAPER_SAMPLE, WHOLE_TABLE } from "./protocol.ts";
import { leads, rankingTable } from "./ranking.ts";
import { withError } from "./report.ts";

const flags = readFlags({ draws: 10, depths: [2, 3, 4] });
const size = flags.whole ? WHOLE_TABLE : PAPER_SAMPLE;
const extras = flags.models.map(withModel);
const peers = flags.licketysplit ? [{ label: "LicketySPLIT" }] : [];
const licketySplit: number[][] = [];
if (flags.licketysplit) {
  for await (const table of flags.tables()) {
    licketySplit.push(licketySplitAccuracies(drawsFrom(table, flags.draws, size), flags.depths));
  }
}

for (const [position, depth] of flags.depths.entries()) {
  const ranked = paperContenders(depth);
  const contenders = [...ranked, ...extras];
  const scores: number[][] = [];
  for await (const table of flags.tables()) {
    scores.push(await meanAccuracies(contenders, drawsFrom(table, flags.draws, size), depth));
  }
  for (const [table, byDepth] of licketySplit.entries()) scores[table].push(byDepth[position]);
  console.log(
    `\nDepth ${depth}, ${flags.whole ? "whole tables" : "256 rows x 10 columns"}, ${flags.draws} draws\n`,
  );
  console.log(rankingTable([...contenders, ...peers], scores, ranked.length));
  if (!flags.licketysplit) continue;
  for (const metatree of [ranked[0], ...extras]) {
    const lead = leads(scores, contenders.indexOf(metatree), contenders.length);
    console.log(`Points above LicketySPLIT: ${metatree.label} ${withError(lead)}.`);
  }
}
