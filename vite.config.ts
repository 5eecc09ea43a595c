import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { detectorAsJs } from "./scripts/detector-plugin.ts";
import { licenses } from "./scripts/licenses/plugin.ts";
import { manual } from "./scripts/manual-plugin.ts";
import { offline } from "./scripts/offline-plugin.ts";

export default defineConfig({
  base: "./",
  plugins: [react(), licenses("licenses.txt"), manual(), offline(), detectorAsJs()],
  worker: { format: "es", plugins: () => [detectorAsJs()] },
  build: {
    reportCompressedSize: false,
    // On a busy machine any plugin looks slow.
    rolldownOptions: { input: ["index.html", "benchmark.html"], checks: { bundlerTimings: false } },
  },
  // A cold dev server would otherwise find the runtime late, and reload the page in the middle of a fit.
  optimizeDeps: { exclude: ["onnxruntime-web", "chardetng-wasm"] },
});
