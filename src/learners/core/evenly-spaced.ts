/** Up to `most` positions in a list of `count`. */
export function evenlySpaced(count: number, most: number): Int32Array {
  const positions = new Int32Array(Math.min(count, most));
  for (let i = 0; i < positions.length; i++) positions[i] = Math.floor((i * count) / positions.length);
  return positions;
}

export function spacedRows(rows: Int32Array, most: number): Int32Array {
  return evenlySpaced(rows.length, most).map((position) => rows[position]);
}
