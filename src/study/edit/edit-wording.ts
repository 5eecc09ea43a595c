import { shownMetric } from "../../evaluate/metric-kinds.ts";
import { countOf } from "../../tree/format.ts";
import type { Trial } from "../compare/trial.ts";
import { formatScore, metricName } from "../wording.ts";
import type { Edit } from "./editing.ts";

/** What an edit did, and what that cost or gained. */
export function describeEdit(edit: Edit, before: Trial, after: Trial): string {
  const [old, splits] = [before, after].map(({ tree }) =>
    tree.nodes.map(({ split }) => JSON.stringify(split)),
  );
  const moved = splits.filter((split, node) => split !== old[node]).length;
  const isSameShape = moved === 0 && old.length === splits.length;
  const warnings = after.tree.report?.warnings ?? [];
  if (edit.lock !== undefined) return edit.lock ? "Locked: no edit will change this split." : "Unlocked.";
  if (edit.round) {
    if (isSameShape) return "Every unlocked threshold is as round as its rows allow.";
    return `Rounded ${countOf(moved, "threshold")}. ${describeScores(before, after)}`;
  }
  if (edit.optimise && isSameShape)
    return "TAO found no better splits. It adds none: regrow a branch for that.";
  if (edit.regrow && isSameShape) return ["Regrowing changed no split.", ...warnings].join(" ");
  return [describeScores(before, after), ...warnings].join(" ");
}

/** "Test accuracy went from 75.2% to 74.8%, and training accuracy stayed at 80.1%." */
export function describeScores(before: Trial, after: Trial): string {
  const metric = shownMetric(after.metric, after.tree.target);
  const change = (side: "trainScore" | "testScore"): string => {
    const [from, to] = [before, after].map((trial) => formatScore(trial[side] ?? Number.NaN, metric));
    return `${metricName(metric)} ${from === to ? "stayed at" : `went from ${from} to`} ${to}`;
  };
  if (after.testScore === null) return `Training ${change("trainScore")}.`;
  return `${after.testFile === undefined ? "Test" : "Test-file"} ${change("testScore")}, and training ${change("trainScore")}.`;
}
