// All that Python can ask for. Nothing is kept between calls, so the process can be replaced at any time.
import { InputError } from "../core/input-error.ts";
import { type ExportOptions, exportTree } from "../export/export-tree.ts";
import type { TextFormatId } from "../export/formats.ts";
import { editTree, fit, type StudyOptions } from "../library.ts";
import type { Edit } from "../study/edit/editing.ts";
import { scoreSavedTree } from "../study/inspect/saved-tree.ts";
import { prepareRequest } from "../study/problem/request.ts";
import { assembleTree, draftsOf } from "../tree/assemble.ts";
import { neededFileColumns } from "../tree/ensemble.ts";
import { loadTree, saveTree } from "../tree/file.ts";
import { predictTable } from "../tree/predict.ts";
import { leafCount } from "../tree/shape.ts";
import type { SvgOptions } from "../views/tree-to-svg.tsx";
import { compareFrames } from "./compare.ts";
import { type Frame, type Rows, readFrame } from "./frames.ts";
import { type Held, hold, printed } from "./held.ts";
import { fromSklearn, type SklearnTree, withPrintedCuts } from "./sklearn.ts";

type Context = Required<Pick<StudyOptions, "signal" | "onProgress" | "onWarning">>;
export type Call = (request: never, context: Context) => unknown;

export const CALLS = {
  load: ({ json }: { json: string }) => hold(loadTree(json)),

  async fit({ frame, read, options }: Rows & { options: StudyOptions }, context: Context) {
    return hold(await fit(await readFrame(frame, { ...read }), { ...options, ...context }));
  },

  /** Classes come back as positions in the tree's `classes`, and `shares` as each row's leaf and each leaf's. */
  async predict({ json, frame, shares }: Rows & { json: string; shares: boolean }, { onWarning }: Context) {
    const tree = loadTree(json);
    if (shares && tree.task === "regression")
      throw new InputError("A regression tree has no classes to give probabilities for. Use predict.");
    const table = await readFrame(frame, { like: tree }, neededFileColumns(tree));
    for (const warning of table.warnings) onWarning(warning);
    const { values, probabilities, leaf = () => 0, classes } = predictTable(tree, table, { onWarning });
    if (!shares) return values;
    const leaves = new Int32Array(table.rows);
    const byLeaf = new Float64Array((leafCount(tree) + 1) * classes.length).fill(Number.NaN);
    for (let row = 0; row < table.rows; row++) {
      leaves[row] = leaf(row);
      const start = leaves[row] * classes.length;
      if (Number.isNaN(byLeaf[start])) byLeaf.set(probabilities(row), start);
    }
    return { leaves, byLeaf };
  },

  async edit({ json, frame, edit }: Rows & { json: string; edit: Edit }, context: Context) {
    const tree = loadTree(json);
    return hold(await editTree(tree, await readFrame(frame, { like: tree }), edit, context));
  },

  export(
    { tree, format, options }: { tree: Held; format: TextFormatId; options: ExportOptions },
    { onWarning }: Context,
  ) {
    const isForPeople = ["rules", "dot", "mermaid"].includes(format);
    return exportTree(isForPeople ? printed(tree).tree : loadTree(tree.json), format, {
      ...options,
      onWarning,
    });
  },

  async draw({ tree: held, options }: { tree: Held; options: SvgOptions }) {
    if (options.theme !== "light" && options.theme !== "dark")
      throw new InputError(`The theme must be "light" or "dark", not "${options.theme}".`);
    const { tree, evidence } = printed(held);
    return (await import("../views/tree-to-svg.tsx")).treeToSvg(tree, { ...options, evidence });
  },

  async pictures({ trees }: { trees: { tree: Held; title?: string; note?: string }[] }) {
    const { picturesHtml } = await import("./pictures.tsx");
    return picturesHtml(trees.map((each) => ({ ...each, ...printed(each.tree) })));
  },

  fromSklearn: adoptSklearnTree,
  compare: compareFrames,
} satisfies Record<string, Call>;

async function adoptSklearnTree(
  { fitted, frame }: { fitted: SklearnTree; frame?: Frame },
  { onWarning }: Context,
): Promise<Held> {
  const tree = loadTree(saveTree(fromSklearn(fitted)));
  const { target, columns: include, weight } = fitted;
  const table = frame && (await readFrame(frame, {}));
  const prepared = table && prepareRequest(table, { target, task: tree.task, weight, include, testShare: 0 });
  const short = withPrintedCuts(tree, table && [table]);
  const evidence = prepared && scoreSavedTree(prepared, short).evidence;
  if (prepared && !evidence)
    onWarning("The tree has no charts, since these are not the rows and weights that it was fitted on.");

  if (tree.task === "regression" && tree.nodes[0].deviation === undefined) {
    if (evidence) {
      const counted = assembleTree(draftsOf(tree)[0], prepared.train, tree);
      for (const [node, { deviation }] of counted.nodes.entries())
        tree.nodes[node].deviation = short.nodes[node].deviation = deviation;
    } else
      onWarning(
        "With this criterion, scikit-learn keeps no deviations, so they show as 0. Give X and y to count them.",
      );
  }
  return { ...hold(tree), ...(table && { printed: { tree: short, evidence } }) };
}
