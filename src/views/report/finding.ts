// What a tree has found, in sentences for someone who will not read the tree. The training rows choose the segments
// that are told of, and the test rows give their figures.
import { sum } from "../../core/sum.ts";
import type { Interval } from "../../evaluate/intervals.ts";
import type { LeafFigures, LeafLine } from "../../study/inspect/leaves.ts";
import type { ReportFacts } from "../../study/inspect/report.ts";
import { sideName } from "../../study/sides.ts";
import { formatPercent } from "../../study/wording.ts";
import { quoted } from "../../table/wording.ts";
import { formatAmount, formatSpread } from "../../tree/amounts.ts";
import { countOf, formatCount, formatRate, weightedBy } from "../../tree/format.ts";

export interface Finding {
  headline: string;
  /** Which rows the figures are for, and how those are as a whole. */
  basis: string;
  segments: { line: LeafLine; figures: string }[];
  upshot: string;
}

/** More segments than this are for the table. */
const MOST_TOLD = 4;

/** Only a tree that was grown here is known never to have seen the test rows. */
export function findingOf(facts: ReportFacts, isGrownHere: boolean): Finding {
  const { leaves, side, study } = facts;
  const rows = `${countOf(leaves.overall[side].rows, `${sideName(study, side)} row`)}${weightedBy(leaves.weight)}`;
  const whose = `The figures are for the ${rows}${side === "test" && isGrownHere ? ", which the tree never saw" : ""}.`;
  const finding = { risk: ofRisk, accuracy: ofClasses, mean: ofMeans }[leaves.kind](facts);
  const basis = `${whose} ${finding.basis}`;
  if (leaves.lines.length > 1) return { ...finding, basis };
  const headline = `The tree finds no segments: it gives every row the same ${quoted(leaves.target.name)}.`;
  return { headline, basis, segments: [], upshot: "" };
}

function ofRisk(facts: ReportFacts): Finding {
  const { leaves, side, tree } = facts;
  const { lines, overall, positive = "", target, weight } = leaves;
  const [all, amount] = [overall[side], amountOf(facts)];
  const cases = `the cases where ${quoted(target.name)} is ${quoted(positive)}`;
  const basis = `Overall, ${formatRate(all.value)} of them are ${quoted(positive)}.`;
  const flagged = lines.filter(({ prediction }) => prediction === positive);
  // A tree that flags nothing, or everything, still puts its leaves in order.
  const isSelective = flagged.length > 0 && flagged.length < lines.length;
  const risky = isSelective ? flagged : lines.filter(({ train }) => train.value > overall.train.value);
  const total = (figure: (figures: LeafFigures) => number | undefined): number =>
    sum(risky.map((line) => figure(line[side]) ?? 0));
  const [rows, hits] = [total(({ weight }) => weight), total(({ hits }) => hits)];
  const [share, caught] = [rows / all.weight, hits / (all.hits ?? 0)];
  if (!(caught > share))
    return {
      headline: `No group of segments has more than its share of ${cases}.`,
      basis,
      segments: [],
      upshot: "",
    };

  const [subject, it] = risky.length === 1 ? ["holds", "it"] : ["hold", "them"];
  // Those with the most cases are told of, riskiest first.
  const told = risky.toSorted((a, b) => (b.train.hits ?? 0) - (a.train.hits ?? 0)).slice(0, MOST_TOLD);
  const counts =
    weight === undefined
      ? `looking at ${countOf(rows, "row")}, and catches ${formatCount(hits)} of the ${countOf(all.hits ?? 0, "case")}, where as many rows taken at random would catch about ${formatCount(Math.round(share * (all.hits ?? 0)))}`
      : `looking at ${countOf(
          total(({ rows }) => rows),
          "row",
        )}, and catches ${formatRate(caught)} of the cases by weight, where as much taken at random would catch ${formatRate(share)}`;
  const those =
    risky.length > told.length ? `all ${formatCount(risky.length)}, which the table below lists,` : it;
  const unflagged = `The tree itself flags ${flagged.length === 0 ? "no" : "every"} row, so the scores below are not for this choice of segments.`;
  return {
    headline: `${formatCount(risky.length)} of the ${formatCount(lines.length)} segments ${subject} ${formatRate(share)} of the ${amount}, and ${formatRate(caught)} of ${cases}.`,
    basis,
    segments: risky
      .filter((line) => told.includes(line))
      .map((line) =>
        tell(
          line,
          facts,
          ({ value, interval, lift = 1 }) =>
            `${formatRate(value)} are ${quoted(positive)}${within(interval, formatRate)}, ${lift.toFixed(1)} times the overall rate`,
        ),
      ),
    upshot: `Acting on ${those} means ${counts}.${isSelective || tree.nodes.length === 1 ? "" : ` ${unflagged}`}`,
  };
}

