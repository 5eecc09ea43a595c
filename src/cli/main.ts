#!/usr/bin/env node
import { run } from "./program.ts";

// `print` reports a fault in standard output itself, and the work needs nobody to be reading standard error.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);

await run(process.argv.slice(2));
