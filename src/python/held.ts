import type { TreeEvidence } from "../study/inspect/summaries/evidence.ts";
import { neededFileColumns } from "../tree/ensemble.ts";
import { loadTree, saveTree } from "../tree/file.ts";
import type { Tree } from "../tree/tree.ts";
import { withPrintedCuts } from "./sklearn.ts";

/** A tree, as Python keeps it. */
export interface Held {
  json: string;
  /** The columns that predicting needs. Those that are `plain` may come as doubles. */
  needs: { name: string; plain: boolean }[];
  /** For a tree from scikit-learn that came with rows. */
  printed?: { tree: Tree; evidence?: TreeEvidence };
}

export function hold(tree: Tree): Held {
  const needs = neededFileColumns(tree).map(({ name, header, type, clock }) => ({
    name: header?.text ?? name,
    plain: type === "number" && !clock && !header,
  }));
  return { json: saveTree(tree), needs };
}

export function printed(held: Held): NonNullable<Held["printed"]> {
  return held.printed ?? { tree: withPrintedCuts(loadTree(held.json)) };
}
