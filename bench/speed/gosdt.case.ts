import { sampleIndices, seededRandom } from "../../src/core/random.ts";
import { mean } from "../../src/evaluate/metrics.ts";
import { gosdt } from "../../src/learners/gosdt/gosdt.ts";
import type { ClassTarget, Dataset } from "../../src/table/dataset.ts";
import { subset } from "../../src/table/subset.ts";
import { readSet } from "../data-folder.ts";
import type { Measurement, SpeedCase, SpeedResult, Task } from "./case.ts";
import { DEPTH2_SETS, unsorted, writeMatrix } from "./data.ts";
import { measureFit } from "./fit.ts";
import { combine, inTurns, measurePython, measureTask } from "./measure.ts";

interface Problem {
  set: string;
  lambda: number;
  /** A sample's rows and columns, in place of the whole set. */
  size?: [rows: number, columns: number];
}

const TEN_COLUMN_SETS = ["page", "eeg", "magic"];
const REPEATS = 15;
/** A fit of a few milliseconds must run many times before V8 has compiled it. The first run is reported too. */
const SAMPLE_REPEATS = 101;

export default [
  () =>
    compare(
      { work: "GOSDT, the 7 depth2 sets", peer: "ConTree" },
      DEPTH2_SETS.map((set) => ({ set, lambda: 0 })),
      (matrix) => measurePython("native_contree.py", [...matrix, 2]),
    ),
  () =>
    compare(
      { work: "GOSDT, 256 × 10, 3 sets", peer: "gosdt, guessed thresholds only" },
      TEN_COLUMN_SETS.map((set) => ({ set, lambda: 0.001, size: [256, 10] })),
      (matrix) => measurePython("gosdt_package.py", [...matrix, 0.001, "guessed"]),
    ),
  () =>
    compare(
      { work: "GOSDT, 64 × 4, 3 sets", peer: "gosdt, every threshold" },
      TEN_COLUMN_SETS.map((set) => ({ set, lambda: 0.02, size: [64, 4] })),
      (matrix) => measurePython("gosdt_package.py", [...matrix, 0.02, "all"]),
    ),
  ...[100, 1000].map((classes) => async () => {
    const withClasses = (count: number) => () =>
      measureFit({ learner: gosdt.id, data: [2000, 10, count], options: { maxDepth: 2 } });
    return {
      work: `GOSDT, 2,000 × 10, ${classes.toLocaleString("en")} random classes`,
      peer: "itself on a tenth of the classes",
      ...(await inTurns(withClasses(classes), withClasses(classes / 10))),
    };
  }),
] satisfies SpeedCase;

/** Geometric means over the problems. Fails if the peer ever finds a better tree. */
async function compare(
  about: Omit<SpeedResult, "copse" | "theirs">,
  problems: Problem[],
  measurePeer: (matrix: [path: string, rows: number]) => Promise<Measurement>,
): Promise<SpeedResult> {
  const ours: Measurement[] = [];
  const theirs: Measurement[] = [];
  for (const problem of problems) {
    const data = await load(problem);
    const [our, their] = [
      await measureTask(import.meta.url, "search", problem, problem.size ? SAMPLE_REPEATS : REPEATS),
      await measurePeer([writeMatrix(data), data.rows]),
    ];
    // The peers work in single precision.
    if (objectiveOf(our) > objectiveOf(their) + 2e-6) {
      throw new Error(
        `On ${problem.set}, ${about.peer} reached ${their.outcome}, and Copse only ${our.outcome}.`,
      );
    }
    ours.push(our);
    theirs.push(their);
  }
  const summary = (all: Measurement[]): Measurement =>
    combine(all, `mean objective ${mean(all.map(objectiveOf)).toFixed(4)}`);
  return { ...about, copse: summary(ours), theirs: summary(theirs) };
}

export const search: Task<Problem> = async (problem) => {
  const data = await load(problem);
  await gosdt.load();
  return async () => {
    const { report } = await gosdt.fit(unsorted(data), { maxDepth: 2, seed: 0, lambda: problem.lambda });
    return `objective ${report?.search?.upper.toFixed(6)}`;
  };
};

async function load({ set, size }: Problem): Promise<Dataset<ClassTarget>> {
  const data = await readSet(`depth2/${set}`, "classification");
  if (!size) return data;
  const [rows, columns] = size;
  return subset(
    { ...data, features: data.features.slice(0, columns) },
    sampleIndices(seededRandom(0), data.rows, rows),
  );
}

/** NaN where the peer did not finish. */
function objectiveOf({ outcome }: Measurement): number {
  return Number(outcome.split(" ")[1]);
}
