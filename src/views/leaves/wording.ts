import type { LeafTable } from "../../study/inspect/leaves.ts";
import type { Side, Study } from "../../study/problem/problem.ts";
import { sideName } from "../../study/sides.ts";
import { quoted } from "../../table/wording.ts";

/** How to read the table, whose fuller figures are for the rows of `side`. */
export function describeLeaves(
  { kind, positive = "", target, weight, logTarget, testFile }: LeafTable,
  side: Side,
  { splitBy }: Pick<Study, "splitBy">,
): string {
  const amount = weight === undefined ? "rows" : "weight";
  const reading = {
    risk: `Ranked by the training rate of ${quoted(positive)}. Lift is a leaf's rate over the overall rate. The last two columns add up a leaf and all that rank higher: their share of the ${sideName({ testFile }, side)} ${amount}, and of that class.`,
    accuracy: `The largest leaves come first. A leaf's rate is the share of its ${amount} that it gets right.`,
    mean: `Ranked by the training mean of ${quoted(target.name)}. The interval is for the mean, and RMSE is how far one row's prediction is typically off.`,
  }[kind];
  const caveats = [
    logTarget && "A leaf predicts its geometric mean, which lies below its mean.",
    weight !== undefined && `All but the counts of rows are weighted by ${quoted(weight)}.`,
    side === "train" && "The leaves were shaped on the training rows, so these figures flatter them.",
    splitBy?.kind === "time" &&
      "The intervals take rows to be independent, and may be too narrow for rows in time.",
  ];
  return [reading, ...caveats].filter(Boolean).join(" ");
}
