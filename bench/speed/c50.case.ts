import { RSCRIPT, toCodedCsv } from "../c50.ts";
import type { SpeedCase } from "./case.ts";
import { writeScratch } from "./data.ts";
import { dataOf, type FitInput, measureFit } from "./fit.ts";
import { measureProcess } from "./measure.ts";

const SOURCES: Record<string, FitInput["data"]> = {
  "5,000 × 20": [5000, 20],
  letter: "tao/letter",
  connect4: "tao/connect4",
};

export default Object.entries(SOURCES).map(([name, data]) => async () => ({
  work: `C5.0 on ${name}, no depth limit`,
  copse: await measureFit({ learner: "c50", data, options: { maxDepth: "none" } }),
  peer: "R's C50",
  theirs: await measureProcess(RSCRIPT, [
    "peers/time_c50.R",
    writeScratch("c50.csv", toCodedCsv(await dataOf(data))),
  ]),
})) satisfies SpeedCase;
