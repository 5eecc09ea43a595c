// Builds the elements into the app's folder, where the two share the model and its large runtime.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type InlineConfig, mergeConfig, type Rolldown } from "vite";
import { EMBED_MANIFEST } from "../src/cli/embed-files.ts";
import { ELEMENT_CONFIG } from "./element-config.ts";
import { licenses } from "./licenses/plugin.ts";

const outDir = process.env.COPSE_DIST ?? "dist";

const COMMON = mergeConfig(ELEMENT_CONFIG, { build: { outDir } });

/** Resolves to the names of the files that it wrote. */
async function bundle(config: InlineConfig): Promise<string[]> {
  const built = await build(mergeConfig(COMMON, config));
  return ([built].flat() as Rolldown.RolldownOutput[]).flatMap(({ output }) =>
    output.map((file) => file.fileName),
  );
}

const modules = await bundle({
  plugins: [licenses("copse-element-licenses.md")],
  build: {
    rolldownOptions: {
      input: { "copse-element": "src/embed/index.ts", embed: "embed.html" },
      output: {
        entryFileNames: ({ name }) => (name === "copse-element" ? "[name].js" : "assets/[name]-[hash].js"),
      },
    },
  },
});
const classic = await bundle({
  build: {
    lib: { entry: "src/embed/classic.ts", formats: ["iife"], name: "copse", fileName: () => "copse-tree.js" },
  },
});
const files = [...modules, ...classic, "models/metatree.onnx"].sort();
writeFileSync(join(outDir, EMBED_MANIFEST), JSON.stringify(files, null, 2));

// For `import "copse/element"`. A user's bundler copies a worker as it would a picture, so each must be one whole file.
await bundle({
  worker: { rolldownOptions: { output: { codeSplitting: false } } },
  build: {
    rolldownOptions: { input: "src/embed/index.ts", output: { entryFileNames: "copse-element.bundler.js" } },
  },
});
