import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { formatInterval, formatScore } from "../src/study/wording.ts";
import { run } from "./commands.ts";
import { cornerCsv, openApp } from "./helpers.ts";

const vega = (name: string) => readFileSync(`node_modules/vega-datasets/data/${name}.csv`, "utf8");

for (const { name, csv, link, flags, options } of [
  {
    name: "classes",
    csv: cornerCsv(300, 4, 0.2),
    link: "?seed=4",
    flags: ["--seed", "4"],
    options: { seed: 4 },
  },
  {
    name: "regression",
    csv: vega("gapminder-health-income"),
    link: "?sample=gapminder&depth=3&min-leaf=5",
    flags: ["--target", "health", "--depth", "3", "--min-leaf", "5"],
    options: { target: "health", maxDepth: 3, minLeaf: 5 },
  },
  {
    name: "weighted rows",
    csv: vega("gapminder-health-income"),
    link: "?sample=gapminder&learners=cart,tao#weight=population",
    flags: ["--target", "health", "--weight", "population", "--learners", "cart,tao"],
    options: { target: "health", weight: "population", learners: ["cart", "tao"] },
  },
  {
    name: "a filter, a formula, a logarithm and a direction",
    csv: vega("gapminder-health-income"),
    link: "?sample=gapminder&log-target=true#target=gdp&where=health>55&derive=gdp=income*population&monotone=health=up",
    flags: [
      ...["--target", "gdp", "--where", "health>55", "--derive", "gdp=income*population"],
      ...["--log-target", "--monotone", "health=up"],
    ],
    options: {
      ...{ target: "gdp", where: "health>55", derive: { gdp: "income*population" } },
      ...{ logTarget: true, monotone: { health: "up" } },
    },
  },
  {
    name: "a split by time",
    csv: vega("seattle-weather"),
    link: "?sample=weather&learners=cart,id3,c45,tao,gosdt#time=date",
    flags: ["--test-latest", "date", "--goal", "accuracy", "--learners", "cart,id3,c45,tao,gosdt"],
    options: { testLatest: "date", goal: "accuracy", learners: ["cart", "id3", "c45", "tao", "gosdt"] },
  },
]) {
  test(`for ${name}, the page, the library and the command give the same standings and words`, async ({
    page,
  }) => {
    const { compare, readTable, LEARNERS } = await import("../lib/index.js");
    const file = test.info().outputPath("table.csv");
    writeFileSync(file, csv);
    const result = await compare(await readTable(csv), options);
    expect(JSON.parse(run("node", ["lib/cli.js", "compare", file, ...flags, "--json"]))).toEqual(result);

    await openApp(page, link);
    if (!link.includes("sample")) await page.locator("input[type=file]").setInputFiles(file);
    const { metric, standings, reference, baseline, verdict } = result;
    expect(verdict.pick).not.toBeNull();
    const said = page.getByRole("region", { name: "Verdict" }).locator("p");
    const lines = [verdict.text, verdict.evidence, ...verdict.cautions];
    await expect(said).toHaveCount(lines.length, { timeout: 90_000 });
    await expect(said).toContainText(lines, { timeout: 90_000 });
    await expect(page.locator("[data-learner]", { hasText: "Our pick" })).toHaveAttribute(
      "data-learner",
      verdict.pick,
    );

    const table = page.getByRole("region", { name: "Leaderboard" }).locator("tbody");
    const labels = standings.map(({ learner }) => LEARNERS.find(({ id }) => id === learner).label);
    const scores = [...standings, reference, baseline];
    await expect(table.getByRole("rowheader")).toHaveText([...labels, "Forest", "Baseline"]);
    await expect(table.locator(".standings-score")).toHaveText(
      scores.map(({ mean }) => formatScore(mean, metric)),
    );
    await expect(table.locator(".standings-interval span")).toHaveText(
      scores.map(({ interval }) => formatInterval(interval, metric)),
    );
  });
}