function ofClasses(facts: ReportFacts): Finding {
  const { leaves, card, baseline, tree } = facts;
  const { lines, target } = leaves;
  const predicted = new Set(lines.map(({ prediction }) => prediction)).size;
  const reach = predicted < tree.classes.length ? `${formatCount(predicted)} of the` : "all";
  return {
    headline: `${formatCount(lines.length)} segments give the right ${quoted(target.name)} for ${formatPercent(card.accuracy)} of the ${amountOf(facts)}, where one guess for all is right for ${formatPercent(baseline.accuracy)}.`,
    basis: lines.length > MOST_TOLD ? `These are the ${MOST_TOLD} largest segments.` : "",
    segments: lines
      .slice(0, MOST_TOLD)
      .map((line) =>
        tell(
          line,
          facts,
          ({ value, interval }) =>
            `the tree predicts ${quoted(line.prediction)}, and is right for ${formatRate(value)}${within(interval, formatRate)}`,
        ),
      ),
    upshot: `Between them, the segments predict ${reach} ${formatCount(tree.classes.length)} classes.`,
  };
}

function ofMeans(facts: ReportFacts): Finding {
  const { leaves, side, card, baseline, tree } = facts;
  const amount = (value: number): string => formatAmount(tree, value);
  const reached = leaves.lines.filter((line) => line[side].rows > 0);
  const told = reached.filter((_, rank) => rank < MOST_TOLD / 2 || rank >= reached.length - MOST_TOLD / 2);
  const [top, bottom] = [reached[0], reached[reached.length - 1]].map((line) => amount(line[side].value));
  return {
    headline: `${quoted(leaves.target.name)} averages ${top} in the top segment of ${formatCount(leaves.lines.length)}, and ${bottom} in the bottom one.`,
    basis: `Overall, it averages ${amount(leaves.overall[side].value)}.${told.length < reached.length ? ` These are the top and bottom ${MOST_TOLD / 2}.` : ""}`,
    segments: told.map((line) =>
      tell(
        line,
        facts,
        ({ value, interval }) => `the average is ${amount(value)}${within(interval, amount)}`,
      ),
    ),
    upshot: `Predicting a row by its segment misses by ${formatSpread(tree, card.mae, 4)} on average, where one guess for all misses by ${formatSpread(tree, baseline.mae, 4)}.`,
  };
}

function tell(
  line: LeafLine,
  facts: ReportFacts,
  outcome: (figures: LeafFigures) => string,
): Finding["segments"][number] {
  const own = line[facts.side];
  const size = `${countOf(own.rows, "row")}, ${formatRate(own.share)} of ${facts.leaves.weight === undefined ? "all" : "the weight"}`;
  return { line, figures: own.rows === 0 ? "None of these rows is in it." : `${size}: ${outcome(own)}.` };
}

function within(interval: Interval | undefined, format: (value: number) => string): string {
  return interval ? ` (${format(interval.low)} to ${format(interval.high)})` : "";
}

function amountOf({ leaves }: ReportFacts): string {
  return leaves.weight === undefined ? "rows" : "weight";
}
