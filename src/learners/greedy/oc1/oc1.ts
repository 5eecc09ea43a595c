import { PRUNE } from "../../core/options.ts";
import { defineLearner } from "../../define.ts";
import { RESTARTS } from "../../local-search/options.ts";

export const oc1 = defineLearner({
  id: "oc1",
  label: "OC1",
  description: "Climbs to a hyperplane at each node, one coefficient at a time and by random jumps.",
  advice: "For slanted boundaries among a few number columns.",
  record: { classes: -0.9, ranking: -1.4, share: -1.1, recall: 0.1 },
  family: "greedy",
  oblique: true,
  tasks: ["classification"],
  onByDefault: false,
  options: [
    { ...RESTARTS, default: 4 },
    {
      name: "jumps",
      label: "Random jumps",
      description: "How many random directions to try once no single coefficient gains.",
      type: "number",
      default: 5,
      min: 0,
      max: 100,
      integer: true,
    },
    PRUNE,
  ],
  load: () => import("./grow.ts"),
});
