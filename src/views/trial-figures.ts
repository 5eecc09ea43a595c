import type { Trial } from "../study/trial.ts";
import { countOf, formatCount, formatNumber, formatShare } from "../tree/format.ts";
import type { TreeCardProps } from "./TreeCard.tsx";

/** A trial as a card words it. The held-out score leads. What a saved tree lacks is NaN, and is left out. */
export function figuresOf(trial: Trial): { score: TreeCardProps["score"]; facts: string[] } {
  const { tree, trainScore, testScore, leaves, ms, optimal } = trial;
  const isShare = tree.task === "classification";
  const format = (score: number): string => (isShare ? formatShare(score, 1) : formatNumber(score));
  const [side, score] = testScore === null ? ["training", trainScore] : ["test", testScore];
  const facts = [
    testScore !== null && `${format(trainScore)} in training`,
    countOf(leaves, "leaf", "leaves"),
    !Number.isNaN(ms) && formatDuration(ms),
    optimal !== undefined && (optimal ? "proved optimal on the training rows" : "not proved optimal"),
  ].filter((fact) => fact !== false);
  if (Number.isNaN(score)) return { score: undefined, facts };
  return { score: { value: format(score), label: `${side} ${isShare ? "accuracy" : "RMSE"}` }, facts };
}

export function formatDuration(ms: number): string {
  if (ms < 1) return "< 1 ms";
  return ms < 999.5 ? `${Math.round(ms)} ms` : `${formatCount(ms / 1000)} s`;
}
