import type { ReactElement } from "react";
import type { Box } from "./layout.ts";
import { translate } from "./path.ts";

/** A minus under each open split and a plus under each collapsed branch. The keyboard has the arrow keys instead. */
export function FoldButtons({
  boxes,
  onToggle,
}: {
  boxes: Box[];
  onToggle: (box: Box) => void;
}): ReactElement[] {
  return boxes
    .filter(({ kind }) => kind !== "leaf")
    .map((box) => (
      // biome-ignore lint/a11y/noAriaHiddenOnFocusable: it never takes the focus.
      <g
        key={box.node}
        className="copse-fold"
        aria-hidden="true"
        transform={translate(box.x, box.y + box.height + 7)}
        onClick={() => onToggle(box)}
      >
        <title>{box.kind === "split" ? "Fold" : "Unfold"}</title>
        <circle r={13} fill="transparent" stroke="none" />
        <circle r={7} />
        <path d={box.kind === "split" ? "M-3 0h6" : "M-3 0h6M0-3v6"} />
      </g>
    ));
}
