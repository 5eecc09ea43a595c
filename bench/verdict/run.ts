// npm run bench:verdict -- [--tables 200] [--only WORDS] [--all]
// How often the verdict recommends a tree: on pure noise, where it never should, and on a planted lead.
// --only runs the lines whose table or split has those words. --all adds a column for all the learners together.

import { parseArgs } from "node:util";
import type { Learner } from "../../src/learners/learner.ts";
import { LEARNERS } from "../../src/learners/registry.ts";
import { loadModel } from "../../src/runtime/model/node.ts";
import { compare } from "../../src/study/compare/compare.ts";
import { type Candidate, candidateOf } from "../../src/study/compare/comparison.ts";
import { directExecutor, type Executor } from "../../src/study/compare/jobs.ts";
import { runTrial } from "../../src/study/compare/trial.ts";
import type { Verdict } from "../../src/study/compare/verdict.ts";
import { describeProblem } from "../../src/study/problem/problem.ts";
import { configurationsFor, prepareRequest } from "../../src/study/problem/request.ts";
import type { ProblemOptions } from "../../src/study/problem/settings.ts";
import { readTable } from "../../src/table/readers/read.ts";
import type { Predictor } from "../../src/tree/ensemble.ts";
import { formatShare } from "../../src/tree/format.ts";
import { markdownTable } from "../accuracy/report.ts";
import { csvOf, type Kind, NOISE, PLANTED } from "./tables.ts";

const { values: flags } = parseArgs({
  options: { tables: { type: "string", default: "200" }, only: { type: "string" }, all: { type: "boolean" } },
});

const ids = (learners: readonly Learner[]): string[] => learners.map(({ id }) => id);
const FIELDS = {
  "CART alone": ["cart"],
  "MetaTree and CART": ["metatree", "cart"],
  "The default six": ids(LEARNERS.filter(({ onByDefault }) => onByDefault)),
  // The searching learners make a run many times longer.
  ...(flags.all && { All: ids(LEARNERS) }),
};

const SPLITS: Record<string, ProblemOptions> = { random: {}, "by time": { testLatest: "day" } };
/** A tree that cuts off the latest days sends all the future to that leaf, and so loses the planted lead. */
const WITHOUT_DATE = { "by time, date left out": { testLatest: "day", exclude: ["day"] } };

/** One table's verdict for each field of learners. They share their folds, so each is fitted once. */
async function verdictsOn(kind: Kind, split: ProblemOptions, seed: number): Promise<Verdict["kind"][]> {
  const prepared = prepareRequest(await readTable(csvOf(kind, seed)), {
    ...split,
    target: "y",
    goal: "accuracy",
    seed,
  });
  const study = describeProblem(prepared);
  const { configurations } = configurationsFor(
    { learners: flags.all ? "all" : undefined, seed, options: {}, inComparison: true },
    prepared,
  );
  const all: Candidate<Predictor>[] = [];
  for (const each of configurations)
    all.push(candidateOf(each, await runTrial(each, prepared, { loadModel })));

  const direct = directExecutor(prepared, { loadModel });
  const known = new Map<string, Promise<unknown>>();
  const run = ((name, request) => {
    const key = JSON.stringify([name, request]);
    if (!known.has(key)) known.set(key, direct(name, request));
    return known.get(key);
  }) as Executor;

  const verdicts: Verdict["kind"][] = [];
  for (const field of Object.values(FIELDS)) {
    const candidates = all.filter(({ id }) => field.includes(id));
    verdicts.push((await compare(run, { study, candidates })).verdict.kind);
  }
  return verdicts;
}

const lines: string[][] = [];
for (const kind of [...NOISE, ...PLANTED]) {
  for (const [name, split] of Object.entries({ ...SPLITS, ...(PLANTED.includes(kind) && WITHOUT_DATE) })) {
    if (!`${kind.label} ${name}`.includes(flags.only ?? "")) continue;
    const verdicts: Verdict["kind"][][] = [];
    for (let seed = 0; seed < Number(flags.tables); seed++)
      verdicts.push(await verdictsOn(kind, split, seed));
    const share = (field: number, wanted: Verdict["kind"]): string =>
      formatShare(verdicts.filter((each) => each[field] === wanted).length / verdicts.length, 1);
    const cells = Object.keys(FIELDS).map(
      (_, field) => `${share(field, "pick")} (${share(field, "borderline")})`,
    );
    lines.push([kind.label, name, ...cells]);
    console.error(lines.at(-1)?.join("  "));
  }
}
console.log(`The share of ${flags.tables} tables on which a tree is recommended (or called borderline).\n`);
console.log(markdownTable(["Table", "Split", ...Object.keys(FIELDS)], lines));
