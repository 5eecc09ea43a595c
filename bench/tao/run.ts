// npm run bench:tao -- [--sets iris,wine] [--learners oct,co2] [--repeats N] [--results FILE] [--fresh] [--report]
// Each fit is saved as it ends, so a stopped run goes on where it was. --fresh forgets the saved fits,
// and --report prints them without fitting any more.
import { appendFile, mkdir, readFile, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { findLearner } from "../../src/learners/registry.ts";
import { runTrial } from "../../src/study/compare/trial.ts";
import { type Dataset, isCategory, type Task } from "../../src/table/dataset.ts";
import { holdOut, splitData } from "../../src/table/folds.ts";
import { readSet } from "../data-folder.ts";
import { AILERONS_UNIT, PAPER } from "./paper.ts";
import { type Result, report } from "./report.ts";

interface PaperSet {
  name: string;
  task: Task;
  learners: string[];
}

const SETS = [...new Set(PAPER.flatMap(({ cells }) => Object.keys(cells)))].map((name): PaperSet => {
  const tables = PAPER.filter(({ cells }) => name in cells);
  return { name, task: tables[0].task, learners: tables.flatMap(({ columns }) => Object.keys(columns)) };
});
/** The paper ran GOSDT with this penalty. The other learners tune themselves. */
const GOSDT = { maxDepth: 2, lambda: 0.05 };
const TEST_SHARE = 0.2;
const REPEATS = 10;
/** Sets with more cells than this get fewer repeats. Their test parts are large, so their scores vary little. */
const LARGE_CELLS = 150_000;
const LARGE_REPEATS = 3;

const { values: flags } = parseArgs({
  options: {
    sets: { type: "string" },
    learners: { type: "string" },
    repeats: { type: "string", default: String(REPEATS) },
    results: { type: "string", default: ".cache/tao.jsonl" },
    fresh: { type: "boolean", default: false },
    report: { type: "boolean", default: false },
  },
});

const sets = flags.sets?.split(",").map(findSet) ?? SETS;
const asked = flags.learners?.split(",").map((id) => findLearner(id).id);
if (flags.fresh) await rm(flags.results, { force: true });
await mkdir(dirname(flags.results), { recursive: true });
await appendFile(flags.results, "");
const lines = (await readFile(flags.results, "utf8")).split("\n").filter(Boolean);
// Two runs at once can both save the same fit.
const saved = lines.map((line): Result => JSON.parse(line));
const results = [
  ...new Map(saved.map((result) => [[result.set, result.learner, result.repeat].join(), result])).values(),
];
if (!flags.report) await fitWhatIsMissing();
console.log(
  report(
    PAPER,
    results.filter(({ set }) => sets.some(({ name }) => name === set)),
  ),
);

/** One repeat of every set, then the next, so that a run cut short still covers them all. */
async function fitWhatIsMissing(): Promise<void> {
  const loaded = new Map<PaperSet, Dataset>();
  for (let repeat = 0; repeat < Number(flags.repeats); repeat++) {
    for (const set of sets) {
      const data = loaded.get(set) ?? (await load(set));
      loaded.set(set, data);
      if (data.rows * data.features.length > LARGE_CELLS && repeat >= LARGE_REPEATS) continue;
      for (const learner of set.learners.filter((id) => asked?.includes(id) ?? true)) {
        if (
          results.some((done) => done.set === set.name && done.learner === learner && done.repeat === repeat)
        )
          continue;
        const result = await runOne(set, data, learner, repeat);
        results.push(result);
        await appendFile(flags.results, `${JSON.stringify(result)}\n`);
        console.error(`${set.name} ${learner} ${repeat + 1}: ${result.score.toFixed(2)}`);
      }
    }
  }
}

async function runOne(
  { name, task }: PaperSet,
  data: Dataset,
  learner: string,
  repeat: number,
): Promise<Result> {
  const parts = splitData(data, holdOut(data, { testShare: TEST_SHARE, seed: repeat }));
  const before = process.cpuUsage();
  const { testScore, depth, leaves } = await runTrial(
    {
      learner: findLearner(learner),
      options: {
        maxDepth: "auto",
        seed: repeat,
        ...(learner === "gosdt" && GOSDT),
      },
    },
    parts,
  );
  const { user, system } = process.cpuUsage(before);
  const unit = task === "classification" ? 0.01 : name === "ailerons" ? AILERONS_UNIT : 1;
  const score = (testScore ?? Number.NaN) / unit;
  return { set: name, learner, repeat, score, depth, leaves, cpuSeconds: (user + system) / 1e6 };
}

async function load({ name, task }: PaperSet): Promise<Dataset> {
  const data = await readSet(`tao/${name}`, task);
  if (name !== "connect4") return data;
  // Its cells are written 0, 1 and 2, and the paper takes them as categories.
  const features = data.features.map((feature) =>
    isCategory(feature)
      ? feature
      : {
          ...feature,
          schema: { name: feature.schema.name, type: "category" as const, levels: ["0", "1", "2"] },
        },
  );
  return { ...data, features };
}

function findSet(name: string): PaperSet {
  const set = SETS.find((candidate) => candidate.name === name);
  if (set) return set;
  throw new Error(
    `There is no set named "${name}". Choose from ${SETS.map((known) => known.name).join(", ")}.`,
  );
}
