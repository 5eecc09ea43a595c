import { shouldCompile } from "../core/wasm/should-compile.ts";
import { kernels } from "./kernels/compiled.ts";
import * as sources from "./kernels/index.ts";

/** The kernels for work on this many values. Where WebAssembly is blocked, the same code runs as JavaScript. */
export function kernelsFor(values: number): typeof sources {
  return shouldCompile(values) ? kernels : sources;
}
