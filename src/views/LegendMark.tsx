import type { ReactElement } from "react";
import { MissingMark } from "./diagram/MissingMark.tsx";
import { rectPath, round } from "./diagram/path.ts";
import type { LegendEntry } from "./legend.ts";
import { STRONGEST_SHADE } from "./node-color.ts";

const SIZE = 10;
const THIRDS = [0, 1, 2];

/** What stands before an entry's words, in a square of ten pixels: in the page's legend and a picture's key alike. */
export function LegendMark({
  entry,
  x,
  y,
}: {
  entry: LegendEntry;
  x: number;
  y: number;
}): ReactElement | null {
  const { mark, color, below } = entry;
  const third = (step: number, top: number, height: number, gap = 0): string =>
    rectPath(x + (step * SIZE) / 3, y + top, SIZE / 3 - gap, height);
  switch (mark) {
    case "missing":
      return <MissingMark x={x + SIZE / 2} y={y + SIZE / 2} />;
    case "shades":
      return (
        <g fill={color}>
          {THIRDS.map((step) => (
            <path
              key={step}
              d={third(step, 0, SIZE)}
              fillOpacity={round((STRONGEST_SHADE * (step + 1)) / 3)}
            />
          ))}
        </g>
      );
    case "mirror":
      return (
        <>
          <path
            d={THIRDS.map((step) => third(step, 3 - 1.5 * step, 1.5 * (step + 1), 0.8)).join("")}
            fill={color}
          />
          <path d={THIRDS.map((step) => third(step, 5.5, 4.5 - 1.5 * step, 0.8)).join("")} fill={below} />
        </>
      );
    default:
      return color ? <rect x={round(x)} y={y} width={SIZE} height={SIZE} rx={2.5} fill={color} /> : null;
  }
}
