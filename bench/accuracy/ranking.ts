import { mean } from "../../src/evaluate/metrics.ts";
import { friedmanHolm } from "./friedman.ts";
import { markdownTable, withError } from "./report.ts";

/**
 * One row for each contender, from `scores[table][contender]`. The first `ranked` contenders are ranked among
 * themselves, and tested against the very first.
 */
export function rankingTable(
  contenders: { label: string }[],
  scores: number[][],
  ranked = contenders.length,
  metric = "Accuracy, %",
): string {
  const cart = contenders.findIndex(({ label }) => label === "CART");
  const field = scores.map((row) => row.slice(0, ranked));
  const { meanRanks, p, pAgainstControl } = friedmanHolm(field);
  const rows = contenders.map(({ label }, i) => [
    label,
    mean(scores.map((row) => row[i])).toFixed(2),
    i === cart ? "" : withError(leads(scores, i, cart)),
    i < ranked ? meanRanks[i].toFixed(2) : "",
    i < ranked ? String(field.filter((row) => row[i] === Math.max(...row)).length) : "",
    i > 0 && i < ranked ? pAgainstControl[i].toPrecision(1) : "",
  ]);
  const head = ["Learner", metric, "Points above CART", "Mean rank", "First places", "Holm p"];
  return `${markdownTable(head, rows)}\n\nFriedman p = ${p.toPrecision(1)}, over ${scores.length} tables.`;
}

/** How far one contender is ahead of another on each table. */
export function leads(scores: number[][], contender: number, rival: number): number[] {
  return scores.map((row) => row[contender] - row[rival]);
}
