// npx tsx bench/verdict/stopping.ts [--questions default,ranking,number,noise] [--rows 300] [--every 1] [--learners IDS]
// What ending the repeats early saves, and how often it changes the verdict of all five: on samples of the tables of
// `train`, and on noise. samples.ts lists the questions.

import { parseArgs } from "node:util";
import { sum } from "d3-array";
import { loadModel } from "../../src/runtime/model/node.ts";
import { compare, type Findings, findingsOf, scoringOf } from "../../src/study/compare/compare.ts";
import { candidateOf } from "../../src/study/compare/comparison.ts";
import { crossValidate } from "../../src/study/compare/cross-validation.ts";
import { directExecutor, type Executor } from "../../src/study/compare/jobs.ts";
import { runTrials } from "../../src/study/compare/trial.ts";
import { describeProblem } from "../../src/study/problem/problem.ts";
import { configurationsFor, prepareRequest, type StudyRequest } from "../../src/study/problem/request.ts";
import { readTable } from "../../src/table/readers/read.ts";
import type { Table } from "../../src/table/table.ts";
import { formatShare } from "../../src/tree/format.ts";
import { markdownTable } from "../accuracy/report.ts";
import { type Question, samplesOf } from "./samples.ts";
import { csvOf, NOISE } from "./tables.ts";

const { values: flags } = parseArgs({
  options: {
    questions: { type: "string", default: "default,ranking,number,noise" },
    rows: { type: "string", default: "300" },
    every: { type: "string", default: "1" },
    learners: { type: "string" },
  },
});
const every = Number(flags.every);
const NOISE_TABLES = 50;

async function* noise(): AsyncGenerator<{ table: Table; request: StudyRequest }> {
  for (const kind of NOISE) {
    for (let seed = 0; seed < NOISE_TABLES; seed += every) {
      const request = { ...kind.options, target: "y", seed, inComparison: true } as StudyRequest;
      yield { table: await readTable(csvOf(kind, seed)), request };
    }
  }
}

/** The findings as they are, and with every repeat. A fold is scored once for both. */
async function bothWays(table: Table, request: StudyRequest): Promise<[early: Findings, full: Findings]> {
  const prepared = prepareRequest(table, request);
  const { configurations } = configurationsFor(
    { ...request, learners: flags.learners?.split(",") },
    prepared,
  );
  const trials = await runTrials(configurations, prepared, { loadModel });
  const candidates = trials.flatMap((trial, index) =>
    "error" in trial ? [] : candidateOf(configurations[index], trial),
  );
  const comparison = { study: describeProblem(prepared), candidates };
  const direct = directExecutor(prepared, { loadModel });
  const answers = new Map<string, Promise<unknown>>();
  const run = ((name, job) => {
    const key = JSON.stringify([name, job]);
    if (!answers.has(key)) answers.set(key, direct(name, job));
    return answers.get(key);
  }) as Executor;
  const early = await compare(run, comparison);
  return [early, findingsOf(comparison, undefined, await crossValidate(run, scoringOf(run, comparison), {}))];
}

const ASPECTS: Record<string, (findings: Findings) => unknown> = {
  "Another kind": ({ verdict }) => verdict.kind,
  "Another pick": ({ verdict }) => verdict.pick,
  "Another sentence": ({ verdict }) => JSON.stringify(verdict.headline),
  "Shaky in only one": ({ verdict }) => verdict.cautions.some(({ text }) => text.includes("is shaky")),
};

const lines: string[][] = [];
for (const question of flags.questions.split(",")) {
  const pairs: Findings[][] = [];
  const samples =
    question === "noise"
      ? noise()
      : samplesOf(question as Question, { rows: Number(flags.rows), draw: 0, every });
  for await (const { table, request } of samples) {
    const [early, full] = await bothWays(table, request);
    if (full.plan?.repeats === 5) pairs.push([early, full]);
  }
  const picks = [0, 1].map((way) => pairs.filter((pair) => pair[way].verdict.kind === "pick").length);
  lines.push([
    question,
    String(pairs.length),
    formatShare(1 - sum(pairs, ([early]) => early.total) / sum(pairs, ([, full]) => full.total)),
    picks.join(" / "),
    ...Object.values(ASPECTS).map((of) =>
      String(pairs.filter(([early, full]) => of(early) !== of(full)).length),
    ),
  ]);
  console.error(lines.at(-1)?.join("  "));
}
console.log(
  markdownTable(["Tables", "Count", "Folds saved", "Picks, early / in full", ...Object.keys(ASPECTS)], lines),
);
