import { atOnce, type Steps } from "../../core/pacer.ts";
import { keyAt, type NodeAxis } from "./axis.ts";
import { binRows } from "./bins.ts";
import { type CandidateCut, chooseCandidates, purityAhead } from "./candidates.ts";
import { TRAINING_EFFORT } from "./effort.ts";
import { Lookahead, type NextStep } from "./lookahead.ts";
import type { Node } from "./node.ts";
import { type NodeClasses, nodeClasses, purityOf, sumOf, weighed } from "./node-classes.ts";
import { cutOf, indexOfGreatest, type Scan } from "./scan.ts";
import { shortlistColumns } from "./shortlist.ts";
import { measureTeacherGains, type TeacherGains } from "./teacher/gains.ts";

/** What the network is told about each candidate cut. Gains and shares are of the node's weight. */
export const CUT_CHANNELS = [
  "giniGain",
  "entropyGain",
  "accuracyGain",
  "smoothGiniGain",
  "aheadGiniGain",
  "aheadAccuracyGain",
  "likelihoodGain",
  "expectedAccuracyGain",
  "smoothAheadGiniGain",
  "smoothExpectedAccuracyGain",
  "teacherGiniGain",
  "teacherAccuracyGain",
  "teacherAheadGiniGain",
  "teacherAheadAccuracyGain",
  "leftShare",
  "width",
  "labelMargin",
  "refined",
  "onlyMissing",
] as const;

export const COLUMN_CHANNELS = ["category", "logLevels", "logCuts", "missingShare"] as const;

export const NODE_CHANNELS = [
  "logRows",
  "depthLeft",
  "gini",
  "majorityShare",
  "logClasses",
  "logColumns",
  "teacherSkill",
  "logTeacherRows",
] as const;

type Channels<Names extends readonly string[]> = Record<Names[number], number>;

export type CutEvidence = Channels<typeof CUT_CHANNELS> & { index: number };

export interface ColumnEvidence extends Channels<typeof COLUMN_CHANNELS> {
  scan: Scan;
  cuts: CutEvidence[];
}

/** All that the network knows of one node. It depends on the order of values only, never on their units. */
export interface Evidence extends Channels<typeof NODE_CHANNELS> {
  columns: ColumnEvidence[];
  classes: NodeClasses;
}

/** The network is trained with up to this many levels to go, and treats more as this many. */
export const DEEPEST_PLAN = 4;

/** Measures the candidate splits of a node on all of its rows. Gives nothing if it is pure or cannot be split. */
export function gatherEvidence(node: Node): Evidence | undefined {
  return atOnce(evidenceInSteps(node));
}

/** The same a column at a time, since a node of a million rows takes seconds. */
export function* evidenceInSteps({
  data: node,
  depthLeft,
  maxCuts,
  minLeaf,
  synthetic,
}: Node): Steps<Evidence | undefined> {
  const classes = nodeClasses(node.target);
  if (classes.totals.length < 2 || node.rows < 2 * minLeaf) return undefined;
  const { effectiveRows } = classes;
  const totals = weighed(classes.totals, classes.weights);
  const looksAhead = depthLeft > 1;
  const scans = yield* shortlistColumns(node.features, classes, { canPair: looksAhead, minLeaf });
  if (scans.length === 0) return undefined;

  const binned = binRows(looksAhead ? scans : [], node.rows);
  const lookahead = new Lookahead(binned, classes, minLeaf);
  const candidates = yield* chooseCandidates(scans, lookahead, classes, { maxCuts, refine: looksAhead });
  const cuts = candidates.map((column, i) => column.map(({ index }) => cutOf(scans[i], index)));
  const teacherGains = measureTeacherGains(synthetic, scans, cuts, looksAhead);
  return {
    classes,
    teacherSkill: synthetic.teacher.skill,
    logTeacherRows: Math.log(1 + Math.min(synthetic.rows.length, TRAINING_EFFORT.syntheticRows)),
    // The real count does better on held-out rows than the effective one: see docs/model.md.
    logRows: Math.log(node.rows),
    depthLeft: Math.min(depthLeft, DEEPEST_PLAN),
    gini: 1 - purityOf(totals) / effectiveRows,
    majorityShare: totals[0] / effectiveRows,
    logClasses: Math.log(totals.length),
    logColumns: Math.log(node.features.length),
    columns: scans.map((scan, column) => ({
      scan,
      cuts: smoothed(
        candidates[column].map((candidate, i) =>
          measureCut(scan, candidate, teacherGains[column][i], totals, lookahead.unsplit),
        ),
        effectiveRows,
      ),
      category: Number(scan.axis.levels !== undefined),
      logLevels: Math.log(Math.max(2, scan.axis.levels?.length ?? 0) / 2),
      logCuts: Math.log(scan.positions.length),
      missingShare: missingWeight(scan.axis, classes) / effectiveRows,
    })),
  };
}

