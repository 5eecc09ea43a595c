import { defineConfig } from "vitest/config";
import { detectorAsJs } from "./scripts/detector-plugin.ts";

const NEEDS_SHARED_DATA = "**/*.shared.test.{ts,tsx}";
const testTimeout = 120_000;

export default defineConfig({
  plugins: [detectorAsJs()],
  // The package has no entry point for Node.
  resolve: { alias: { "chardetng-wasm": "chardetng-wasm/dist/chardetng_wasm.js" } },
  test: {
    server: { deps: { inline: ["chardetng-wasm"] } },
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{src,bench,training,scripts,released}/**/*.test.{ts,tsx}"],
          exclude: [NEEDS_SHARED_DATA],
          testTimeout,
        },
      },
      { extends: true, test: { name: "engines", include: ["engines/*.test.ts"], testTimeout: 600_000 } },
      {
        extends: true,
        test: { name: "shared", include: [`{src,bench,released}/${NEEDS_SHARED_DATA}`], testTimeout },
      },
    ],
  },
});
