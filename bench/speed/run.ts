// npm run bench:speed [-- CASE...]
// Runs Copse and its peers on the same data, and prints a Markdown table. bench/README.md has the setup.
import { readdirSync } from "node:fs";
import type { SpeedCase } from "./case.ts";
import { heading, row } from "./report.ts";

const SUFFIX = ".case.ts";
const known = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no case named "${unknown}". Choose from ${known.join(", ")}.`);
  process.exit(2);
}

console.log(heading());
const failures: string[] = [];
for (const name of asked.length > 0 ? asked : known) {
  const speedCase: SpeedCase = (await import(`./${name}${SUFFIX}`)).default;
  for (const compare of speedCase) {
    try {
      for (const result of [await compare()].flat()) console.log(row(result));
    } catch (error) {
      // A crash in a minified peer prints its whole source.
      const reason = String(error).replace(/^(.{300}).+/gm, "$1...");
      failures.push(`A comparison in "${name}" did not run. ${reason}`);
    }
  }
}
for (const failure of failures) console.error(`\n${failure.trim()}`);
process.exitCode = failures.length > 0 ? 1 : 0;
