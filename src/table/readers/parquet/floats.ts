// A narrow float is read as the shortest decimal that gives it, which is what its writer would print: 0.2, and not
// 0.20000000298. Whole numbers stay as they are.

/** All that are exact as doubles. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** Rewrites 32-bit or 16-bit floats in place. */
export function shortenFloats(values: Float64Array, bits: 16 | 32): Float64Array {
  // Any decimal of this many digits comes back from such a float, so a shorter one is found with zeros on its end.
  const fewest = bits === 32 ? 6 : 3;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (!(Math.floor(value) < value)) continue;
    const size = Math.abs(value);
    let places = 0;
    while (size * POWERS_OF_TEN[places] < POWERS_OF_TEN[fewest - 1]) places++;
    for (let digits = fewest; digits < 10; digits++, places++) {
      const scale = POWERS_OF_TEN[places];
      const decimal = scale ? Math.floor(value * scale + 0.5) / scale : Number(value.toPrecision(digits));
      if (bits === 32 ? Math.fround(decimal) !== value : Math.abs(decimal - value) >= halfStep(size))
        continue;
      values[row] = decimal;
      break;
    }
  }
  return values;
}

/** Half the distance to the next 16-bit float. */
function halfStep(size: number): number {
  return 2 ** (Math.max(Math.floor(Math.log2(size)), -14) - 11);
}
