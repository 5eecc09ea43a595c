import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { type Dataset, type Feature, isCategory, levelsOf } from "../../src/table/dataset.ts";
import type { Draw } from "./protocol.ts";

/**
 * A Python script's answer to each task. It takes them all at once, a line each, because Python is slow to start.
 * `COPSE_PYTHON` names the interpreter.
 */
export function askPython<Answer>(script: URL, tasks: object[]): Answer[] {
  const python = process.env.COPSE_PYTHON ?? "python3";
  const input = Buffer.concat(tasks.map((task) => Buffer.from(`${JSON.stringify(task)}\n`)));
  return JSON.parse(
    execFileSync(python, [fileURLToPath(script)], { input, encoding: "utf8", maxBuffer: Infinity }),
  );
}

/** What a script's learner predicts for the held-out rows, `[draw][depth][row]`. */
export function pythonPredictions(script: URL, draws: Draw[], depths: number[]): number[][][] {
  const tasks = draws.map(({ train, test }) => {
    const { labels, costs } = train.target;
    return { train: columnsOf(train), labels: [...labels], costs, test: columnsOf(test), depths };
  });
  return askPython(script, tasks);
}

/** JSON writes a missing value as null, which NumPy reads as NaN. */
export function columnsOf({ features }: Dataset): number[][] {
  return features.flatMap((feature) => (isCategory(feature) ? oneHot(feature) : [[...feature.values]]));
}

function oneHot(feature: Feature): number[][] {
  return levelsOf(feature).map((_, level) =>
    Array.from(feature.values, (code) => (Number.isNaN(code) ? code : Number(code === level))),
  );
}
