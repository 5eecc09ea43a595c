/** All that are exact as doubles. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/**
 * The shortest decimal that a 32-bit or 16-bit float stands for, which is what its writer would print: 0.2, and not
 * 0.20000000298. Whole numbers stay as they are.
 */
export function shortestDecimal(value: number, bits: 16 | 32): number {
  if (Number.isInteger(value) || !Number.isFinite(value)) return value;
  const size = Math.abs(value);
  const wholeDigits = Math.floor(Math.log10(size)) + 1;
  // Any decimal of 6 digits, or of 3, comes back from such a float, so a shorter one is found with zeros on its end.
  for (let digits = bits === 32 ? 6 : 3; digits < 10; digits++) {
    const scale = POWERS_OF_TEN[digits - wholeDigits];
    const decimal = scale ? Math.round(value * scale) / scale : Number(value.toPrecision(digits));
    if (bits === 32 ? Math.fround(decimal) === value : Math.abs(decimal - value) < halfStep(size))
      return decimal;
  }
  return value;
}

/** Half the distance to the next 16-bit float. */
function halfStep(size: number): number {
  return 2 ** (Math.max(Math.floor(Math.log2(size)), -14) - 11);
}
