import type { Interval } from "../../evaluate/intervals.ts";
import { isRmse } from "../../evaluate/metric-kinds.ts";
import type { Recipe } from "../../export/command.ts";
import type { LearnerInfo } from "../../learners/learner.ts";
import { describeAim, describeHoldOut, listLimits } from "../../study/aim.ts";
import type { Verdict } from "../../study/compare/verdict.ts";
import type { ReportFacts } from "../../study/inspect/report.ts";
import type { Study } from "../../study/problem/problem.ts";
import { sideName } from "../../study/sides.ts";
import {
  describeBaseline,
  formatPercent,
  formatScore,
  listOf,
  metricName,
  shortListOf,
} from "../../study/wording.ts";
import { quoted, quotedList } from "../../table/wording.ts";
import { describeDirections, describeFormulas } from "../../tree/describe-framing.ts";
import { countOf, formatCount, formatRate } from "../../tree/format.ts";
import { formatGoal } from "../../tree/rates.ts";
import { usedColumns } from "../../tree/shape.ts";
import { shareable } from "../../tree/shareable.ts";
import { EDITED } from "../../tree/tree.ts";
import { NOTE_FONT } from "../text/measure.ts";
import { fitText } from "../text/wrap.ts";
import { fileNameOf, publicWarnings } from "./private.ts";

/** What a shell hands over to be written up. */
export interface Report {
  facts: ReportFacts;
  /** It also says which tree the report is about. */
  recipe: Recipe;
  /** Absent if no learner gave a tree. */
  verdict?: Verdict;
  /** The user stopped some of the work, which the command would finish. */
  isCutShort?: boolean;
  /** Files that the command needs, to be carried inside the report. */
  attachments?: { name: string; text: string }[];
}

/** In pixels of small print. */
const BRIEF_NAME = 200;

/** For a name that the page has given more fully elsewhere. */
export function quoteBriefly(name: string): string {
  return quoted(fitText(name, NOTE_FONT, BRIEF_NAME));
}

/** Undefined for a tree of the user's own. */
export function learnerOf({ recipe: { configurations, about } }: Report): LearnerInfo | undefined {
  return configurations.find(({ learner }) => learner.id === about)?.learner;
}

/** "The CART tree". */
export function nameTree(report: Report): string {
  return `The ${learnerOf(report)?.label ?? (report.facts.tree.learner === EDITED ? "edited" : "saved")} tree`;
}

export function usualTitle(target: string): string {
  return `What predicts ${quoteBriefly(target)}?`;
}

/** A path means nothing to the reader. */
export function nameFile(path: string): string {
  return path === "-" ? "standard input" : quoted(fileNameOf(path));
}

export function describeQuestion({ problem, classes, features }: Study): string {
  const target = quoted(problem.target);
  const from = `from ${countOf(features.length, "column")}`;
  if (classes.length === 0) return `Predict the value of ${target}, ${from}.`;
  if (classes.length > 3)
    return `Predict which of ${formatCount(classes.length)} classes ${target} is, ${from}.`;
  return `Predict whether ${target} is ${listOf(classes.map(quoted), "disjunction")}, ${from}.`;
}

export function describeGoal(study: Study): string {
  const { monotone = {} } = study.problem;
  const directions =
    Object.keys(monotone).length > 0 ? ` ${describeDirections(monotone, study.positive)}` : "";
  return `${describeAim(study)}.${study.problem.logTarget ? " Each leaf gives a geometric mean." : ""}${directions}`;
}

export function describeLearners({ recipe: { configurations, problem } }: Report): string | undefined {
  const depth = configurations.at(0)?.options.maxDepth;
  if (depth === undefined) return undefined;
  const limits = listLimits({ ...problem, depth });
  return `${shortListOf(configurations.map(({ learner }) => learner.label))}, with ${listOf(limits)}.`;
}

/** What a reader must know before acting on the finding. */
export function cautionsOn(report: Report): string[] {
  const { facts, verdict, isCutShort } = report;
  const used = usedColumns(facts.tree);
  const { leaks: kept, guards } = facts.study;
  const suspects = new Set([
    ...kept,
    ...guards.flatMap(({ kind, column }) => (kind !== "group" && column) || []),
  ]);
  // The verdict has looked only at the learners' trees.
  const leaks =
    learnerOf(report) || verdict?.kind === "leak" ? [] : [...suspects].filter((column) => used.has(column));
  return [
    describeStanding(report),
    ...(verdict?.cautions.flatMap(({ text, isGrave }) => (isGrave ? text : [])) ?? []),
    leaks.length > 0 &&
      `It uses ${quotedList(leaks)}, which may give away the answer. Its figures hold only if that is known beforehand.`,
    ...new Set(Object.values(facts.wrongWays)),
    facts.side === "train" &&
      "No rows were held out. The figures below are for the training rows, and flatter the tree.",
    isCutShort && "Some of the work was stopped early, so a full run may give other figures.",
  ].filter((caution) => typeof caution === "string");
}

function describeStanding(report: Report): string | undefined {
  const { facts, verdict } = report;
  if (!learnerOf(report)) {
    const why =
      facts.tree.learner === EDITED
        ? `This tree was edited by hand. Someone who does that while watching the ${sideName(facts.study)} rows is fitting them`
        : "This tree was grown elsewhere, perhaps on these test rows";
    return `${why}, so its figures may flatter it.`;
  }
  if (!verdict || verdict.pick) return undefined;
  const advice =
    verdict.kind === "leak" ? "Do not act on this until that is settled" : "So no tree is recommended";
  return `${verdict.headline.stress}${verdict.headline.rest} ${advice}.`;
}

