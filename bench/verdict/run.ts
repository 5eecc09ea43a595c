// npm run bench:verdict -- [--tables 100] [--only noise|planted|diagonal]
// How often the verdict recommends a tree: on pure noise, where it never should, and on a planted lead.

import { parseArgs } from "node:util";
import { compare, LEARNERS, readTable } from "../../src/index.ts";
import { formatShare } from "../../src/tree/format.ts";
import { markdownTable } from "../accuracy/report.ts";
import { csvOf, DIAGONAL, NOISE, PLANTED } from "./tables.ts";

const { values: flags } = parseArgs({
  options: { tables: { type: "string", default: "100" }, only: { type: "string" } },
});
const tables = Number(flags.tables);
const OBLIQUE = LEARNERS.filter(({ oblique }) => oblique).map(({ id }) => id);

const lines: string[][] = [];
for (const [group, kinds] of Object.entries({ noise: NOISE, planted: PLANTED, diagonal: [DIAGONAL] })) {
  if (flags.only && flags.only !== group) continue;
  for (const kind of kinds) {
    const counts = { picks: 0, borderline: 0, oblique: 0 };
    for (let seed = 0; seed < tables; seed++) {
      const table = await readTable(csvOf(kind, seed));
      const { verdict } = await compare(table, { ...kind.options, target: "y", seed, reference: false });
      counts.picks += Number(verdict.kind === "pick");
      counts.borderline += Number(verdict.kind === "borderline");
      counts.oblique += Number(OBLIQUE.includes(verdict.pick ?? ""));
    }
    const shares = Object.values(counts).map((count) => formatShare(count / tables));
    lines.push([`${group}: ${kind.label}`, `${kind.rows} × ${kind.columns}`, ...shares]);
    console.error(lines.at(-1)?.join("  "));
  }
}
console.log(
  markdownTable([`${tables} tables of each`, "Size", "A pick", "Borderline", "An oblique pick"], lines),
);
