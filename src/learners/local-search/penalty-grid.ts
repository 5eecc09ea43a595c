/** Penalties from more than the rows could ever repay down to `least`, in steps of `ratio` through `middle`. */
export function penaltyGrid(rowCount: number, middle: number, least: number, ratio: number): number[] {
  const penalties: number[] = [];
  for (let power = Math.max(0, Math.ceil(Math.log(rowCount / middle) / Math.log(ratio))); ; power--) {
    const penalty = Number((middle * ratio ** power).toPrecision(2));
    if (penalty < least) return penalties;
    penalties.push(penalty);
  }
}
