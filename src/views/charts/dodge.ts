import { mean } from "d3-array";

/**
 * Moves labels as little as possible so that they are `spacing` apart and lie from `low` to `high`. Keeps
 * their order.
 */
export function dodge(wanted: number[], spacing: number, low: number, high: number): number[] {
  const order = [...wanted.keys()].sort((a, b) => wanted[a] - wanted[b]);
  const startOf = (run: number[]): number => {
    const centred = mean(run, (label, place) => wanted[label] - place * spacing) ?? low;
    return Math.max(low, Math.min(centred, high - (run.length - 1) * spacing));
  };
  const runs: number[][] = [];
  for (const label of order) {
    let run = [label];
    for (
      let last = runs.at(-1);
      last && startOf(last) + last.length * spacing > startOf(run);
      last = runs.at(-1)
    ) {
      run = [...last, ...run];
      runs.pop();
    }
    runs.push(run);
  }
  const placed = [...wanted];
  for (const run of runs) {
    for (const [place, label] of run.entries()) placed[label] = startOf(run) + place * spacing;
  }
  return placed;
}
