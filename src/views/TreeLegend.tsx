import type { ReactElement } from "react";
import type { Tree } from "../tree/tree.ts";
import { LegendMark } from "./LegendMark.tsx";
import { type LegendEntry, legendEntries, legendNotes, MISSING_NOTE } from "./legend.ts";

interface TreeLegendProps {
  tree: Tree;
  limit?: number;
  /** False where the trees are drawn without their data. */
  hasCharts?: boolean;
}

/** The key to the colours and marks of every tree grown on the same rows as `tree`. */
export function TreeLegend({ tree, limit = 6, hasCharts = true }: TreeLegendProps): ReactElement {
  // Other trees on these rows may split on any of the columns.
  const marksMissing = tree.columns.some(({ missingAs }) => missingAs?.length !== 0);
  const notes = [...legendNotes(tree, hasCharts), ...(marksMissing ? [MISSING_NOTE] : [])];
  return (
    <Legend label={`Colours for ${tree.target.name}`} entries={legendEntries(tree, limit)} notes={notes} />
  );
}

export function Legend({
  label,
  entries,
  notes = [],
}: {
  label: string;
  entries: LegendEntry[];
  notes?: LegendEntry[];
}): ReactElement {
  return (
    <ul className="copse-legend" aria-label={label}>
      {entries.map(({ key, label, color }) => (
        <li key={key} title={label}>
          {color && <Swatch color={color} />}
          <bdi>{label}</bdi>
        </li>
      ))}
      {notes.map((note) => (
        <li key={note.key} className="copse-legend-note">
          {note.mark && (
            <svg className="copse-swatch" width={10} height={10} aria-hidden="true">
              <LegendMark entry={note} x={0} y={0} />
            </svg>
          )}
          {note.label}
        </li>
      ))}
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
