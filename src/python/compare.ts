import { InputError } from "../core/input-error.ts";
import { shownMetric } from "../evaluate/metric-kinds.ts";
import { findLearner, LEARNERS } from "../learners/registry.ts";
import { type CompareOptions, compare } from "../library.ts";
import { scoreSavedTree } from "../study/inspect/saved-tree.ts";
import { prepareRequest } from "../study/problem/request.ts";
import { AS_OPTION, readSettings, withDefaults } from "../study/problem/spelling.ts";
import { readTestFile, type TestFile } from "../study/problem/test-file.ts";
import type { OwnOptions } from "../study/problem/text-forms.ts";
import { formatScore, metricName } from "../study/wording.ts";
import type { Table } from "../table/table.ts";
import { loadTree } from "../tree/file.ts";
import { attributesFor } from "../workspace/attributes.ts";
import { type Rows, readFrame } from "./frames.ts";
import { hold } from "./held.ts";
import { withPrintedCuts } from "./sklearn.ts";

interface Comparing extends Rows {
  test?: Uint8Array;
  options: CompareOptions;
  /** The user's own trees. One that `lacksTarget` was fitted on labels without a name. */
  own: { name: string; json: string; lacksTarget: boolean }[];
}

/** A comparison, with all that a notebook needs to show it. */
export async function compareFrames(
  { frame, read, test, options, own }: Comparing,
  context: Pick<CompareOptions, "signal" | "onProgress" | "onWarning">,
) {
  const table = await readFrame(frame, { ...read });
  const testFile =
    test && (await readTestFile({ name: "test", blob: new Blob([test as BlobPart]) }, table, { ...read }));
  const given = readSettings(
    ({ option }) => (option === "learners" ? undefined : options[option]),
    AS_OPTION,
  );

  // These come first, so that one that does not suit the table is refused before the long work.
  const scored = scoreOwnTrees(own, table, testFile, options);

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

function scoreOwnTrees(
  own: Comparing["own"],
  table: Table,
  testFile: TestFile | undefined,
  options: CompareOptions,
) {
  if (own.length === 0) return [];
  const prepared = prepareRequest(table, { ...options, learners: undefined, testFile });
  if (!testFile)
    throw new InputError(
      "Trees of your own may have seen any of these rows, so name a test set to score them on: test=frame.",
    );
  return own.map(({ name, json, lacksTarget }) => {
    if (LEARNERS.some(({ id }) => id === name))
      throw new InputError(`"${name}" is the id of a learner. Give your tree another name.`);
    const tree = loadTree(json);
    if (lacksTarget) tree.target.name = prepared.problem.target;
    const { testScore, leaves } = scoreSavedTree(prepared, tree).trial;
    return { name, testScore, leaves, tree: withPrintedCuts(tree, [table, testFile.table]) };
  });
}

/** The library gives an option to every learner that lists it, where an element is told of each learner's. */
function optionsByLearner(ids: string[], given: CompareOptions): OwnOptions {
  const ofLearner = (id: string) =>
    findLearner(id).options.flatMap(({ name }) => (given[name] === undefined ? [] : [[name, given[name]]]));
  return Object.fromEntries(ids.map((id) => [id, Object.fromEntries(ofLearner(id))]));
}
