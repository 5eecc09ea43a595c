import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Papa from "papaparse";
import { afterAll, expect, test } from "vitest";
import { TEXT_FORMATS } from "../export/formats.ts";
import { readTable } from "../table/readers/read.ts";
import { cellText } from "../table/summary.ts";
import { copse } from "./test-cli.ts";

const folder = fileURLToPath(new URL("../../../shared/cases/", import.meta.url));
const cases = JSON.parse(readFileSync(join(folder, "cases.json"), "utf8"));
const out = mkdtempSync(join(tmpdir(), "copse-cases-"));
afterAll(() => rmSync(out, { recursive: true }));

test.each(cases.filter((each) => each.expect.refused))("$file is refused in one line", async (each) => {
  const result = await copse("fit", join(folder, each.file), "--target", each.target, "--json");
  expect(result).toEqual({ code: 2, out: "", err: expect.stringMatching(/^error: .*\n$/) });
  expect(result.err.replace(each.file, "").toLowerCase()).toContain(each.expect.refused.toLowerCase());
});

test.each(cases.filter((each) => !each.expect.refused))(
  "$file goes from inspect through fit to predict and every export",
  async ({ file, target, expect: known }) => {
    const path = join(folder, file);
    const inspected = JSON.parse((await copse("inspect", path, "--target", target, "--json")).out);
    expect(inspected).toMatchObject({ rows: known.rows, ...(known.classes && { classes: known.classes }) });
    expect(inspected.warnings.join().toLowerCase()).toContain(known.warns?.toLowerCase() ?? "");

    const flags = [
      "--target",
      target,
      "--learners",
      "all",
      "--test-share",
      "0",
      "--depth",
      `${known.depth ?? 2}`,
    ];
    const { task, results } = JSON.parse(
      (await copse("fit", path, ...flags, "--goal", "accuracy", "--out", out, "--json")).out,
    );
    const { columns, rows } = await readTable(readFileSync(path), { everyRow: true });
    const clean = Array.from(
      { length: rows },
      (_, row) => new Map(columns.map((c) => [c.name, cellText(c, row)])),
    );

    for (const { learner, error, trainScore } of results) {
      expect(error).toBeUndefined();
      const saved = join(out, `${learner}.json`);
      const csv = (await copse("predict", saved, path, "--raw")).out;
      const predicted = Papa.parse(csv.trimEnd(), { header: true, delimiter: "," }).data.map(
        (row) => row.prediction,
      );
      if (task === "classification") {
        const hits = clean.flatMap((row, i) => (row.get(target) ? [row.get(target) === predicted[i]] : []));
        expect(hits.filter(Boolean).length / hits.length).toBe(trainScore);
      }

      for (const format of ["svg", ...TEXT_FORMATS.map(({ id }) => id)]) {
        const exported = await copse("export", saved, "--format", format);
        expect([exported.code, exported.err]).toEqual([0, ""]);
        if (format !== "js") continue;
        const { predict } = await import(
          `data:text/javascript;base64,${Buffer.from(exported.out).toString("base64")}`
        );
        expect(clean.map((row) => String(predict(row)))).toEqual(predicted);
      }
    }
  },
);
