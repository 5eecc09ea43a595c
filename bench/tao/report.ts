import { sum } from "../../src/core/sum.ts";
import { mean } from "../../src/evaluate/metrics.ts";
import { findLearner } from "../../src/learners/registry.ts";
import type { PaperTable } from "./paper.ts";

export interface Result {
  set: string;
  learner: string;
  repeat: number;
  /** Accuracy in per cent, or RMSE. */
  score: number;
  depth: number;
  leaves: number;
  cpuSeconds: number;
}

/** Markdown tables of our means beside the paper's. */
export function report(tables: PaperTable[], results: Result[]): string {
  const minutes = sum(results.map((result) => result.cpuSeconds)) / 60;
  const total = `${results.length} fits, ${minutes.toFixed(1)} CPU-minutes.`;
  return [...tables.map((table) => tableOf(table, results)), total].join("\n\n");
}

function tableOf({ title, task, columns, cells }: PaperTable, results: Result[]): string {
  const learners = Object.keys(columns);
  const rows = Object.entries(cells).flatMap(([set, paper]) => {
    const fits = learners.map((id) =>
      results.filter((result) => result.set === set && result.learner === id),
    );
    // Only repeats that every learner has finished count, so that all are scored on the same rows.
    const repeats = Math.min(...fits.map(({ length }) => length));
    return repeats > 0 ? [{ set, paper, repeats, fits: fits.map((all) => all.slice(0, repeats)) }] : [];
  });
  const text = [["set", ...rows.map(({ set }) => set), "**mean**"]];
  text.push(["repeats", ...rows.map(({ repeats }) => String(repeats)), ""]);
  let next = 0;
  for (const [index, learner] of learners.entries()) {
    const first = next;
    // The means are over the sets that the paper reports for this learner.
    const reported = rows.filter(({ paper }) => scoreIn(paper[first]) >= 0);
    const meanOver = (score: (row: (typeof rows)[number]) => number): string =>
      reported.length > 0 ? `**${mean(reported.map(score)).toFixed(2)}** of ${reported.length}` : "";
    const ours = rows.map(({ fits }) => ourCell(fits[index]));
    text.push([findLearner(learner).label, ...ours, meanOver(({ fits }) => meanOf(fits[index], "score"))]);
    for (const name of columns[learner]) {
      const at = next++;
      const theirs = rows.map(({ paper }) => paperCell(paper[at]));
      text.push([`paper's ${name}`, ...theirs, meanOver(({ paper }) => scoreIn(paper[at]))]);
    }
  }
  // RMSEs are in each set's own unit, and have no mean.
  const lines = text[0]
    .map((_, line) => text.map((column) => column[line]))
    .slice(0, rows.length + (task === "regression" ? 1 : 2));
  lines.splice(
    1,
    0,
    text.map(() => "---"),
  );
  return `${title} (depth/leaves, CPU seconds a fit)\n\n${lines.map((line) => `| ${line.join(" | ")} |`).join("\n")}`;
}

function meanOf(fits: Result[], figure: "score" | "depth" | "leaves" | "cpuSeconds"): number {
  return mean(fits.map((fit) => fit[figure]));
}

function ourCell(fits: Result[]): string {
  const size = `${Math.round(meanOf(fits, "depth"))}/${Math.round(meanOf(fits, "leaves"))}`;
  return `${meanOf(fits, "score").toFixed(2)} (${size}, ${Number(meanOf(fits, "cpuSeconds").toPrecision(2))})`;
}

function paperCell(cell: string): string {
  const [score, ...size] = cell.split("/");
  return Number.isNaN(scoreIn(cell))
    ? cell
    : `${score} (${size.map((part) => Math.round(Number(part))).join("/")})`;
}

function scoreIn(cell: string): number {
  return Number.parseFloat(cell);
}
