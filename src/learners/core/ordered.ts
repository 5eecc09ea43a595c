// A learner sees an ordered category as the ranks of its levels, so that every split keeps neighbours together.
import { remembered } from "../../core/remembered.ts";
import type { Dataset, Feature } from "../../table/dataset.ts";
import type { ColumnSchema } from "../../table/table.ts";
import { featureLookup } from "../../tree/route.ts";
import type { Split, Term, Tree, TreeNode } from "../../tree/tree.ts";

/** Remembered, so that every learner shares one sort. */
const ranksOf = remembered(
  ({ schema, values }: Feature): Feature => ({ schema: { name: schema.name, type: "number" }, values }),
);

export function asRanks<Data extends Dataset>(data: Data): Data {
  return {
    ...data,
    features: data.features.map((feature) => (feature.schema.ordered ? ranksOf(feature) : feature)),
  };
}

/** A tree that was grown on `asRanks(data)`, in the levels' own words. An unseen level goes as a missing value does. */
export function withLevels(tree: Tree, { features }: Dataset): Tree {
  const columns = features.map(({ schema }) => schema);
  const levelsOf = new Map(
    columns.flatMap(({ name, ordered, levels = [] }) => (ordered ? [[name, levels]] : [])),
  );
  if (levelsOf.size === 0) return tree;

  const reworded = (terms: Term[]): Term[] =>
    terms.flatMap((term) => {
      const { column, weight, fill } = term;
      const steps = levelsOf.get(column)?.slice(1);
      const weightOf = (rank: number): number => Number((weight * rank).toPrecision(15));
      return (
        steps?.map((level, step) => ({
          column,
          level,
          weight: weightOf(step + 1),
          fill: step === 0 ? fill : 0,
        })) ?? term
      );
    });
  const lookup = featureLookup(features);
  const splitOf = (split: Split): Split =>
    split.kind === "oblique"
      ? { ...split, terms: reworded(split.terms) }
      : inLevels(split, lookup(split.column).schema);
  const nodes = tree.nodes.map((node): TreeNode => {
    const { split, linear, scores } = node;
    return {
      ...node,
      ...(split && { split: splitOf(split) }),
      ...(linear && { linear: { ...linear, terms: reworded(linear.terms) } }),
      ...(scores && {
        scores: { ...scores, greedy: { ...scores.greedy, split: splitOf(scores.greedy.split) } },
      }),
    };
  });
  return { ...tree, columns, nodes };
}

/** A cut between an ordered column's ranks, as groups of its levels. Any other split stays as it is. */
export function inLevels(split: Split, { ordered, levels = [] }: ColumnSchema): Split {
  if (!ordered || split.kind !== "threshold") return split;
  const { column, threshold, missing } = split;
  const groups = [
    levels.filter((_, rank) => rank <= threshold),
    levels.filter((_, rank) => rank > threshold),
  ];
  return { kind: "category", column, groups, missing, unseen: missing };
}
