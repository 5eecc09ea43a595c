import { sum } from "../../core/sum.ts";
import { isRmse } from "../../evaluate/metric-kinds.ts";
import type { Recipe } from "../../export/command.ts";
import type { LearnerInfo } from "../../learners/learner.ts";
import type { Verdict } from "../../study/compare/verdict.ts";
import type { ReportFacts } from "../../study/inspect/report.ts";
import type { Study } from "../../study/problem/problem.ts";
import { describeRates } from "../../study/rate-wording.ts";
import { sideName } from "../../study/sides.ts";
import {
  describeBaseline,
  formatPercent,
  formatScore,
  listOf,
  metricName,
  NO_FIGURE,
  shortListOf,
} from "../../study/wording.ts";
import { listed, quoted, quotedList } from "../../table/wording.ts";
import { describeDirections, describeFormulas } from "../../tree/describe-framing.ts";
import { countOf, formatCount, formatNumber, formatRate } from "../../tree/format.ts";
import { formatGoal } from "../../tree/rates.ts";
import { usedColumns } from "../../tree/shape.ts";
import { shareable } from "../../tree/shareable.ts";
import { EDITED } from "../../tree/tree.ts";
import { NOTE_FONT, textWidth } from "../text/measure.ts";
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

/** No more are printed. */
export const MOST_NOTES = 3;
const MOST_COSTS = 3;
/** In pixels of small print. */
const BRIEF_NAME = 200;

/** For a name that the page has given more fully elsewhere. */
export function quoteBriefly(name: string): string {
  return quoted(fitText(name, NOTE_FONT, BRIEF_NAME));
}

/** Undefined for a tree of the user's own. */
function learnerOf({ recipe: { configurations, about } }: Report): LearnerInfo | undefined {
  return configurations.find(({ learner }) => learner.id === about)?.learner;
}

/** "The CART tree". */
export function nameTree(report: Report): string {
  return `The ${learnerOf(report)?.label ?? (report.facts.tree.learner === EDITED ? "edited" : "saved")} tree`;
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
  return describeAim(study) + directions;
}

function describeAim({ problem, task, positive = "" }: Study): string {
  const { goal, costs, minRecall, flagShare, logTarget } = problem;
  if (logTarget)
    return "Come as close as possible in proportion, by fitting the logarithm. Each leaf gives a geometric mean.";
  if (task === "regression") return "Come as close as possible, with large misses counting most (RMSE).";
  if (minRecall !== undefined)
    return `Catch at least ${formatGoal(minRecall)} of ${quoted(positive)}, with the fewest false alarms.`;
  if (flagShare !== undefined)
    return `Catch the most of ${quoted(positive)} while flagging no more than ${formatGoal(flagShare)} of the rows.`;
  if (goal === "ranking") return `Put the rows in order of their risk of ${quoted(positive)} (AUC).`;
  if (costs === undefined) return "Be right most often (accuracy).";
  if (costs === "balanced") return "Treat the classes alike, however rare (balanced accuracy).";
  const each = Object.entries(costs).map(([label, cost]) => `${formatNumber(cost)} for ${quoted(label)}`);
  return `Make the cheapest mistakes. Missing a row costs ${listed(each.slice(0, MOST_COSTS), each.length)}, and otherwise 1.`;
}

export function describeLearners({ recipe: { configurations, problem } }: Report): string | undefined {
  const depth = configurations.at(0)?.options.maxDepth;
  if (depth === undefined) return undefined;
  const { maxLeaves, minLeaf } = problem;
  const limits = [
    { none: "no limit on depth", auto: "a depth chosen by validation" }[depth] ??
      `at most ${countOf(Number(depth), "question")} on a path`,
    maxLeaves !== undefined && `at most ${countOf(maxLeaves, "leaf", "leaves")}`,
    minLeaf !== undefined && `at least ${countOf(minLeaf, "row")} in a leaf`,
  ].filter((limit) => limit !== false);
  return `${shortListOf(configurations.map(({ learner }) => learner.label))}, with ${listOf(limits)}.`;
}

/** The verdict's, then how the tree stands to it, which for its pick needs no word, and whatever else qualifies the figures. */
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
    ...(verdict?.cautions.map(({ text }) => text) ?? []),
    describeStanding(report),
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
  const [learner, tree] = [learnerOf(report), nameTree(report)];
  if (!learner) {
    const why =
      facts.tree.learner === EDITED
        ? `Someone who edits a tree while watching the ${sideName(facts.study)} rows is fitting them`
        : "It was grown elsewhere, perhaps on these test rows";
    return `${tree} below is outside the verdict. ${why}, so its figures may flatter it.`;
  }
  if (verdict?.pick === learner.id) return undefined;
  if (verdict?.kind === "leak")
    return `${tree} is shown below, but do not act on it until the leak is settled.`;
  return verdict?.pick
    ? `${tree} below is not the one that the verdict picks.`
    : `${tree} is shown below, but no tree is recommended.`;
}

