import { gaussian, type Random, shuffle } from "../../src/core/random.ts";
import { rowsToRank } from "../../src/study/problem/rows-to-rank.ts";
import { allRows, type ClassTarget, type Dataset, gather } from "../../src/table/dataset.ts";
import { countClasses } from "../../src/tree/assemble.ts";
import { between, filled, logBetween, oneOf, quantile } from "./draw.ts";

type Classified = Dataset<ClassTarget>;

/** Rarer classes cost more: up to about as much as would balance them, and sometimes past that, or far past. */
export function withCosts(random: Random, data: Classified): Classified {
  const lean = between(random, 0.3, 1.1);
  const spread = random() < 0.2 ? 6 : 0.4;
  const costs = countClasses(data.target, allRows(data.rows)).map(
    (count) => Math.exp(spread * gaussian(random)) / (count + 1) ** lean,
  );
  return { ...data, target: { ...data.target, costs } };
}

/** The rarest class against the rest, weighted for the whole ranking, for its top, or for a high recall. */
export function toRank(random: Random, data: Classified): Classified {
  const counts = countClasses(data.target, allRows(data.rows));
  const positive = data.target.classes[counts.indexOf(Math.min(...counts))];
  return rowsToRank(data, { positive, ...oneOf(random, [{}, {}, { flagShare: 0.1 }, { minRecall: 0.9 }]) });
}

/** Weights that are noise, or that follow a column, or that mark the only rows whose target the columns explain. */
export function withRowWeights(random: Random, data: Dataset): Dataset {
  const { rows, features, target } = data;
  const kind = oneOf(random, ["noise", "column", "rule"]);
  const spread = logBetween(random, 0.3, 1.5);
  const { values } = oneOf(random, features);
  const share = between(random, 0.5, 0.9);
  const cut = quantile(values, share);
  const [heavy, lightOnes] = [logBetween(random, 3, 60), allRows(rows).filter(() => random() < share)];
  let weights = filled(
    rows,
    (row) => (values[row] > cut ? heavy : 1) * Math.exp(0.3 * spread * gaussian(random)),
  );
  if (kind === "noise") weights = filled(rows, () => Math.exp(spread * gaussian(random)));
  if (kind !== "rule") return { ...data, target: { ...target, weights } };

  // The light rows follow the same rule, but of other columns.
  weights.fill(heavy);
  for (const row of lightOnes) weights[row] = 1;
  const others = shuffle([...features], random);
  const mixed = features.map((feature, column) => {
    const sorted = gather(feature.values, lightOnes).sort();
    const order = lightOnes.toSorted((a, b) => others[column].values[a] - others[column].values[b] || 0);
    const own = feature.values.slice();
    for (const [rank, row] of order.entries()) own[row] = sorted[rank];
    return { ...feature, values: own };
  });
  return { rows, features: mixed, target: { ...target, weights } };
}
