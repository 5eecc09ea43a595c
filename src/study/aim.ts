// A problem's goal and limits in plain words, for the report and for a demo's caption.
import { listed, quoted } from "../table/wording.ts";
import { countOf, formatNumber } from "../tree/format.ts";
import { formatGoal } from "../tree/rates.ts";
import type { Study } from "./problem/problem.ts";
import type { Settings } from "./problem/settings.ts";

const MOST_COSTS = 3;

export function describeAim({ problem, task, positive = "" }: Study): string {
  const { goal, costs, minRecall, flagShare, logTarget } = problem;
  if (logTarget) return "Come closest in proportion, by fitting the logarithm";
  if (task === "regression") return "Come closest, with large misses counting most";
  if (minRecall !== undefined)
    return `Catch at least ${formatGoal(minRecall)} of ${quoted(positive)}, with the fewest false alarms`;
  if (flagShare !== undefined)
    return `Catch the most of ${quoted(positive)} while flagging no more than ${formatGoal(flagShare)} of the rows`;
  if (goal === "ranking") return `Put the rows in order of their risk of ${quoted(positive)}`;
  if (costs === undefined) return "Be right most often";
  if (costs === "balanced") return "Treat the classes alike, however rare";
  const each = Object.entries(costs).map(([label, cost]) => `${formatNumber(cost)} for ${quoted(label)}`);
  return `Make the cheapest mistakes: missing a row costs ${listed(each.slice(0, MOST_COSTS), each.length)}, and otherwise 1`;
}

export function listLimits({
  depth,
  maxLeaves,
  minLeaf,
}: Pick<Settings, "depth" | "maxLeaves" | "minLeaf">): string[] {
  return [
    { none: "no limit on depth", auto: "a depth chosen by validation" }[depth] ??
      `at most ${countOf(Number(depth), "question")} on a path`,
    maxLeaves !== undefined && `at most ${countOf(maxLeaves, "leaf", "leaves")}`,
    minLeaf !== undefined && `at least ${countOf(minLeaf, "row")} in a leaf`,
  ].filter((limit) => limit !== false);
}

export function describeHoldOut({ splitBy }: Study): string {
  if (!splitBy) return "chosen at random";
  if (splitBy.column === undefined) return "chosen at random, with copies kept together";
  return `${splitBy.kind === "time" ? "the latest by" : "whole groups of"} ${quoted(splitBy.column)}`;
}
