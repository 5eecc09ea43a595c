export interface Scale {
  centre: number;
  spread: number;
}

/** Of the finite values. `origin` is any one of them. */
export function momentsOf(values: Float64Array, origin: number): { mean: number; deviation: number } {
  const unit = largestFinite(values);
  if (unit === 0) return { mean: 0, deviation: 0 };
  const [count, sum, squares] = sumsOf(values, origin / unit, unit);
  const offset = sum / count;
  return {
    mean: (origin / unit + offset) * unit,
    deviation: Math.sqrt(Math.max(0, squares / count - offset ** 2)) * unit,
  };
}

// Each loop has a function of its own, which V8 then compiles once and not again at the next loop.
function largestFinite(values: Float64Array): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) {
    const size = Math.abs(values[i]);
    if (size > largest && size < Infinity) largest = size;
  }
  return largest;
}

function sumsOf(values: Float64Array, origin: number, unit: number): number[] {
  let count = 0;
  let sum = 0;
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    // Dividing first keeps the squares of huge and tiny values in range.
    const offset = values[i] / unit - origin;
    if (!Number.isFinite(offset)) continue;
    count++;
    sum += offset;
    squares += offset * offset;
  }
  return [count, sum, squares];
}
