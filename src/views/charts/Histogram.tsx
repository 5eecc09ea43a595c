import type { ReactElement } from "react";
import type { ColumnSummary } from "../../table/summary.ts";
import { formatCount } from "../../tree/format.ts";

const WIDTH = 112;
const HEIGHT = 22;
const WIDEST_BAR = 14;

/** A number's range in touching bars, or a category's commonest labels in bars that stand apart. */
export function Histogram({
  column: { name, histogram, commonest },
}: {
  column: ColumnSummary;
}): ReactElement {
  const step = Math.min(WIDTH / histogram.length, WIDEST_BAR);
  const spacing = commonest ? 2 : 0.5;
  const tallest = Math.max(...histogram);
  const bars = histogram.map((rows, index) => ({
    x: index * step,
    // A single row must not vanish beside a million.
    height: rows && Math.max(1.5, (HEIGHT * rows) / tallest),
    title: `${commonest ? `${commonest[index]}: ` : ""}${formatCount(rows)}`,
  }));
  return (
    <svg
      className="column-histogram"
      width={WIDTH}
      height={HEIGHT}
      role="img"
      aria-label={`Histogram of ${name}`}
    >
      {bars.map(({ x, height, title }) => (
        <rect key={x} x={x} y={HEIGHT - height} width={step - spacing} height={height}>
          <title>{title}</title>
        </rect>
      ))}
    </svg>
  );
}