function missingWeight({ rows, known }: NodeAxis, { labels, weights }: NodeClasses): number {
  let weight = 0;
  for (let place = known; place < rows.length; place++) weight += weights[labels[rows[place]]];
  return weight;
}

type UnsmoothedCut = Omit<CutEvidence, "smoothAheadGiniGain" | "smoothExpectedAccuracyGain">;

function measureCut(
  scan: Scan,
  candidate: CandidateCut,
  teacherGains: TeacherGains,
  totals: Float64Array,
  unsplit: NextStep,
): UnsmoothedCut {
  const { axis } = scan;
  const { index, outlook } = candidate;
  const { leftMasses, left, right } = outlook;
  const cut = cutOf(scan, index);
  const rows = sumOf(totals);
  const rightMasses = totals.map((total, label) => total - leftMasses[label]);
  const onlyMissing = cut.position === axis.known;
  return {
    index,
    giniGain: scan.gains[index],
    entropyGain: (entropyOf(totals) - entropyOf(leftMasses) - entropyOf(rightMasses)) / rows,
    accuracyGain:
      (leftMasses[indexOfGreatest(leftMasses)] +
        rightMasses[indexOfGreatest(rightMasses)] -
        unsplit.correct) /
      rows,
    smoothGiniGain: candidate.smoothGain,
    aheadGiniGain: (purityAhead(candidate) - unsplit.purity) / rows,
    aheadAccuracyGain: (left.correct + right.correct - unsplit.correct) / rows,
    likelihoodGain: (left.logLikelihood + right.logLikelihood - unsplit.logLikelihood) / rows,
    expectedAccuracyGain: (left.expectedCorrect + right.expectedCorrect - unsplit.expectedCorrect) / rows,
    leftShare: sumOf(leftMasses) / rows,
    width: onlyMissing || axis.levels ? 0 : relativeWidth(axis, cut.position),
    labelMargin: Math.min(leadOf(leftMasses), leadOf(rightMasses)),
    refined: Number(candidate.refined),
    onlyMissing: Number(onlyMissing),
    ...teacherGains,
  };
}

/** Rows times entropy. */
function entropyOf(counts: Float64Array): number {
  let rows = 0;
  let sum = 0;
  for (const count of counts) {
    rows += count;
    if (count > 0) sum += count * Math.log(count);
  }
  return rows * Math.log(rows) - sum;
}

/** How safely the heaviest class leads the next, from 0 (a tie) toward 1. */
function leadOf(counts: Float64Array): number {
  let [first, second] = [0, 0];
  for (const count of counts) {
    second = Math.max(second, Math.min(first, count));
    first = Math.max(first, count);
  }
  return Math.tanh((0.5 * (first - second)) / Math.sqrt(first + second));
}

/** The root of the empty stretch that the cut falls in, as a share of the column's range. */
function relativeWidth(axis: NodeAxis, position: number): number {
  const span = (from: number, to: number): number => keyAt(axis, to) / 2 - keyAt(axis, from) / 2;
  const share = span(position - 1, position) / span(0, axis.known - 1);
  return Number.isFinite(share) ? Math.sqrt(share) : 0;
}

/** Adds two gains blurred along the column, by about as much as a cut's place is uncertain. */
function smoothed(cuts: UnsmoothedCut[], rows: number): CutEvidence[] {
  const blur = 0.35 / Math.cbrt(rows);
  return cuts.map((cut) => {
    let [weights, gini, accuracy] = [0, 0, 0];
    for (const other of cuts) {
      const distance = (other.leftShare - cut.leftShare) / blur;
      if (Math.abs(distance) > 3) continue;
      const weight = Math.exp(-0.5 * distance * distance);
      weights += weight;
      gini += weight * other.aheadGiniGain;
      accuracy += weight * other.expectedAccuracyGain;
    }
    return Object.assign(cut, {
      smoothAheadGiniGain: gini / weights,
      smoothExpectedAccuracyGain: accuracy / weights,
    });
  });
}
