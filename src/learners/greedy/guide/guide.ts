import { PRUNE } from "../../core/options.ts";
import { defineLearner } from "../../define.ts";

export const guide = defineLearner({
  id: "guide",
  label: "GUIDE",
  description: "Chooses each column by a significance test, alone or in a pair, and only then the cut.",
  advice: "To learn which columns matter, with no bias toward those of many values.",
  record: { classes: -0.2, ranking: 0.5, share: 0.3, recall: 0.1, numbers: 0.5 },
  family: "greedy",
  tasks: ["classification", "regression"],
  onByDefault: false,
  options: [PRUNE],
  load: () => import("./grow.ts"),
});

export const guideOblique = defineLearner({
  id: "guide-oblique",
  label: "Oblique GUIDE",
  description: "Like GUIDE, but a split may weigh two number columns along their linear discriminant.",
  advice: "For slanted boundaries that can still be drawn, on two columns at a time.",
  record: { classes: 0.6, ranking: 0.8, share: 0.5, recall: 0.3 },
  family: "greedy",
  oblique: true,
  tasks: ["classification"],
  onByDefault: false,
  options: [PRUNE],
  async load() {
    const [{ grow }, { linearSplitter }] = await Promise.all([
      import("./grow.ts"),
      import("./linear-split.ts"),
    ]);
    return { grow: (data, options, context) => grow(data, options, context, linearSplitter) };
  },
});