export interface KeyFigure {
  value: string;
  label: string;
  note: string;
}

export function keyFigures({
  study: { metric, problem },
  card,
  baseline,
  leaves,
  side,
}: ReportFacts): KeyFigure[] {
  const score = (value: number): string => formatScore(value, metric);
  const usual = (text: string): string => `${text} for ${describeBaseline(metric).replace("always ", "")}`;
  const main = { value: score(card.score), label: metricName(metric), note: usual(score(baseline.score)) };
  if (isRmse(metric)) {
    return [
      main,
      { value: score(card.mae), label: "mean absolute error", note: usual(score(baseline.mae)) },
      {
        value: Number.isNaN(card.rSquared) ? NO_FIGURE : card.rSquared.toFixed(2),
        label: "R²",
        note: "1 is perfect, and 0 is a guess",
      },
    ];
  }
  if (leaves.positive === undefined) {
    const other = metric === "accuracy" ? "balancedAccuracy" : "accuracy";
    const note =
      other === "accuracy"
        ? `the share of ${leaves.weight === undefined ? "rows" : "the weight"} that it gets right`
        : "the share right, averaged over the classes";
    return [main, { value: formatPercent(card[other]), label: metricName(other), note }];
  }
  const caught = {
    value: formatPercent(card.recall),
    label: `of ${quoteBriefly(leaves.positive)} caught`,
    note: "recall",
  };
  // Whoever asked for a recall or a share wants first to see what the rule really catches, and at what price.
  const prices: Partial<Record<typeof metric, KeyFigure>> = {
    specificityAtRecall: {
      value: formatPercent(card.specificity),
      label: "of the rest not flagged",
      note: "specificity",
    },
    recallAtShare: {
      value: formatPercent(card.flagged),
      label: "of the rows flagged",
      note: `at most ${formatGoal(problem.flagShare ?? 1)} was asked for`,
    },
  };
  const price = prices[metric];
  return [
    ...(price ? [caught, price] : [main, caught]),
    Number.isNaN(card.precision)
      ? { value: "No", label: "alarms", note: "the tree flags none of these rows" }
      : {
          value: formatPercent(card.precision),
          label: "of its alarms are right",
          note: `${formatRate(leaves.overall[side].value)} for flagging at random`,
        },
  ];
}

export function describeRows({ facts: { study, size }, recipe: { file, read } }: Report): string {
  const { trainRows, testRows, testFile, splitBy, count } = study;
  const { where } = study.problem;
  const sheet = read?.sheet === undefined ? "" : `, sheet ${quoted(read.sheet)}`;
  const whole = `${countOf(size.rows, "row")} and ${countOf(size.columns, "column")} from ${nameFile(file)}${sheet}.${where?.trim() ? ` Only those where ${where} are used.` : ""}${count === undefined ? "" : ` Each counts as often as ${quoted(count)} says.`}`;
  if (testRows === 0) return `${whole} None is held out: ${formatCount(trainRows)} are for training.`;
  if (testFile !== undefined)
    return `${whole} All ${formatCount(trainRows)} labelled rows are for training, and the ${formatCount(testRows)} of the test file ${quoted(testFile)} for testing.`;
  return `${whole} ${formatCount(trainRows)} are for training, and ${formatCount(testRows)} are held out for testing (${describeHoldOut(splitBy)}).`;
}

function describeHoldOut(splitBy: Study["splitBy"]): string {
  if (!splitBy) return "chosen at random";
  if (splitBy.column === undefined) return "chosen at random, with copies kept together";
  return `${splitBy.kind === "time" ? "the latest by" : "whole groups of"} ${quoted(splitBy.column)}`;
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

/** About how many lines the first page's most variable paragraphs take, at this width. */
export function linesBeside(report: Report, width: number): number {
  const { facts, verdict } = report;
  const paragraphs = [
    ...[describeQuestion(facts.study), verdict?.evidence ?? "", ...cautionsOn(report)],
    facts.rates ? describeRates(facts.rates) : "",
    ...[
      describeRows(report),
      listFormulas(facts),
      describeLeftOut(facts),
      ...notesOn(facts).slice(0, MOST_NOTES),
    ],
  ];
  return sum(paragraphs.map((text) => Math.ceil(textWidth(text, NOTE_FONT) / (0.85 * width))));
}
