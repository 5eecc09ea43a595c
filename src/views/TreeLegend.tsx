import type { ReactElement, ReactNode } from "react";
import { mayBeMissing } from "../tree/describe.ts";
import { usedColumns } from "../tree/shape.ts";
import type { Tree } from "../tree/tree.ts";
import { MissingMark } from "./diagram/MissingMark.tsx";
import { rectPath, round } from "./diagram/path.ts";
import { type LegendEntry, legendEntries, legendNotes } from "./legend.ts";
import { STRONGEST_SHADE } from "./node-color.ts";
import { InOrder } from "./text/InOrder.tsx";

const SIZE = 10;
const THIRDS = [0, 1, 2];

type Look = Pick<LegendEntry, "mark" | "color" | "below">;

interface TreeLegendProps {
  tree: Tree;
  limit?: number;
  /** False where the trees are drawn without their data. */
  hasCharts?: boolean;
}

/** The key to the colours and marks of every tree grown on the same rows as `tree`. */
export function TreeLegend({ tree, limit = 6, hasCharts = true }: TreeLegendProps): ReactElement {
  // Other trees on these rows may split on any of the columns.
  const marksMissing =
    tree.columns.some(({ missingAs }) => missingAs?.length) ||
    [...usedColumns(tree)].some((column) => mayBeMissing(tree, column));
  const entries = [...legendEntries(tree, limit), ...legendNotes(tree, hasCharts, marksMissing)];
  return <Legend label={`Colours for ${tree.target.name}`} entries={entries} />;
}

export function Legend({ label, entries }: { label: string; entries: LegendEntry[] }): ReactElement {
  return (
    <ul className="copse-legend" aria-label={label}>
      {entries.map(({ key, label, ...look }) => {
        const isNote = typeof key === "string";
        return (
          <li key={key} title={isNote ? undefined : label}>
            {(look.color || look.mark) && <Swatch {...look} />}
            {isNote ? <InOrder>{label}</InOrder> : <bdi>{label}</bdi>}
          </li>
        );
      })}
    </ul>
  );
}

export function Swatch(look: Look): ReactElement {
  return (
    <svg className="copse-swatch" width={SIZE} height={SIZE} aria-hidden="true">
      <LegendMark {...look} x={0} y={0} />
    </svg>
  );
}

/** What stands before an entry's words, in a square of ten pixels: in the page's legend and a picture's key alike. */
export function LegendMark({ mark, color, below, x, y }: Look & { x: number; y: number }): ReactNode {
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
      return color && <rect x={round(x)} y={y} width={SIZE} height={SIZE} rx={2.5} fill={color} />;
  }
}
