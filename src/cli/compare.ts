import type { Command } from "commander";
import type { Contrast } from "../evaluate/contrasts.ts";
import { isRanking } from "../evaluate/metric-kinds.ts";
import { printable } from "../export/quote.ts";
import { Threads } from "../runtime/threads/threads.ts";
import { type Compared, type ComparisonWatcher, compareDirectly } from "../study/compare/direct.ts";
import type { Standing } from "../study/compare/standings.ts";
import { sideTitle } from "../study/sides.ts";
import {
  describeContrast,
  describePlan,
  formatInterval,
  formatPercent,
  formatScore,
  metricName,
  NO_FIGURE,
} from "../study/wording.ts";
import { quoted } from "../table/wording.ts";
import { countOf, formatCount } from "../tree/format.ts";
import { RATES, weightsLine, whereTreesAre } from "./fit.ts";
import { addFitFlags, type FitFlags } from "./fit-flags.ts";
import { type Fitting, withFitting } from "./fitting.ts";
import { ratesTable } from "./rates.ts";
import { aligned, print, tell, warn } from "./terminal.ts";

export function addCompare(program: Command): void {
  const command = program
    .command("compare")
    .description("say which learner's tree to use, and whether the difference is real");
  addFitFlags(command, true).action((file: string, flags: FitFlags) =>
    withFitting(file, flags, true, async (fitting) => {
      const compared = await compareUntilStopped(fitting, async (compared) => {
        if (flags.json) return;
        warn(compared.result.warnings);
        await print(leaderboard(compared));
      });
      fitting.status.end();
      if (!compared) return;
      if (flags.json) return print(`${JSON.stringify(compared.result)}\n`);
      const { onForest } = compared.findings.verdict;
      await print(`${onForest ? `${printable(onForest)}\n` : ""}\n${whereTreesAre(flags.out)}\n`);
    }),
  );
}

/** After Ctrl+C, gives the comparison as far as it had got. `onFolds` hears of it once, before any forest. */
export async function compareUntilStopped(
  { prepared, configured, context, status, watcher }: Fitting,
  onFolds?: ComparisonWatcher["onVerdict"],
): Promise<Compared | undefined> {
  let latest: Compared | undefined;
  let hasVerdict = false;
  const onVerdict = async (compared: Compared): Promise<void> => {
    hasVerdict = true;
    await onFolds?.(compared);
    status.show("Growing a forest", "Ctrl+C skips it.");
  };
  const onChange = (compared: Compared): void => {
    const { plan, done, total } = compared.findings;
    if (plan && !latest?.findings.plan) {
      tell(`Testing by ${describePlan(plan)}.`);
      status.show("Testing", "Ctrl+C prints what there is.");
    }
    status.advance(`${done} of ${countOf(total, "fold")}`);
    latest = compared;
  };
  const threads = new Threads(prepared, { ...context, onProgress: undefined });
  try {
    return await compareDirectly(
      prepared,
      configured,
      context,
      { ...watcher, onChange, onVerdict },
      threads.run,
    );
  } catch (error) {
    if (!context.signal.aborted) throw error;
    if (hasVerdict) latest?.result.warnings.push("Stopped before the forest was scored.");
    if (hasVerdict || !latest) return latest;
    const { done, total } = latest.findings;
    latest.result.warnings.push(
      `Stopped ${total > 0 ? `after ${done} of ${total} folds` : "before the folds"}, so nothing was tested.`,
    );
    await onFolds?.(latest);
    return latest;
  } finally {
    threads.close();
  }
}

type Column = [title: string, cell: (line: Standing) => string];

function leaderboard({ result, findings, metric }: Compared): string {
  const { weight, positive, verdict, failures } = result;
  const scores: Column[] = [
    [
      metric === "specificityAtRecall" ? "score" : metricName(metric),
      ({ card }) => formatScore(card.score, metric),
    ],
    ["95% interval", ({ interval }) => (interval ? formatInterval(interval, metric) : NO_FIGURE)],
  ];
  const others: Column[] =
    positive === undefined
      ? [["MAE", ({ card }) => formatScore(card.mae, metric)]]
      : [...RATES, ...(isRanking(metric) ? (["flagged"] as const) : [])].map((rate) => [
          rate,
          ({ card }) => formatPercent(card[rate]),
        ]);
  // Where a rule is asked for, what it really does comes before the score that ranks it.
  const isRule = isRanking(metric) && metric !== "auc";
  const columns: Column[] = [
    ["learner", ({ id }) => id],
    ...(isRule ? [...others, ...scores] : [...scores, ...others]),
    [sideTitle(result).toLowerCase(), ({ heldOutScore }) => formatScore(heldOutScore, metric)],
    ["leaves", ({ trial }) => formatCount(trial?.leaves ?? 1)],
    ["against the leader", ({ isLeader, againstLeader }) => (isLeader ? "leader" : inWords(againstLeader))],
    ["against the baseline", ({ trial, againstBaseline }) => (trial ? inWords(againstBaseline) : "")],
  ];
  const table = aligned([
    columns.map(([title]) => title),
    ...findings.standings
      .filter(({ id }) => !failures.some(({ learner }) => learner === id))
      .map((line) => columns.map(([, cell]) => cell(line))),
    ...failures.map(({ learner, error }) => [learner, `failed: ${error}`]),
  ]);
  const remedy = verdict.kind === "leak" ? "Add --include COLUMN." : "";
  const rates =
    positive === undefined
      ? ""
      : `${printable(`Recall, precision and specificity are for ${quoted(positive)}.`)}\n`;
  const lines = [
    verdict.text,
    verdict.evidence,
    remedy,
    ...verdict.cautions.map((caution) => `Caution: ${caution}`),
  ];
  const onTestFile = ratesTable(findings.standings.flatMap(({ trial }) => trial ?? []));
  return `${table}${weightsLine(weight)}${rates}${onTestFile}\n${lines.filter(Boolean).map(printable).join("\n")}\n`;
}

function inWords(contrast?: Contrast): string {
  return contrast ? describeContrast(contrast).toLowerCase() : NO_FIGURE;
}
