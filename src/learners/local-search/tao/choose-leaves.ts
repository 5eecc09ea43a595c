import type { Dataset } from "../../../table/dataset.ts";
import { Design } from "../../core/linear/design.ts";
import { classLeaves, type LeafFitter, meanLeaves, standardise } from "../leaves.ts";
import { linearLeaves } from "./linear-leaves.ts";

/** The leaves that the task and the `leaves` option call for. Pass the design if there is one already. */
export function chooseLeaves(data: Dataset, leaves: "constant" | "linear", design?: Design): LeafFitter {
  if (data.target.task === "classification") return classLeaves(data.target);
  const target = standardise(data.target);
  if (leaves === "constant") return meanLeaves(target);
  return linearLeaves(target, design ?? new Design(data.features, data.rows));
}
