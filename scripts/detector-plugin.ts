import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import type { Plugin } from "vite";

const WASM2JS = createRequire(import.meta.url).resolve("binaryen/bin/wasm2js");

/**
 * Bundles the encoding detector's WebAssembly as JavaScript. So it runs alike in Node and in a worker, and a page
 * that only grows CART needs no 'wasm-unsafe-eval' to read a file in Windows-1252.
 */
export function detectorAsJs(): Plugin {
  const SUFFIX = ".as.js";
  return {
    name: "copse-detector-as-js",
    enforce: "pre",
    resolveId(id, importer) {
      if (id.endsWith("/chardetng_wasm_bg.wasm"))
        return importer?.replace(/[^/]*$/, `chardetng_wasm_bg.wasm${SUFFIX}`);
    },
    load(id) {
      if (!id.endsWith(`.wasm${SUFFIX}`)) return;
      return execFileSync(process.execPath, [WASM2JS, id.slice(0, -SUFFIX.length)], {
        encoding: "utf8",
        maxBuffer: 2 ** 26,
      });
    },
  };
}
