// What only a real process can show: signals, closed pipes and full disks.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { cornerCsv } from "./helpers.ts";

function fileOf(csv: string): string {
  const path = test.info().outputPath("table.csv");
  writeFileSync(path, csv);
  return path;
}

function start(...args: string[]) {
  const child = spawn("node", ["lib/cli.js", ...args]);
  const printed = { out: "", err: "" };
  child.stdout.on("data", (text) => (printed.out += text));
  child.stderr.on("data", (text) => (printed.err += text));
  return { child, printed, code: once(child, "close").then(([code]) => code) };
}

test("a long fit shows rows and progress, and Ctrl+C keeps the best tree so far", async () => {
  const out = test.info().outputPath("trees");
  const { child, printed, code } = start(
    "fit",
    fileOf(cornerCsv(200, 4000, 0.5)),
    "--learners",
    "cart,gosdt,id3",
    "--out",
    out,
  );
  await expect.poll(() => printed.err).toMatch(/Fitting gosdt \(2 of 3\): .*--budget/);
  expect(printed.out).toMatch(/^cart +\d/m);
  expect(printed.out).not.toContain("gosdt");

  child.kill("SIGINT");
  expect(await code).toBe(130);
  expect(printed.out).toMatch(/^gosdt +\d.*stopped within .*\nid3 +failed: Stopped\./m);
  expect(readdirSync(out)).toEqual(["cart.json", "gosdt.json"]);
});

test("Ctrl+C in a comparison prints the standings so far, and no pick", async () => {
  const { child, printed, code } = start(
    "compare",
    fileOf(cornerCsv(4000, 80, 0.3)),
    "--learners",
    "cart,gosdt",
    "--json",
  );
  // Not a poll, which can sleep through all the folds.
  while (!printed.err.includes("Testing by")) await once(child.stderr, "data");
  child.kill("SIGINT");
  expect(await code).toBe(130);
  const { standings, verdict, warnings } = JSON.parse(printed.out);
  expect([standings.length, verdict.kind, verdict.pick]).toEqual([2, "untested", null]);
  expect(warnings.join()).toMatch(/Stopped after \d+ of \d+ folds/);
});

test("a comparison that is long enough for threads gives the library's result", async () => {
  const csv = cornerCsv(4000, 80, 0.3);
  const options = { learners: ["metatree", "gosdt"], reference: false };
  const { printed, code } = start(
    "compare",
    fileOf(csv),
    "--learners",
    "metatree,gosdt",
    "--no-reference",
    "--json",
  );
  const { compare, readTable } = await import("../lib/index.js");
  const expected = await compare(await readTable(csv), options);
  expect(await code).toBe(0);
  expect(JSON.parse(printed.out)).toEqual(expected);
});

for (const stream of ["stderr", "stdout"] as const) {
  test(`with ${stream} closed, every tree is still saved`, async () => {
    const out = test.info().outputPath("trees");
    const { child, code } = start(
      "fit",
      fileOf(cornerCsv(60)),
      "--learners",
      "cart,id3",
      "--lambda",
      "1",
      "--out",
      out,
    );
    child[stream].destroy();
    expect(await code).toBe(0);
    expect(readdirSync(out)).toEqual(["cart.json", "id3.json"]);
  });
}

// Only Linux has a disk that is always full.
for (const command of existsSync("/dev/full") ? ["fit", "compare", "inspect"] : []) {
  test(`a full disk gets one message from ${command}`, () => {
    const script = `node lib/cli.js ${command} "$0" ${command === "inspect" ? "" : "--learners cart,id3"} > /dev/full`;
    const { status, stderr } = spawnSync("sh", ["-c", script, fileOf(cornerCsv(60))], { encoding: "utf8" });
    expect(status).toBe(2);
    expect(stderr.replace(/^Testing.*\n/gm, "")).toBe(
      "error: Could not write to standard output: the disk is full. Free some space.\n",
    );
  });
}

test("a command does not write to its input through a redirected stream", () => {
  const table = fileOf(cornerCsv(50));
  for (const rest of ['- --csv "$0" < "$0"', '"$0" >> "$0"']) {
    const { status, stderr } = spawnSync("bash", [
      "-c",
      `node lib/cli.js report --learners cart ${rest}`,
      table,
    ]);
    expect([status, String(stderr)]).toEqual([2, expect.stringContaining("which this command reads")]);
    expect(readFileSync(table, "utf8")).toBe(cornerCsv(50));
  }
});
