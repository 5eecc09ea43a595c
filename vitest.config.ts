import { defineConfig } from "vitest/config";

const NEEDS_SHARED_DATA = "**/*.shared.test.{ts,tsx}";
const testTimeout = 120_000;

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "unit",
          include: ["{src,bench,training,scripts,released}/**/*.test.{ts,tsx}"],
          exclude: [NEEDS_SHARED_DATA],
          testTimeout,
        },
      },
      { test: { name: "engines", include: ["engines/*.test.ts"], testTimeout: 600_000 } },
      { test: { name: "shared", include: [`{src,bench,released}/${NEEDS_SHARED_DATA}`], testTimeout } },
    ],
  },
});
