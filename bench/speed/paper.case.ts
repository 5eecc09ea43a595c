import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { SpeedCase } from "./case.ts";
import { generate, writeMatrix } from "./data.ts";
import { measureFit } from "./fit.ts";
import { measurePython } from "./measure.ts";

const FULL_SIZE = fileURLToPath(new URL("../../.cache/paper-random.onnx", import.meta.url));
const rows = 256;
const columns = 10;
const depth = 2;
/** The first few fits mostly compile WebAssembly. The report gives the first beside the median. */
const REPEATS = 15;

export default [
  async () => {
    if (!existsSync(FULL_SIZE)) {
      throw new Error(
        "Run `python -m paper.export --random --out ../.cache/paper-random.onnx` in training/ first.",
      );
    }
    return {
      work: "MetaTree, 256 × 10, depth 2",
      copse: await measureFit(
        { learner: "metatree", data: [rows, columns], options: { maxDepth: depth } },
        REPEATS,
      ),
      peer: "the authors' architecture in native onnxruntime",
      theirs: await measurePython("paper_metatree.py", [
        FULL_SIZE,
        writeMatrix(generate(rows, columns)),
        rows,
        depth,
      ]),
    };
  },
] satisfies SpeedCase;
