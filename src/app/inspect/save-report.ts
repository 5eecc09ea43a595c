import { abortable } from "../../core/abortable.ts";
import { InputError } from "../../core/input-error.ts";
import { usesModel } from "../../learners/learner.ts";
import type { TableHandle } from "../../runtime/workers/table-handle.ts";
import { compare, withReference } from "../../study/compare/compare.ts";
import { candidateOf } from "../../study/compare/comparison.ts";
import { matchName } from "../../table/find-column.ts";
import type { ReadOverrides } from "../../table/readers/options.ts";
import { saveTree } from "../../tree/file.ts";
import { namesOfLeaves } from "../../tree/names.ts";
import { download } from "../../ui/download.ts";
import { reportPage } from "../../views/report/report-page.tsx";
import { hasReference } from "../../workspace/comparing.ts";
import { notify, tab, workspace } from "../store/app.ts";
import { treeToExport } from "./exported.ts";
import { executorFor } from "./save-leaves.ts";
import { fileStem, mergesLeaves, type Subject } from "./subject.ts";

/** Hands the user a tree's report. A change to the table or the settings meanwhile would mix two studies, and stops it. */
export async function saveReport(subject: Subject): Promise<void> {
  const stop = new AbortController();
  const unsubscribe = workspace.store.subscribe((state, before) => {
    if (state.table === before.table && state.settings === before.settings) return;
    stop.abort();
    notify({
      tone: "warning",
      text: "The report was not written, since the trees changed. Ask for it again.",
    });
  });
  const save = async (signal: AbortSignal): Promise<void> => {
    const page = await abortable(writeReport(subject, signal), signal);
    download(`${fileStem(subject)}-report.html`, page, "text/html");
  };
  await tab.notices
    .during("Writing the report, which waits for the verdict…", save, stop)
    .finally(unsubscribe);
}

async function writeReport(subject: Subject, signal: AbortSignal): Promise<string> {
  const run = executorFor(subject, signal);
  const tree = treeToExport(subject);
  const facts = await run("gatherReport", tree);
  await workspace.settled();
  const { table, sample, model, panels, comparison } = workspace.state;
  if (!table) throw new InputError("There is no table to report on.");

  // The command refits every learner where nothing is held out, so the verdict must be of those trees.
  const candidates = await Promise.all(
    (comparison?.candidates ?? []).map(async (candidate) => {
      if (!subject.allRows) return candidate;
      const configuration = { learner: candidate.learner, options: candidate.options };
      return candidateOf(configuration, (await run("fit", configuration)).trial);
    }),
  );
  // The page's folds are remembered, so this repeats none of them.
  workspace.store.setState({ isPaused: false });
  const compared = { study: facts.study, candidates };
  const reference = hasReference(workspace.state);
  let findings = comparison && (await compare(run, compared, { signal }));
  if (findings && reference) findings = await withReference(run, compared, findings, signal);

  const learner = subject.panel.configuration?.learner.id;
  const about = learner ?? `${fileStem(subject)}.json`;
  const file = table.source.name;
  return reportPage({
    facts,
    verdict: findings?.verdict,
    recipe: {
      ...{ file, read: overridesInForce(table), problem: facts.study.problem, about, reference },
      test: facts.study.testFile,
      configurations: candidates,
      simplify: mergesLeaves(subject),
      names: namesOfLeaves(tree),
      ...workspace.state.settings.report,
      model: candidates.some(usesModel) ? model?.name : undefined,
    },
    isCutShort: panels.some(
      ({ configuration, state, fittedFor }) => configuration && state === "done" && !fittedFor,
    ),
    // The command needs these, and nobody has them as files.
    attachments: [
      ...(sample ? [{ name: file, text: await table.source.blob.text() }] : []),
      ...(learner ? [] : [{ name: about, text: saveTree(subject.fitted.trial.tree) }]),
    ],
  });
}

/** The page passes over a correction to a column that the file lacks, which the command would refuse. */
function overridesInForce({ source: { options = {} }, info }: TableHandle): ReadOverrides {
  const names = info.columns.map(({ name }) => name);
  const isKnown = ([name]: [string, unknown]): boolean => matchName(names, name) !== undefined;
  return { ...options, types: options.types?.filter(isKnown), orders: options.orders?.filter(isKnown) };
}
