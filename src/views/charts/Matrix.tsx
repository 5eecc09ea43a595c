import { least } from "d3-array";
import { type CSSProperties, type KeyboardEvent, type ReactElement, useState } from "react";
import { Swatch } from "../TreeLegend.tsx";
import { NOTE_FONT } from "../text/measure.ts";
import { fitText, isCut, wrapApart } from "../text/wrap.ts";

export interface Heading {
  label: string;
  color?: string;
}

export interface MatrixCell {
  text: string;
  /** How deep its shade is, from 0 to 1. */
  strength: number;
  tone?: "good" | "bad";
  /** The cell in a sentence. */
  description?: string;
  /** Makes the cell a button. */
  onSelect?: () => void;
}

export interface MatrixProps {
  label: string;
  rows: Heading[];
  columns: Heading[];
  /** By row and then column. Null leaves a cell blank. */
  cells: (MatrixCell | null)[][];
}

/** Past this many columns, the cells shrink and all but the shortest headings turn sideways. */
export const MOST_ROOMY_COLUMNS = 8;

/** A shaded table of figures. Its buttons share one tab stop, and the arrow keys move between them. */
export function Matrix({ label, rows, columns, cells }: MatrixProps): ReactElement {
  const buttons = cells.flatMap((line, row) =>
    line.flatMap((cell, column) => (cell?.onSelect ? [{ row, column }] : [])),
  );
  const [focused, setFocused] = useState<Place>();
  const stop =
    buttons.find(({ row, column }) => row === focused?.row && column === focused.column) ?? buttons[0];

  function moveByKey(event: KeyboardEvent<HTMLElement>): void {
    const next = placeAfterKey(event.key, stop, buttons);
    if (!next) return;
    event.preventDefault();
    event.currentTarget.closest("table")?.querySelectorAll("button")[buttons.indexOf(next)].focus();
  }

  return (
    <table
      className="copse-matrix"
      aria-label={label}
      data-dense={columns.length > MOST_ROOMY_COLUMNS}
      data-upright={columns.every(({ label }) => label.length <= 2)}
    >
      <thead>
        <tr>
          <td />
          {[...columns.entries()].map(([column, heading]) => (
            <HeadingCell key={column} scope="col" {...heading} among={columns} />
          ))}
        </tr>
      </thead>
      <tbody>
        {[...rows.entries()].map(([row, heading]) => (
          <tr key={row}>
            <HeadingCell scope="row" {...heading} among={rows} />
            {[...cells[row].entries()].map(([column, cell]) => (
              <td
                key={column}
                data-tone={cell?.tone}
                style={cell ? ({ "--strength": cell.strength } as CSSProperties) : undefined}
                title={cell?.description}
              >
                {cell?.onSelect ? (
                  <button
                    type="button"
                    aria-label={cell.description}
                    tabIndex={row === stop.row && column === stop.column ? 0 : -1}
                    onClick={cell.onSelect}
                    onFocus={() => setFocused({ row, column })}
                    onKeyDown={moveByKey}
                  >
                    {cell.text}
                  </button>
                ) : (
                  cell?.text
                )}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** For a heading's text, in pixels. */
const HEADING_ROOM = { row: 180, col: 62 };

function HeadingCell({
  label,
  color,
  scope,
  among,
}: Heading & { scope: "row" | "col"; among: Heading[] }): ReactElement {
  const fit = (text: string): string[] => [fitText(text, NOTE_FONT, HEADING_ROOM[scope])];
  // A mark such as "(edited)" gets a line of its own sooner than be cut off.
  const partsOf = (text: string): string[] => (isCut(fit(text)) ? text.split(/ (?=\(.{1,10}\)$)/) : [text]);
  const [name, mark] = partsOf(label);
  const [text] = wrapApart(name, () => among.map((other) => partsOf(other.label)[0]), fit);
  return (
    <th scope={scope} title={label} aria-label={label}>
      <span>
        {color && <Swatch color={color} />}
        <bdi>{text}</bdi>
      </span>
      {mark && (
        <span>
          <bdi>{mark}</bdi>
        </span>
      )}
    </th>
  );
}

interface Place {
  row: number;
  column: number;
}

/** Left and right follow reading order, so that every button can be reached however sparse they are. */
function placeAfterKey(key: string, from: Place, places: Place[]): Place | undefined {
  const nearest = (candidates: Place[]): Place | undefined =>
    least(
      candidates,
      (a, b) =>
        Math.abs(a.row - from.row) - Math.abs(b.row - from.row) ||
        Math.abs(a.column - from.column) - Math.abs(b.column - from.column),
    );
  const targets: Record<string, Place | undefined> = {
    ArrowLeft: places[places.indexOf(from) - 1],
    ArrowRight: places[places.indexOf(from) + 1],
    ArrowUp: nearest(places.filter(({ row }) => row < from.row)),
    ArrowDown: nearest(places.filter(({ row }) => row > from.row)),
    Home: places[0],
    End: places.at(-1),
  };
  return key in targets ? (targets[key] ?? from) : undefined;
}
