/** x lg x, which is 0 at 0. Rounding can leave an emptied weight just below that. */
export function xLogX(x: number): number {
  return x > 0 ? x * Math.log2(x) : 0;
}

/** x lg x for the whole numbers from 0 to `most`. */
export function xLogXTable(most: number): Float64Array {
  const table = new Float64Array(most + 1);
  for (let count = 2; count <= most; count++) table[count] = xLogX(count);
  return table;
}
