import { defineLearner } from "../define.ts";

export const metatree = defineLearner({
  id: "metatree",
  label: "MetaTree",
  description: "A small transformer picks each split, trained to choose what works on unseen rows.",
  advice: "For a shallow tree that holds up on new rows, above all from few of them.",
  record: { classes: 2.3, ranking: 2.6, share: 0.5, recall: -2, numbers: 2.3 },
  family: "neural",
  needsModel: true,
  keepsDirections: true,
  tasks: ["classification", "regression"],
  options: [],
  load: () => import("./fit-by-model.ts"),
});
