import type { ReactElement } from "react";
import { round } from "./diagram/path.ts";

interface BreakMarkProps {
  x: number;
  y: number;
  color: string;
  upright?: boolean;
}

/** Two slashes across an axis, where it stops short of the data. */
export function BreakMark({ x, y, color, upright }: BreakMarkProps): ReactElement {
  return (
    <path
      data-break=""
      transform={`translate(${round(x)} ${round(y)})${upright ? " rotate(90)" : ""}`}
      d="M-3 3l3-6M0 3l3-6"
      stroke={color}
      strokeWidth={1.2}
    />
  );
}
