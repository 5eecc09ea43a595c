/** For a probability from a half upwards: Newton's method on Marsaglia's series for the distribution (2004). */
export function normalQuantile(probability: number): number {
  let z = 0;
  for (let step = 0; step < 40; step++) {
    let series = 0;
    for (let term = z, odd = 1; series + term !== series; odd += 2, term *= (z * z) / odd) series += term;
    const density = Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
    z += (probability - 0.5) / density - series;
  }
  return z;
}
