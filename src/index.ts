import type { Tree } from "./tree/tree.ts";

export { InputError } from "./core/input-error.ts";
export type { Rate, Rates } from "./evaluate/rates.ts";
export { type ExportOptions, exportTree } from "./export/export-tree.ts";
export type { TextFormatId } from "./export/formats.ts";
export type { SqlDialect } from "./export/sql/dialects.ts";
export type { MaxDepth, OptionSpec, Progress } from "./learners/learner.ts";
export { LEARNERS } from "./learners/registry.ts";
export {
  type CompareOptions,
  compare,
  type EditOptions,
  type EnsembleOptions,
  editTree,
  fit,
  fitEnsemble,
  type TreeOptions,
} from "./library.ts";
export { loadModel } from "./runtime/model/load.ts";
export type { ComparisonResult } from "./study/compare/direct.ts";
export type { Edit } from "./study/edit/editing.ts";
export type { Task } from "./table/dataset.ts";
export { type ReadOptions, readTable } from "./table/readers/read.ts";
export type { Column, ColumnSchema, ColumnType, Table } from "./table/table.ts";
export type { Ensemble } from "./tree/ensemble.ts";
export { loadEnsemble, loadTree, saveTree } from "./tree/file.ts";
export { nameLeaves } from "./tree/names.ts";
export { type PredictOptions, predict, predictProbabilities } from "./tree/predict.ts";
export { simplify } from "./tree/simplify.ts";
export type { Split, Term, Tree, TreeNode } from "./tree/tree.ts";

/** A standalone SVG picture of the tree. The drawing code is loaded on the first call. */
export async function drawTree(
  tree: Tree,
  options: { theme?: "light" | "dark"; title?: string } = {},
): Promise<string> {
  const { treeToSvg } = await import("./views/tree-to-svg.tsx");
  return treeToSvg(tree, options);
}
