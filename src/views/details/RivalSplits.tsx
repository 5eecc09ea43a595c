import { type ReactElement, useState } from "react";
import type { Rivals } from "../../study/inspect/rivals.ts";
import { describeSplit } from "../../tree/describe.ts";
import { formatCount, formatShare } from "../../tree/format.ts";
import type { Tree } from "../../tree/tree.ts";
import { InOrder } from "../text/InOrder.tsx";
import "./details.css";

const FIRST_SHOWN = 5;
const MOST_LEVELS = 3;

const MEASURES = {
  gini: "the drop in Gini impurity",
  entropy: "information gain, in bits",
  variance: "the share of variance removed",
};

interface RivalSplitsProps extends Rivals {
  tree: Tree;
  /** Makes each split a button. Each is its column's best, so the column names it. */
  onChoose?: (column: string) => void;
}

/** Each column's best split of a node, ranked by gain, with the node's own among them. */
export function RivalSplits({ tree, measure, splits, onChoose }: RivalSplitsProps): ReactElement {
  const [showsAll, setShowsAll] = useState(false);
  const shown = [...splits.entries()].filter(([rank, { isOwn }]) => showsAll || isOwn || rank < FIRST_SHOWN);
  const most = splits[0]?.gain || 1;
  return (
    <section className="copse-detail">
      <h3>Competing splits, by {MEASURES[measure]}</h3>
      {splits.length === 0 && <p>No split would improve on these training rows.</p>}
      <ol className="copse-rivals" aria-label="Competing splits">
        {shown.map(([rank, { split, gain, isOwn }]) => {
          const line = (
            <>
              <span>{rank + 1}</span>{" "}
              <bdi dir="ltr">
                <InOrder>{describeSplit(tree, split, MOST_LEVELS)}</InOrder>
              </bdi>{" "}
              <i style={{ width: `${(100 * gain) / most}%` }} />
              <span>{measure === "variance" ? formatShare(gain, 1) : formatGain(gain, most)}</span>
            </>
          );
          return (
            <li key={rank} aria-current={isOwn || undefined}>
              {onChoose ? (
                <button type="button" onClick={() => !isOwn && "column" in split && onChoose(split.column)}>
                  {line}
                </button>
              ) : (
                <div>{line}</div>
              )}
            </li>
          );
        })}
      </ol>
      {splits.findIndex(({ isOwn }) => isOwn) > 0 && !onChoose && (
        <p className="copse-detail-note">
          The tree’s own split, in bold, is not the best for one step alone. It was chosen by another rule, or
          for what lies below it.
        </p>
      )}
      {splits.length > FIRST_SHOWN && (
        <button type="button" className="copse-detail-more" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `Show all ${formatCount(splits.length)}`}
        </button>
      )}
    </section>
  );
}

/** To the same decimals down the list, which give the largest gain three digits. */
function formatGain(gain: number, most: number): string {
  return gain.toFixed(Math.min(8, Math.max(3, 2 - Math.floor(Math.log10(most)))));
}
