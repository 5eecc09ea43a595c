// Builds lib/: the library for Node and for bundlers, and the command line. `tsc` adds the types.

import { build, type InlineConfig } from "vite";
import manifest from "../package.json" with { type: "json" };
import { detectorAsJs } from "./detector-plugin.ts";
import { licenses } from "./licenses/plugin.ts";

interface Bundle {
  input: Record<string, string>;
  /** Decides which loader "#model" means. */
  condition: "node" | "browser";
}

/** `dependencies` stay imports. Development ones, such as React for drawing SVG, are bundled. */
function configFor({ input, condition }: Bundle): InlineConfig {
  return {
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    plugins: [detectorAsJs(), licenses(`licenses-${condition}.md`)],
    define: { "process.env.NODE_ENV": '"production"' },
    ssr: {
      noExternal: true,
      external: Object.keys(manifest.dependencies),
      // `debug`, which the t distribution needs, names its browser build in a `browser` field alone.
      resolve: {
        conditions: ["module", condition],
        mainFields: condition === "browser" ? ["browser", "module", "main"] : undefined,
      },
    },
    build: {
      ssr: true,
      outDir: "lib",
      emptyOutDir: condition === "node",
      target: "es2023",
      rolldownOptions: {
        input,
        checks: { bundlerTimings: false },
        output: { chunkFileNames: "[name]-[hash].js" },
      },
    },
  };
}

const forNode = { index: "src/index.ts", cli: "src/cli/main.ts", "fold.worker": "workers/fold.worker.ts" };
await build(configFor({ input: forNode, condition: "node" }));
await build(configFor({ input: { browser: "src/index.ts" }, condition: "browser" }));
