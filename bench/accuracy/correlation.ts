// Whether MetaTree's first split is more like CART's or GOSDT's, and whether it leans to the better of them.
//   npm run bench:correlation -- [--draws 20]
import { scoreTree } from "../../src/evaluate/score.ts";
import { contender } from "./contenders.ts";
import { readFlags } from "./flags.ts";
import { drawsFrom } from "./protocol.ts";
import { columnMeans, markdownTable } from "./report.ts";
import { correlation, rootSimilarity } from "./root-split.ts";

/** As in the paper: where the two rivals nearly agree, there is no side to take. */
const RIVALS_AGREE = 0.7;
const CLEAR_LEAD = 0.08;
const flags = readFlags({ draws: 20 });
const contenders = ["metatree", "cart", "gosdt"].map((id) => contender(id));

interface Sample {
  toCart: number;
  toGosdt: number;
  between: number;
  cartLead: number;
}

const samples: Sample[] = [];
for await (const table of flags.tables()) {
  for (const { train, test } of drawsFrom(table, flags.draws)) {
    const [metatree, cart, gosdt] = await Promise.all(contenders.map((each) => each.fit(train, 2)));
    samples.push({
      toCart: rootSimilarity(metatree, cart, train),
      toGosdt: rootSimilarity(metatree, gosdt, train),
      between: rootSimilarity(cart, gosdt, train),
      cartLead: scoreTree(cart, test) - scoreTree(gosdt, test),
    });
  }
}

const differing = samples.filter(({ between }) => between <= RIVALS_AGREE);
const groups: [string, Sample[]][] = [
  ["All", samples],
  ["CART and GOSDT differ", differing],
  [
    "They differ, by over 8 points of accuracy",
    differing.filter(({ cartLead }) => Math.abs(cartLead) > CLEAR_LEAD),
  ],
];
const rows = groups
  .filter(([, group]) => group.length > 0)
  .map(([label, group]) => {
    const lean = correlation(
      group.map(({ toCart, toGosdt }) => toCart - toGosdt),
      group.map(({ cartLead }) => cartLead),
    );
    const likeness = columnMeans(group.map(({ toCart, toGosdt, between }) => [toCart, toGosdt, between]));
    return [label, String(group.length), ...[...likeness, lean].map((value) => value.toFixed(2))];
  });
console.log(
  markdownTable(
    ["Samples", "Count", "MetaTree ~ CART", "MetaTree ~ GOSDT", "CART ~ GOSDT", "Lean to the better, r"],
    rows,
  ),
);
