import { type Rates, ratesOf } from "../../evaluate/rates.ts";
import { type ScoreIntervals, scoreIntervals } from "../../evaluate/score-intervals.ts";
import { type Scorecard, scorecard } from "../../evaluate/scorecard.ts";
import { leftOutByDefault } from "../../table/infer/left-out.ts";
import { usedColumns } from "../../tree/shape.ts";
import type { Tree } from "../../tree/tree.ts";
import type { WrongWays } from "../../tree/wrong-way.ts";
import { fitBaseline } from "../compare/trial.ts";
import { describeProblem, type Prepared, type Side, type Study } from "../problem/problem.ts";
import { type Errors, findErrors } from "./examining.ts";
import { type LeafTable, tabulateLeaves } from "./leaves.ts";
import { rowsFor, scoreSavedTree } from "./saved-tree.ts";
import type { TreeEvidence } from "./summaries/evidence.ts";

/** All that a report says of one tree and its rows. Plain data. */
export interface ReportFacts {
  study: Study;
  size: { rows: number; columns: number };
  /** Of a workbook: the sheet that was read. */
  sheet?: string;
  /** The columns that the learners were not offered and the tree does not use, by the reason. */
  leftOut: Map<string, string[]>;
  /** With the problem's classes. */
  tree: Tree;
  evidence?: TreeEvidence;
  wrongWays: WrongWays;
  leaves: LeafTable;
  /** The rows that the scores and the errors are for: those held out, if there are any. */
  side: Side;
  card: Scorecard;
  baseline: Scorecard;
  errors: Errors;
  intervals: ScoreIntervals;
  /** Only for classes. */
  rates?: Rates;
}

export async function gatherReport(prepared: Prepared, given: Tree): Promise<ReportFacts> {
  const { table, train, test } = prepared;
  const { aligned: tree, evidence, wrongWays } = scoreSavedTree(prepared, given);
  const side = test.rows > 0 ? "test" : "train";
  const rows = rowsFor(prepared, tree, side);
  return {
    study: describeProblem(prepared),
    size: { rows: table.rows, columns: table.columns.filter(({ formula }) => !formula).length },
    sheet: table.sheet,
    leftOut: columnsLeftOut(prepared, tree),
    tree,
    evidence,
    wrongWays,
    leaves: tabulateLeaves(prepared, given),
    side,
    card: scorecard(tree, rows),
    baseline: scorecard(await fitBaseline(train), rows),
    errors: findErrors(prepared, { side, trees: [tree] })[0],
    intervals: scoreIntervals(tree, rows),
    rates: ratesOf(tree, rows),
  };
}

function columnsLeftOut(
  { table, problem, data, guards, framed }: Prepared,
  tree: Tree,
): Map<string, string[]> {
  const kept = new Set([
    problem.target,
    data.target.weightColumn,
    ...data.features.map(({ schema }) => schema.name),
    ...usedColumns(tree),
  ]);
  const usual = new Map([...leftOutByDefault(table), ...(framed?.leftOut ?? [])]);
  const byReason = new Map<string, string[]>();
  for (const { name } of table.columns.filter(({ name }) => !kept.has(name))) {
    const isGroup = data.splitBy?.kind === "group" && data.splitBy.column === name;
    const guard = guards.find(({ column }) => column === name);
    const reason =
      guard?.reason ?? (isGroup ? "the groups that are held out" : (usual.get(name) ?? "by choice"));
    byReason.set(reason, [...(byReason.get(reason) ?? []), name]);
  }
  return byReason;
}
