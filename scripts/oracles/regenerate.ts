// npm run oracles [-- FIXTURE...]
// Asks scikit-learn (through COPSE_PYTHON), Weka (WEKA_JAR) and R's C50 (RSCRIPT) for their trees, and saves the
// answers as fixtures.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { RSCRIPT, toCodedCsv } from "../../bench/c50.ts";
import { toArff, WEKA_JAR } from "../../bench/weka.ts";
import { type C50Node, parseC50 } from "./c50-answer.ts";
import {
  C50_RUNS,
  type Fixture,
  fixtureUrl,
  J48_RUNS,
  type J48Answer,
  type SklearnFixture,
  sklearnRuns,
  weighedFor,
} from "./runs.ts";
import {
  asSinglePrecision,
  GOAL_SETS,
  loadSet,
  type OracleSet,
  PACKAGED_SETS,
  PUBLIC_SETS,
  titleOf,
  WEIGHTED_SETS,
} from "./sets.ts";

const askers: Record<Fixture, () => void> = {
  sklearn: () => askSklearn("sklearn", [...PACKAGED_SETS, ...PUBLIC_SETS]),
  "sklearn-goals": () => askSklearn("sklearn-goals", [...PACKAGED_SETS, ...GOAL_SETS]),
  "sklearn-weights": () => askSklearn("sklearn-weights", [...PACKAGED_SETS, ...WEIGHTED_SETS]),
  j48: () => askJ48([...PACKAGED_SETS, ...PUBLIC_SETS]),
  c50: () => askC50([...PACKAGED_SETS, ...PUBLIC_SETS]),
};
const named = process.argv.slice(2);
for (const [fixture, ask] of Object.entries(askers)) if (named.length === 0 || named.includes(fixture)) ask();

function askSklearn(fixture: SklearnFixture, sets: OracleSet[]): void {
  const jobs = sets.flatMap((set) => {
    const data = asSinglePrecision(loadSet(set));
    return sklearnRuns(fixture, set).map((run) => {
      const { features, target } = weighedFor(run, data);
      const regression = target.task === "regression";
      return {
        key: `${titleOf(set)}, ${run.name}`,
        columns: features.map(({ values }) => [...values]),
        target: [...(regression ? target.values : target.labels)],
        costs: regression ? undefined : target.costs,
        weights: target.weights && [...target.weights],
        regression,
        settings: run.theirs,
      };
    });
  });
  const script = fileURLToPath(new URL("ask_sklearn.py", import.meta.url));
  const { version, answers } = JSON.parse(
    run(process.env.COPSE_PYTHON ?? "python3", [script], JSON.stringify(jobs)),
  );
  save(
    fixture,
    version,
    jobs.map(({ key }, job) => [key, answers[job]]),
  );
}

function askJ48(sets: OracleSet[]): void {
  const weka = (...args: string[]): string => run("java", ["-cp", WEKA_JAR, ...args]);
  const folder = mkdtempSync(join(tmpdir(), "copse-"));
  const file = join(folder, "data.arff");
  const answers: [string, J48Answer][] = [];
  for (const set of sets) {
    const data = loadSet(set);
    const { target } = data;
    if (target.task !== "classification") continue;
    writeFileSync(file, toArff({ ...data, target }));
    for (const { name, theirs } of J48_RUNS) {
      const printed = weka("weka.classifiers.trees.J48", "-t", file, "-no-cv", ...theirs);
      const lines = printed
        .slice(0, printed.indexOf("Number of Leaves"))
        .split(/^-+$/m)[1]
        .trim()
        .split("\n");
      answers.push([
        `${titleOf(set)}, ${name}`,
        lines.map((line) => line.replace(/^(\| {3})*/, (bars) => `${bars.length / 4} `)),
      ]);
    }
  }
  rmSync(folder, { recursive: true });
  save("j48", weka("weka.core.Version").split("\n")[0], answers);
}

function askC50(sets: OracleSet[]): void {
  const script = fileURLToPath(new URL("ask_c50.R", import.meta.url));
  const answers: [string, C50Node][] = [];
  let version = "";
  for (const set of sets) {
    const { target, ...data } = loadSet(set);
    if (target.task !== "classification") continue;
    for (const { name, theirs } of C50_RUNS) {
      const printed = run(RSCRIPT, [script, ...theirs.map(String)], toCodedCsv({ ...data, target }));
      [version] = printed.split("\n");
      answers.push([`${titleOf(set)}, ${name}`, parseC50(printed)]);
    }
  }
  save("c50", version, answers);
}

function run(command: string, args: string[], input?: string): string {
  return execFileSync(command, args, { input, encoding: "utf8", maxBuffer: Infinity });
}

/** One answer to a line, so that a change shows which it was. */
function save(fixture: Fixture, version: string, answers: [string, unknown][]): void {
  const lines = answers.map(([key, answer]) => `${JSON.stringify(key)}: ${JSON.stringify(answer)}`);
  writeFileSync(
    fixtureUrl(fixture),
    `{"version": ${JSON.stringify(version)}, "answers": {\n${lines.join(",\n")}\n}}\n`,
  );
  console.log(`${fixture} ${version}: ${answers.length} answers`);
}
