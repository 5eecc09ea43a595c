import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import type { Plugin } from "vite";
import type { Manifest } from "../src/app/offline/service-worker.ts";

const FILE_NAME = "offline.js";

/** Builds the service worker, and tells it which files make up the app. */
export function offline(): Plugin {
  return {
    name: "copse-offline",
    apply: "build",
    buildStart() {
      this.emitFile({ type: "chunk", id: "src/app/offline/service-worker.ts", fileName: FILE_NAME });
    },
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const built = Object.keys(bundle)
          .filter((file) => file !== FILE_NAME)
          .sort();
        const gpuRuntime =
          built.find((file) => /\.jspi-.*\.wasm$/.test(file)) ?? this.error("The WebGPU runtime is missing.");
        const models = readdirSync("public/models")
          .filter((file) => file.endsWith(".onnx"))
          .map((file) => `models/${file}`);

        // The names in assets/ hold their files' hashes already.
        const hash = createHash("sha256").update(built.join());
        for (const file of built.map((name) => bundle[name])) {
          if (file.type === "asset" && !file.fileName.startsWith("assets/")) hash.update(file.source);
        }
        for (const model of models) hash.update(readFileSync(`public/${model}`));

        const manifest: Manifest = {
          version: hash.digest("hex").slice(0, 12),
          files: [...built, ...models]
            .filter((file) => file !== gpuRuntime)
            .map((file) => `./${file}`.replace(/index\.html$/, "")),
          gpuRuntime,
        };
        const worker = bundle[FILE_NAME];
        if (worker.type === "chunk")
          worker.code = `const COPSE_MANIFEST = ${JSON.stringify(manifest)};\n${worker.code}`;
      },
    },
  };
}
