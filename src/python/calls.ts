// All that Python can ask for. Nothing is kept between calls, so the process can be replaced at any time.
import { InputError } from "../core/input-error.ts";
import { shownMetric } from "../evaluate/metric-kinds.ts";
import { type ExportOptions, exportTree } from "../export/export-tree.ts";
import type { TextFormatId } from "../export/formats.ts";
import { findLearner, LEARNERS } from "../learners/registry.ts";
import { type CompareOptions, compare, editTree, fit, type StudyOptions } from "../library.ts";
import type { Edit } from "../study/edit/editing.ts";
import { scoreSavedTree } from "../study/inspect/saved-tree.ts";
import type { TreeEvidence } from "../study/inspect/summaries/evidence.ts";
import { prepareRequest } from "../study/problem/request.ts";
import { AS_OPTION, readSettings, withDefaults } from "../study/problem/spelling.ts";
import { readTestFile } from "../study/problem/test-file.ts";
import type { OwnOptions } from "../study/problem/text-forms.ts";
import { formatScore, metricName } from "../study/wording.ts";
import type { ReadOptions } from "../table/readers/read.ts";
import { assembleTree, draftsOf } from "../tree/assemble.ts";
import { neededFileColumns } from "../tree/ensemble.ts";
import { loadTree, saveTree } from "../tree/file.ts";
import { predictTable } from "../tree/predict.ts";
import { leafCount } from "../tree/shape.ts";
import type { Tree } from "../tree/tree.ts";
import type { SvgOptions } from "../views/tree-to-svg.tsx";
import { attributesFor } from "../workspace/attributes.ts";
import { type Frame, readFrame } from "./frames.ts";
import { fromSklearn, type SklearnTree, withPrintedCuts } from "./sklearn.ts";

type Context = Required<Pick<StudyOptions, "signal" | "onProgress" | "onWarning">>;
export type Call = (request: never, context: Context) => unknown;

/** A tree, as Python keeps it. */
interface Held {
  json: string;
  /** The columns that predicting needs. Those that are `plain` may come as doubles. */
  needs: { name: string; plain: boolean }[];
  /** For a tree from scikit-learn that came with rows. */
  printed?: { tree: Tree; evidence?: TreeEvidence };
}

interface Rows {
  frame: Frame;
  read?: ReadOptions;
}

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

interface Comparing extends Rows {
  test?: Uint8Array;
  options: CompareOptions;
  /** The user's own trees. One that `lacksTarget` was fitted on labels without a name. */
  own: { name: string; json: string; lacksTarget: boolean }[];
}

async function compareFrames({ frame, read, test, options, own }: Comparing, context: Context) {
  const table = await readFrame(frame, { ...read });
  const testFile =
    test && (await readTestFile({ name: "test", blob: new Blob([test as BlobPart]) }, table, { ...read }));
  const given = readSettings(
    ({ option }) => (option === "learners" ? undefined : options[option]),
    AS_OPTION,
  );

  // These come first, so that one that does not suit the table is refused before the long work.
  const prepared =
    own.length > 0 ? prepareRequest(table, { ...options, learners: undefined, testFile }) : undefined;
  const scored = own.flatMap(({ name, json, lacksTarget }) => {
    if (!prepared || !testFile)
      throw new InputError(
        "Trees of your own may have seen any of these rows, so name a test set to score them on: test=frame.",
      );
    if (LEARNERS.some(({ id }) => id === name))
      throw new InputError(`"${name}" is the id of a learner. Give your tree another name.`);
    const tree = loadTree(json);
    if (lacksTarget) tree.target.name = prepared.problem.target;
    const { testScore, leaves } = scoreSavedTree(prepared, tree).trial;
    return { name, testScore, leaves, tree: withPrintedCuts(tree, [table, testFile.table]) };
  });

  const { standings, ...result } = await compare(table, { ...options, ...context, test: testFile?.table });
  const metric = shownMetric(result.metric, standings[0]?.tree.target ?? table.columns[0]);
  const noteOf = (score: number | null, kind: string): string | undefined =>
    score === null || Number.isNaN(score)
      ? undefined
      : `${formatScore(score, metric)} ${kind} ${metricName(metric)}`;
  const { text, evidence, cautions } = result.verdict;
  // In the order that they were asked for, which may settle a tie.
  const asked: readonly string[] = Array.isArray(options.learners)
    ? options.learners
    : LEARNERS.map(({ id }) => id);
  const learners = asked.filter((id) => standings.some(({ learner }) => learner === id));
  const settings = withDefaults({
    ...given,
    target: result.target,
    learners,
    options: optionsByLearner(learners, options),
  });
  return {
    ...result,
    standings: standings.map(({ tree, ...standing }) => ({
      ...standing,
      tree: hold(tree),
      title: findLearner(standing.learner).label,
      note: testFile ? noteOf(standing.testScore, "test") : noteOf(standing.mean, "cross-validated"),
    })),
    own: scored.map((line) => ({ ...line, note: noteOf(line.testScore, "test") })),
    verdictHtml: (await import("./pictures.tsx")).verdictHtml(text, [evidence, ...cautions]),
    /** For an element that is to grow the same trees. */
    attributes: { ...Object.fromEntries(attributesFor(settings)), read: read && JSON.stringify(read) },
  };
}

/** The library gives an option to every learner that lists it, where an element is told of each learner's. */
function optionsByLearner(ids: string[], given: CompareOptions): OwnOptions {
  const ofLearner = (id: string) =>
    findLearner(id).options.flatMap(({ name }) => (given[name] === undefined ? [] : [[name, given[name]]]));
  return Object.fromEntries(ids.map((id) => [id, Object.fromEntries(ofLearner(id))]));
}

function hold(tree: Tree): Held {
  const needs = neededFileColumns(tree).map(({ name, header, type, clock }) => ({
    name: header?.text ?? name,
    plain: type === "number" && !clock && !header,
  }));
  return { json: saveTree(tree), needs };
}

function printed(held: Held): NonNullable<Held["printed"]> {
  return held.printed ?? { tree: withPrintedCuts(loadTree(held.json)) };
}