/** The contest between the learners, and where this tree stands in it. */
export function describeContest(report: Report): string[] {
  const { verdict } = report;
  const learner = learnerOf(report);
  if (!verdict) return ["No learner's tree was compared."];
  const { headline, pick, evidence, cautions } = verdict;
  const standing = learner
    ? pick && pick !== learner.id && "is not the one that the verdict picks"
    : "is outside the verdict";
  return [
    `${headline.stress}${headline.rest}${standing ? ` ${nameTree(report)} in this report ${standing}.` : ""}`,
    evidence,
    ...cautions.flatMap(({ text, isGrave }) => (isGrave ? [] : text)),
  ];
}

export interface KeyFigure {
  value: string;
  label: string;
  /** Its 95% interval, where the rows give one. */
  range?: string;
  note: string;
}

export function keyFigures({
  study,
  card,
  baseline,
  intervals,
  rates,
  leaves,
  side,
}: ReportFacts): KeyFigure[] {
  const { metric, problem } = study;
  const score = (value: number): string => formatScore(value, metric);
  const figure = (
    value: number,
    label: string,
    note: string,
    interval?: Interval | null,
    format = formatPercent as typeof score,
  ): KeyFigure => ({
    ...{ value: format(value), label, note },
    range: interval ? `${format(interval.low)} to ${format(interval.high)}` : undefined,
  });
  const usual = (value: number): string =>
    `${score(value)} for ${describeBaseline(metric).replace("always ", "")}`;
  const main = (): KeyFigure =>
    figure(
      card.score,
      metricName(metric),
      usual(baseline.score),
      intervals[isRmse(metric) ? "rmse" : (metric as "auc")],
      score,
    );
  if (isRmse(metric))
    return [figure(card.mae, "average miss", usual(baseline.mae), intervals.mae, score), main()];
  if (leaves.positive === undefined) {
    const other = metric === "accuracy" ? "balancedAccuracy" : "accuracy";
    const note =
      other === "accuracy"
        ? `the share of ${leaves.weight === undefined ? "rows" : "the weight"} that it gets right`
        : "the share right, averaged over the classes";
    return [main(), figure(card[other], metricName(other), note, intervals[other])];
  }
  const caught = figure(
    card.recall,
    `of ${quoteBriefly(leaves.positive)} caught`,
    "recall, or sensitivity",
    rates?.sensitivity,
  );
  const precision = Number.isNaN(card.precision)
    ? { value: "No", label: "alarms", note: "the tree flags none of these rows" }
    : figure(
        card.precision,
        "of its alarms are right",
        `${formatRate(leaves.overall[side].value)} for flagging at random`,
        rates?.ppv,
      );
  // Whoever asked for a recall or a share wants to see its price.
  if (metric === "specificityAtRecall")
    return [
      caught,
      figure(card.specificity, "of the rest not flagged", "specificity", rates?.specificity),
      precision,
    ];
  if (metric !== "recallAtShare") return [caught, precision, main()];
  const asked = `at most ${formatGoal(problem.flagShare ?? 1)} was asked for`;
  return [caught, figure(card.flagged, "of the rows flagged", asked, intervals.flagged), precision];
}

export function describeRows({ facts: { study, size }, recipe: { file, read } }: Report): string {
  const { trainRows, testRows, testFile, count } = study;
  const { where } = study.problem;
  const sheet = read?.sheet === undefined ? "" : `, sheet ${quoted(read.sheet)}`;
  const whole = `${countOf(size.rows, "row")} and ${countOf(size.columns, "column")} from ${nameFile(file)}${sheet}.${where?.trim() ? ` Only those where ${where} are used.` : ""}${count === undefined ? "" : ` Each counts as often as ${quoted(count)} says.`}`;
  if (testRows === 0) return `${whole} None is held out: ${formatCount(trainRows)} are for training.`;
  if (testFile !== undefined)
    return `${whole} All ${formatCount(trainRows)} labelled rows are for training, and the ${formatCount(testRows)} of the test file ${quoted(testFile)} for testing.`;
  return `${whole} ${formatCount(trainRows)} are for training, and ${formatCount(testRows)} are held out for testing (${describeHoldOut(study)}).`;
}

export function listFormulas({ tree }: ReportFacts): string {
  return describeFormulas(tree, (text) => `"${text}"`).join(" ");
}

export function describeLeftOut({ leftOut }: ReportFacts): string {
  const parts = [...leftOut].map(([reason, names]) => `${quotedList(names)} (${reason})`);
  return parts.length > 0 ? `${parts.join("; ")}.` : "No columns.";
}

/** The guesses about the file and the fit. Columns that are left out have a line of their own. */
export function notesOn(facts: ReportFacts): string[] {
  const warnings = publicWarnings(facts).filter((warning) => !/^Columns? .*: left out as /.test(warning));
  // Rows that were left out come first, since only the first few are printed.
  const isAboutRows = (warning: string): number => Number(/\brows?\b/.test(warning));
  return [
    ...warnings.toSorted((a, b) => isAboutRows(b) - isAboutRows(a)),
    ...(shareable(facts.tree).report?.warnings ?? []),
  ];
}
