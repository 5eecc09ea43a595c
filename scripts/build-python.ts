// Builds python/copse/_built/, the JavaScript inside the Python package. Building the wheel runs this.
//   process/   what Deno runs
//   page/      the live trees for a notebook, and the model, gzipped
//   widget.js  the small module that fetches those from the kernel

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build, mergeConfig, type Rolldown } from "vite";
import { detectorAsJs } from "./detector-plugin.ts";
import { ELEMENT_CONFIG } from "./element-config.ts";
import { licenses } from "./licenses/plugin.ts";

const OUT = "python/copse/_built";
/** The samples, and the runtime for WebGPU. */
const UNUSED = /\.(csv|json|jspi\.wasm)$/;

rmSync(OUT, { recursive: true, force: true });
mkdirSync(`${OUT}/page`, { recursive: true });

await build({
  configFile: false,
  publicDir: false,
  logLevel: "error",
  plugins: [detectorAsJs(), licenses("licenses.md")],
  define: { "process.env.NODE_ENV": '"production"', "process.env": "({})", localStorage: "undefined" },
  resolve: { alias: { "#model": resolve("src/python/model.ts") } },
  // The process may read no environment variables and hardly any files, so it gets the packages' builds for browsers.
  ssr: {
    noExternal: true,
    resolve: { conditions: ["module", "browser"], mainFields: ["browser", "module", "main"] },
  },
  build: {
    ssr: "src/python/main.ts",
    outDir: `${OUT}/process`,
    target: "es2023",
    minify: true,
    rolldownOptions: { output: { chunkFileNames: "[name]-[hash].js" } },
  },
});

await build({
  configFile: false,
  publicDir: false,
  logLevel: "warn",
  build: {
    outDir: OUT,
    emptyOutDir: false,
    lib: { entry: "src/python/widget/widget.ts", formats: ["es"], fileName: "widget" },
  },
});

// A notebook serves no files, so each script is whole, and finds the others among the page's blobs.
const whole = { codeSplitting: false, entryFileNames: "[name].js", assetFileNames: "[name][extname]" };
const page = (await build(
  mergeConfig(ELEMENT_CONFIG, {
    logLevel: "error",
    plugins: [licenses("licenses.md")],
    experimental: {
      renderBuiltUrl: (file: string) => ({
        runtime: `globalThis.copseFiles?.[${JSON.stringify(basename(file))}]`,
      }),
    },
    worker: { rolldownOptions: { output: whole } },
    build: {
      write: false,
      rolldownOptions: {
        input: "src/python/widget/show.tsx",
        preserveEntrySignatures: "strict",
        output: whole,
      },
    },
  }),
)) as Rolldown.RolldownOutput;

const pack = (name: string, contents: string | Uint8Array): void =>
  writeFileSync(`${OUT}/page/${name}.gz`, gzipSync(contents));
for (const file of page.output.filter(({ fileName }) => !UNUSED.test(fileName))) {
  const contents = file.type === "chunk" ? file.code : file.source;
  if (file.fileName === "licenses.md") writeFileSync(`${OUT}/page/licenses.md`, contents);
  else pack(file.fileName, contents);
}
pack("metatree.onnx", await readFile("public/models/metatree.onnx"));
