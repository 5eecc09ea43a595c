// npm run build && npx tsx bench/speed/command.ts [--table FILE] [--turns 5] [BUILT_CHECKOUT...]
// What MetaTree adds to a whole command, start-up included, in this checkout and in any others. It needs bash.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { median } from "d3-array";
import { LEARNERS } from "../../src/learners/registry.ts";
import { markdownTable } from "../accuracy/report.ts";
import { generate, writeCsv } from "./data.ts";

const { values: flags, positionals } = parseArgs({
  options: { table: { type: "string" }, turns: { type: "string", default: "5" } },
  allowPositionals: true,
});
const table = flags.table ?? writeCsv("1000x10.csv", generate(1000, 10));
const small = writeCsv("150x6.csv", generate(150, 6));
const others = LEARNERS.flatMap(({ id, onByDefault }) => (onByDefault && id !== "metatree" ? id : [])).join();

/** The shell's figures cover every thread, up to the process's very end. */
function secondsOf(args: string[]): { wall: number; cpu: number } {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@" >/dev/null 2>&1';
  const { status, stderr } = spawnSync("bash", ["-c", script, "-", process.execPath, ...args]);
  if (status !== 0) throw new Error(`This failed: node ${args.join(" ")}`);
  const [wall, user, system] = String(stderr).split(" ").map(Number);
  return { wall, cpu: user + system };
}

const lines: string[][] = [];
for (const checkout of [".", ...positionals]) {
  const cli = join(checkout, "lib/cli.js");
  const hasForest = execFileSync(process.execPath, [cli, "help", "compare"]).includes("--no-reference");
  const compare = ["compare", table, ...(hasForest ? ["--no-reference"] : [])];
  for (const [name, args, ...learners] of [
    ["`fit`, 150 × 6", ["fit", small], "metatree", "cart"],
    ["`compare`", compare, `metatree,${others}`, others],
    ["`compare --max-leaves 16`", [...compare, "--max-leaves", "16"], `metatree,${others}`, others],
  ] as const) {
    const turns = Array.from({ length: Number(flags.turns) }, () =>
      learners.map((ids) => secondsOf([cli, ...args, "--learners", ids])),
    );
    const figures = (["cpu", "wall"] as const).flatMap((clock) => {
      const [using, without] = [0, 1].map((side) => median(turns, (turn) => turn[side][clock]) as number);
      return [`${using.toFixed(2)} / ${without.toFixed(2)} s`, `${(using / without).toFixed(2)}×`];
    });
    lines.push([checkout, name, ...figures]);
    console.error(lines.at(-1)?.join("  "));
  }
}
console.log(
  markdownTable(["Checkout", "Command", "Processor time", "Ratio", "By the clock", "Ratio"], lines),
);
