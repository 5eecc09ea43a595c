import { readSet } from "../data-folder.ts";
import { toArff, WEKA_JAR } from "../weka.ts";
import type { SpeedCase } from "./case.ts";
import { writeScratch } from "./data.ts";
import { measureFit } from "./fit.ts";
import { measureProcess } from "./measure.ts";

export default ["letter", "connect4"].map((name) => async () => {
  const data = `tao/${name}`;
  const arff = writeScratch(`${name}.arff`, toArff(await readSet(data, "classification")));
  return {
    work: `C4.5 on ${name}, no depth limit`,
    copse: await measureFit({ learner: "c45", data, options: { maxDepth: "none" } }),
    peer: "Weka J48",
    theirs: await measureProcess("java", ["-cp", WEKA_JAR, "peers/TimeJ48.java", arff]),
  };
}) satisfies SpeedCase;
