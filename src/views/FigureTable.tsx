import type { ReactElement, ReactNode } from "react";

export interface FigureColumn<Line> {
  title: ReactNode;
  className?: string;
  cell: (line: Line) => ReactNode;
}

interface FigureTableProps<Line> {
  className?: string;
  lines: Line[];
  /** The first heads each line. Those that are false are left out. */
  columns: (FigureColumn<Line> | false | undefined)[];
  attributesOf?: (line: Line) => Record<`data-${string}`, boolean>;
}

export function FigureTable<Line>({
  className,
  lines,
  columns,
  attributesOf,
}: FigureTableProps<Line>): ReactElement {
  const [[, head], ...others] = [...columns.filter((column) => !!column).entries()];
  return (
    <table className={className}>
      <thead>
        <tr>
          {head.title ? <th scope="col">{head.title}</th> : <td />}
          {others.map(([place, { title, className }]) => (
            <th key={place} scope="col" className={className}>
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...lines.entries()].map(([row, line]) => (
          <tr key={row} {...attributesOf?.(line)}>
            <th scope="row">{head.cell(line)}</th>
            {others.map(([place, { className, cell }]) => (
              <td key={place} className={className}>
                {cell(line)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Columns of a table's own text. Long text may be cut short, so each cell has the whole of it as a tooltip. */
export function textColumns(names: string[]): FigureColumn<{ cells: string[] }>[] {
  const whole = (text: string): ReactElement => <bdi title={text}>{text}</bdi>;
  return names.map((name, index) => ({ title: whole(name), cell: ({ cells }) => whole(cells[index]) }));
}
