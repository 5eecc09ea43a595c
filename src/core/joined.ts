/** Lists end to end. */
export function joined<List extends Uint8Array | Int32Array | Float64Array>(
  type: new (length: number) => List,
  parts: List[],
): List {
  const whole = new type(parts.reduce((length, part) => length + part.length, 0));
  let start = 0;
  for (const part of parts) {
    whole.set(part, start);
    start += part.length;
  }
  return whole;
}
