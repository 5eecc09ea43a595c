// The paper's Tree-of-prompts experiment: each column is a language model's yes or no to one question about a text.
//   npm run bench:prompts -- [--depths 2,3,4] [--draws 20] [--model FILE.onnx]
import { paperContenders, withModel } from "./contenders.ts";
import { readFlags } from "./flags.ts";
import { drawsFrom, meanAccuracies } from "./protocol.ts";
import { rankingTable } from "./ranking.ts";

const flags = readFlags({ folder: "prompts", draws: 20, depths: [2, 3, 4] });
const extras = flags.models.map(withModel);

for (const depth of flags.depths) {
  const ranked = paperContenders(depth);
  const contenders = [...ranked, ...extras];
  const scores: number[][] = [];
  for await (const table of flags.tables()) {
    scores.push(await meanAccuracies(contenders, drawsFrom(table, flags.draws), depth));
  }
  console.log(`\nModel-labelled answers, depth ${depth}, 256 rows x 10 columns, ${flags.draws} draws\n`);
  console.log(rankingTable(contenders, scores, ranked.length));
}
