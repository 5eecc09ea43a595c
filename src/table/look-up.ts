/** For each code, its entry in `values`. A missing value becomes NaN. */
export function lookUp(values: ArrayLike<number>, codes: Int32Array): Float64Array {
  const found = new Float64Array(codes.length);
  for (let row = 0; row < codes.length; row++) found[row] = codes[row] < 0 ? Number.NaN : values[codes[row]];
  return found;
}
