export interface Scale {
  centre: number;
  spread: number;
}

/** The standard deviation of the finite values. `centre` is any one of them, and keeps the sums small. */
export function scaleOf(values: Float64Array, centre: number): Scale {
  let unit = 0;
  for (let i = 0; i < values.length; i++) {
    if (Number.isFinite(values[i])) unit = Math.max(unit, Math.abs(values[i]));
  }
  if (unit === 0) return { centre, spread: 0 };
  let [count, sum, squares] = [0, 0, 0];
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i])) continue;
    // Dividing first keeps the squares of huge and tiny values in range.
    const offset = values[i] / unit - centre / unit;
    count++;
    sum += offset;
    squares += offset * offset;
  }
  return { centre, spread: Math.sqrt(Math.max(0, squares / count - (sum / count) ** 2)) * unit };
}
