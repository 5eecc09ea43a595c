import type { ReactElement } from "react";
import type { Tree } from "../tree/tree.ts";
import { MISSING_MARK_MEANING, MissingMark } from "./diagram/MissingMark.tsx";
import { legendEntries } from "./legend.ts";

/** The key to the colours and marks of every tree grown on the same rows as `tree`. */
export function TreeLegend({ tree, limit = 6 }: { tree: Tree; limit?: number }): ReactElement {
  return (
    <ul className="copse-legend" aria-label={`Colours for ${tree.target.name}`}>
      {legendEntries(tree, limit).map(({ key, label, color }) => (
        <li key={key} title={label}>
          {color && <Swatch color={color} />}
          <bdi>{label}</bdi>
        </li>
      ))}
      <li>
        <svg width={10} height={10} aria-hidden="true">
          <MissingMark x={5} y={5} />
        </svg>
        {MISSING_MARK_MEANING}
      </li>
    </ul>
  );
}

export function Swatch({ color }: { color: string }): ReactElement {
  return (
    <svg className="copse-swatch" width={10} height={10} aria-hidden="true">
      <rect width={10} height={10} rx={2.5} fill={color} />
    </svg>
  );
}
