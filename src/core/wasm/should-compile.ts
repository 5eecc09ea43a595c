/** Less work than this gains little, and a small demo should not trip its host's Content-Security-Policy. */
const VALUES_BEFORE_COMPILING = 50_000;
const EMPTY_MODULE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

let valuesSoFar = 0;
let isAllowed: boolean | undefined;

/** Says that work on this many values is coming, so that a large job does not start out as JavaScript. */
export function expectValues(values: number): void {
  valuesSoFar = Math.max(valuesSoFar, values);
}

/** Whether kernels that can also run as JavaScript should do work on this many values as WebAssembly. */
export function shouldCompile(values: number): boolean {
  valuesSoFar += values;
  if (valuesSoFar < VALUES_BEFORE_COMPILING) return false;
  isAllowed ??= canCompile();
  return isAllowed;
}

/** Whether WebAssembly is there, and the page's Content-Security-Policy allows it. */
export function canCompile(): boolean {
  try {
    return Boolean(new WebAssembly.Module(EMPTY_MODULE));
  } catch {
    return false;
  }
}
