import type { Command } from "commander";
import type { Contrast } from "../evaluate/contrasts.ts";
import { printable } from "../export/quote.ts";
import { type Compared, compareDirectly } from "../study/compare/direct.ts";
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
import { aligned, print, tell, warn } from "./terminal.ts";

export function addCompare(program: Command): void {
  const command = program
    .command("compare")
    .description("say which learner's tree to use, and whether the difference is real");
  addFitFlags(command, true).action((file: string, flags: FitFlags) =>
    withFitting(file, flags, true, async (fitting) => {
      const compared = await compareUntilStopped(fitting);
      fitting.status.end();
      if (!compared) return;
      if (flags.json) return print(`${JSON.stringify(compared.result)}\n`);
      warn(compared.result.warnings);
      await print(`${leaderboard(compared)}\n${whereTreesAre(flags.out)}\n`);
    }),
  );
}

/** After Ctrl+C, gives the comparison as far as it had got, which has no verdict. */
export async function compareUntilStopped({
  prepared,
  configured,
  context,
  status,
  watcher,
}: Fitting): Promise<Compared | undefined> {
  let latest: Compared | undefined;
  const onChange = (compared: Compared): void => {
    const { plan, done, total } = compared.findings;
    if (plan && !latest?.findings.plan) {
      tell(`Testing by ${describePlan(plan)}.`);
      status.show("Testing", "Ctrl+C prints what there is.");
    }
    status.advance(`${done} of ${countOf(total, "fold")}`);
    latest = compared;
  };
  try {
    return await compareDirectly(prepared, configured, context, { ...watcher, onChange });
  } catch (error) {
    if (!context.signal.aborted) throw error;
    const { done = 0, total = 0 } = latest?.findings ?? {};
    latest?.result.warnings.push(
      `Stopped ${total > 0 ? `after ${done} of ${total} folds` : "before the folds"}, so nothing was tested.`,
    );
    return latest;
  }
}

function leaderboard({
  result: { weight, positive, verdict, failures },
  findings,
  metric,
}: Compared): string {
  const rows = findings.standings
    .filter(({ id }) => !failures.some(({ learner }) => learner === id))
    .map(({ id, card, interval, heldOutScore, trial, isLeader, againstLeader, againstBaseline }) => [
      id,
      formatScore(card.score, metric),
      interval ? formatInterval(interval, metric) : NO_FIGURE,
      ...(positive === undefined
        ? [formatScore(card.mae, metric)]
        : RATES.map((rate) => formatPercent(card[rate]))),
      formatScore(heldOutScore, metric),
      formatCount(trial?.leaves ?? 1),
      isLeader ? "leader" : inWords(againstLeader),
      trial ? inWords(againstBaseline) : "",
    ]);
  const table = aligned([
    [
      "learner",
      metricName(metric),
      "95% interval",
      ...(positive === undefined ? ["MAE"] : RATES),
      "held out",
      "leaves",
      "against the leader",
      "against the baseline",
    ],
    ...rows,
    ...failures.map(({ learner, error }) => [learner, `failed: ${error}`]),
  ]);
  const remedy = verdict.leaks.length > 0 ? "Add --exclude COLUMN or --include COLUMN." : "";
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
  return `${table}${weightsLine(weight)}${rates}\n${lines.filter(Boolean).map(printable).join("\n")}\n`;
}

function inWords(contrast?: Contrast): string {
  return contrast ? describeContrast(contrast).toLowerCase() : NO_FIGURE;
}
