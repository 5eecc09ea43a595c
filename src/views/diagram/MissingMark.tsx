import { type ReactElement, use } from "react";
import { PaintContext } from "./paint.ts";
import { translate } from "./path.ts";

/** The empty set, drawn because many fonts lack it. */
export function MissingMark({ x, y }: { x: number; y: number }): ReactElement {
  const paint = use(PaintContext);
  return (
    <path
      transform={translate(x, y)}
      d="M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0M-3.25 3.75l6.5-7.5"
      fill="none"
      stroke={paint.muted}
      strokeWidth={0.9}
    />
  );
}
