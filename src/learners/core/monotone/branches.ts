// Directions in a tree that stands already, and is being changed.
import { allRows, type Dataset } from "../../../table/dataset.ts";
import { subset } from "../../../table/subset.ts";
import type { Draft } from "../../../tree/assemble.ts";
import { Partitioner, type Visit } from "../growth/partitioner.ts";
import { ANY_MEAN, Bounds, type Range } from "./bounds.ts";

/** For each node, the least and the greatest mean among its leaves. One that no row reaches answers as its parent. */
function spansOf(visits: Visit<Draft>[], bounds: Bounds): Map<Draft, Range> {
  const spans = new Map<Draft, Range>();
  for (const { node, rows } of visits) {
    if (rows.length > 0) spans.set(node, bounds.spanOf(rows));
    for (const child of node.children ?? []) spans.set(child, spans.get(node) ?? ANY_MEAN);
  }
  for (const { node } of visits.toReversed()) {
    const below = spansBelow(node, spans);
    if (below.length > 0)
      spans.set(node, [
        Math.min(...below.map(([least]) => least)),
        Math.max(...below.map(([, most]) => most)),
      ]);
  }
  return spans;
}

const spansBelow = ({ children = [] }: Draft, spans: Map<Draft, Range>): Range[] =>
  children.map((child) => spans.get(child) ?? ANY_MEAN);

/** Each node's bounds. Any of them may change within its own, and the tree keeps its directions. */
export function boundsOfNodes(visits: Visit<Draft>[], atRoot: Bounds): Map<Draft, Bounds> {
  const spans = spansOf(visits, atRoot);
  const all = new Map([[visits[0].node, atRoot]]);
  for (const { node } of visits) {
    const { split, children = [] } = node;
    const below = split && all.get(node)?.below(split, spansBelow(node, spans));
    for (const [place, bounds] of below?.entries() ?? []) all.set(children[place], bounds);
  }
  return all;
}

/** Whether a branch keeps the directions at each of its splits, and stays within the bounds of its place. */
export function keepsTo(bounds: Bounds, visits: Visit<Draft>[]): boolean {
  const spans = spansOf(visits, bounds);
  return (
    bounds.contains(spans.get(visits[0].node) ?? ANY_MEAN) &&
    visits.every(({ node }) => !node.split || bounds.separates(node.split, spansBelow(node, spans)))
  );
}

/** Gives the rows that reach a node of a tree, bounded as a new branch there must be. */
export function rowsByNode<Data extends Dataset>(root: Draft, data: Data): (node: Draft) => Data {
  const visits = new Partitioner(data).visits(root, allRows(data.rows));
  const atRoot = Bounds.of(data);
  const all = atRoot && boundsOfNodes(visits, atRoot);
  return (node) => {
    const rows = visits.find((visit) => visit.node === node)?.rows.toSorted() ?? new Int32Array();
    const some = subset(data, rows) as Data;
    const bounds = all?.get(node);
    // Below a split that breaks a direction already, the branch can only keep to it within itself.
    if (!some.bounded || !bounds?.contains(bounds.spanOf(rows))) return some;
    return { ...some, bounded: { ...some.bounded, range: bounds.range } };
  };
}
