import { symbol, symbolsFill } from "d3-shape";
import type { ReactElement } from "react";
import { isSecondRound, SURFACE, seriesColor } from "./style.ts";

interface MarkerProps {
  /** Each series has its own shape too, for readers who cannot tell the colours apart. */
  series: number;
  x: number;
  y: number;
  title?: string;
}

const pathsOf = (area: number): string[] => symbolsFill.map((type) => symbol(type, area).digits(1)() ?? "");
/** A hollow marker's outline adds to its size. */
const [FILLED, HOLLOW] = [pathsOf(46), pathsOf(26)];

export function Marker({ series, x, y, title }: MarkerProps): ReactElement {
  const isHollow = isSecondRound(series);
  const color = seriesColor(series);
  return (
    <path
      d={isHollow ? HOLLOW[(series + 3) % HOLLOW.length] : FILLED[series % FILLED.length]}
      transform={`translate(${x} ${y})`}
      fill={isHollow ? SURFACE : color}
      stroke={isHollow ? color : SURFACE}
      strokeWidth={isHollow ? 3 : 1.5}
      strokeLinejoin="round"
      paintOrder="stroke"
    >
      {title && <title>{title}</title>}
    </path>
  );
}
