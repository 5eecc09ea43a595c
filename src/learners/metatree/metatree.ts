import { InputError } from "../../core/input-error.ts";
import { defineLearner } from "../define.ts";
import { growAtDepth } from "../shared/auto-depth.ts";
import { INPUT_NAMES } from "./encode.ts";
import { growByScores } from "./grow.ts";
import { networkScorer } from "./network.ts";
import { growByPaper } from "./paper/grow.ts";
import { isPaperModel } from "./paper/network.ts";

/** Each depth tried costs five fits, and the network stops by itself where more depth does not help. */
const AUTO_DEPTHS = [1, 2, 3, 4, 6, 8, 12];
/** The paper's network sees 256 rows, and was tested to depth 4. */
const PAPER_DEPTHS = [1, 2, 3, 4];

export const metatree = defineLearner({
  id: "metatree",
  label: "MetaTree",
  description: "A small transformer picks each split, trained to choose what works on unseen rows.",
  advice: "For a shallow tree that holds up on new rows, above all from few of them.",
  family: "neural",
  needsModel: true,
  tasks: ["classification"],
  options: [],
  async grow(data, { maxDepth, seed, maxLeaves, minLeaf }, context) {
    if (!context.loadModel) throw new Error("MetaTree needs `loadModel` in its context.");
    const model = await context.loadModel();
    const isPaper = isPaperModel(model);
    if (!isPaper && !INPUT_NAMES.every((name) => model.inputNames.includes(name))) {
      throw new InputError(
        `"${model.name}" is not a MetaTree model: its inputs are ${model.inputNames.join(", ")}. Use a file that one of Copse's export scripts wrote.`,
      );
    }
    // A tree has more leaves than levels.
    const deepest = maxLeaves - 1;
    const depths = (isPaper ? PAPER_DEPTHS : AUTO_DEPTHS).filter((depth) => depth <= Math.max(deepest, 1));
    return growAtDepth(data, { maxDepth, seed, depths }, context, async (rows, depth, stage) => {
      const growth = { depth: Math.min(depth, deepest), seed, maxLeaves, minLeaf };
      if (isPaper) return growByPaper(rows, growth, model, stage);
      return {
        root: await growByScores(rows, growth, networkScorer(model), stage),
        report: { model: model.name },
      };
    });
  },
});
