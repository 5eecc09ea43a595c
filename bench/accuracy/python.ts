import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { type Feature, isCategory, levelsOf } from "../../src/table/dataset.ts";
import type { Classified } from "./contenders.ts";
import type { Draw } from "./protocol.ts";

/**
 * What a Python script's learner predicts for the held-out rows, `[draw][depth][row]`. It takes all the draws
 * at once, because Python is slow to start. `COPSE_PYTHON` names the interpreter.
 */
export function pythonPredictions(script: URL, draws: Draw[], depths: number[]): number[][][] {
  const lines = draws.map(({ train, test }) => {
    const { labels, costs } = train.target;
    const task = { train: columnsOf(train), labels: [...labels], costs, test: columnsOf(test), depths };
    return Buffer.from(`${JSON.stringify(task)}\n`);
  });
  const python = process.env.COPSE_PYTHON ?? "python3";
  const input = Buffer.concat(lines);
  return JSON.parse(
    execFileSync(python, [fileURLToPath(script)], { input, encoding: "utf8", maxBuffer: Infinity }),
  );
}

/** JSON writes a missing value as null, which NumPy reads as NaN. */
function columnsOf({ features }: Classified): number[][] {
  return features.flatMap((feature) => (isCategory(feature) ? oneHot(feature) : [[...feature.values]]));
}

function oneHot(feature: Feature): number[][] {
  return levelsOf(feature).map((_, level) =>
    Array.from(feature.values, (code) => (Number.isNaN(code) ? code : Number(code === level))),
  );
}
