import type { ReactElement } from "react";
import { sum } from "../../core/sum.ts";
import type { Confusion } from "../../evaluate/metrics.ts";
import { countOf, formatCount, formatShare, formatWeight } from "../../tree/format.ts";
import { classColors } from "../palette.ts";
import { Matrix, type MatrixCell, MOST_ROOMY_COLUMNS } from "./Matrix.tsx";

export interface ConfusionMatrixProps {
  label: string;
  classes: string[];
  /** The class to catch, which has its own colour and is never pooled. */
  positive?: string;
  confusion: Confusion;
  isWeighted?: boolean;
  /** Prints each cell as a share of its actual class instead of a count. */
  shares?: boolean;
  onSelect?: (actual: number, predicted: number) => void;
}

/** Rarer classes than these are pooled in a last row and column. */
const MOST_CLASSES_SHOWN = 30;
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact" });

/** Shaded by share of the actual class, so that a rare class's errors stand out as much as a common one's. */
export function ConfusionMatrix({
  label,
  classes,
  positive,
  confusion,
  isWeighted,
  shares,
  onSelect,
}: ConfusionMatrixProps): ReactElement {
  const sizes = confusion.map(sum);
  const colorOf = classColors({ classes, positive });
  const claim = (index: number): number => (classes[index] === positive ? Infinity : sizes[index]);
  const bySize = [...classes.keys()].sort((a, b) => claim(b) - claim(a));
  const kept = classes.length <= MOST_CLASSES_SHOWN + 1 ? classes.length : MOST_CLASSES_SHOWN;
  const groups = bySize
    .slice(0, kept)
    .sort((a, b) => a - b)
    .map((index) => ({ label: classes[index], color: colorOf(index), members: [index] }));
  const rest = bySize.slice(kept);
  if (rest.length > 0)
    groups.push({ label: `${formatCount(rest.length)} others`, color: colorOf(-1), members: rest });

  const isCrowded = groups.length > MOST_ROOMY_COLUMNS;
  const format = (count: number): string =>
    count >= 1000 && count < 1e15 && isCrowded ? COMPACT.format(count) : formatWeight(count);
  const cells = groups.map((actual) =>
    groups.map((predicted): MatrixCell | null => {
      const count = sum(actual.members.map((a) => sum(predicted.members.map((p) => confusion[a][p]))));
      if (count === 0) return null;
      const share = count / sum(actual.members.map((a) => sizes[a]));
      const isPooled = actual.members === rest || predicted.members === rest;
      return {
        text: shares ? formatShare(share) : format(count),
        // A pooled diagonal mixes right answers with wrong ones, so it is not shaded as either.
        strength: isPooled && actual === predicted ? 0 : 0.15 + 0.85 * share,
        tone: actual === predicted ? "good" : "bad",
        description: `${isWeighted ? `A weight of ${formatWeight(count)}` : countOf(count, "row")}, ${formatShare(share)} of ${actual.label}, predicted as ${predicted.label}`,
        onSelect: onSelect && !isPooled ? () => onSelect(actual.members[0], predicted.members[0]) : undefined,
      };
    }),
  );
  return <Matrix label={label} rows={groups} columns={groups} cells={cells} />;
}
