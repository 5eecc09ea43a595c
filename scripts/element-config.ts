import type { InlineConfig, Plugin } from "vite";
import { detectorAsJs } from "./detector-plugin.ts";
import { shadowStyles } from "./shadow-styles-plugin.ts";

/** Vite wraps each `import()` in code that adds links to the `head`, even when it has none to add. */
const plainImports: Plugin = {
  name: "plain-imports",
  enforce: "pre",
  load: (id) => (id === "\0vite/preload-helper.js" ? "export const __vitePreload = (load) => load();" : null),
};

/** What every build of the elements has in common. */
export const ELEMENT_CONFIG: InlineConfig = {
  configFile: false,
  logLevel: "warn",
  base: "./",
  plugins: [shadowStyles(), plainImports],
  // Preact runs the same components in a tenth of React's bytes, as a guest on someone's page should.
  resolve: { alias: { "react-dom": "preact/compat", react: "preact/compat" } },
  worker: { format: "es", plugins: () => [detectorAsJs()] },
  build: {
    emptyOutDir: false,
    // Older targets rewrite `light-dark()` in a way that cannot switch theme inside a shadow root.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    // A host's Content-Security-Policy may refuse `data:` URLs, and its `head` is not ours to add links to.
    assetsInlineLimit: 0,
    modulePreload: false,
    reportCompressedSize: false,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
};
