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

const PATHS = symbolsFill.map((type) => symbol(type, 46).digits(1)() ?? "");

export function Marker({ series, x, y, title }: MarkerProps): ReactElement {
  const isHollow = isSecondRound(series);
  const color = seriesColor(series);
  return (
    <path
      d={PATHS[(series + (isHollow ? 3 : 0)) % PATHS.length]}
      transform={`translate(${x} ${y})`}
      fill={isHollow ? SURFACE : color}
      stroke={isHollow ? color : SURFACE}
      strokeWidth={isHollow ? 3 : 1.5}
      paintOrder="stroke"
    >
      {title && <title>{title}</title>}
    </path>
  );
}
