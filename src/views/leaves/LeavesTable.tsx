import { Fragment, type ReactElement } from "react";
import type { LeafFigures, LeafLine, LeafTable } from "../../study/inspect/leaves.ts";
import type { Side } from "../../study/problem/problem.ts";
import type { Tree } from "../../tree/tree.ts";
import { InOrder } from "../text/InOrder.tsx";
import { columnGroups, showsPredictions } from "./columns.ts";

interface LeavesTableProps {
  tree: Tree;
  /** It may hold only some of its lines. */
  table: LeafTable;
  /** The rows that get an interval, and their lift or error. */
  side: Side;
  /** Where the names can be typed. */
  nameField?: (line: LeafLine) => ReactElement;
}

/** A line for each leaf, and a last one for all the rows. */
export function LeavesTable({ tree, table, side, nameField }: LeavesTableProps): ReactElement {
  const groups = columnGroups(tree, table, side);
  const predicts = showsPredictions(tree, table);
  const words = ["Leaf", ...(nameField ? ["Name"] : []), "Rule", ...(predicts ? ["Predicts"] : [])];
  const cells = (line: Record<Side, LeafFigures>): ReactElement[] =>
    groups.flatMap(([group, columns]) =>
      columns.map(({ title, side, text, isMain }, place) => (
        <td key={group + title} data-starts-group={place === 0 || undefined}>
          {isMain ? <b>{text(line[side])}</b> : text(line[side])}
        </td>
      )),
    );
  return (
    <table className="copse-leaves" aria-label="Leaves">
      <thead>
        <tr>
          {words.map((title) => (
            <th key={title} scope="col" rowSpan={2} className="copse-leaves-words">
              {title}
            </th>
          ))}
          {groups.map(([group, columns]) => (
            <th key={group} scope="colgroup" colSpan={columns.length} data-starts-group>
              {group}
            </th>
          ))}
        </tr>
        <tr>
          {groups.flatMap(([group, columns]) =>
            columns.map(({ title }, place) => (
              <th key={group + title} scope="col" data-starts-group={place === 0 || undefined}>
                {title}
              </th>
            )),
          )}
        </tr>
      </thead>
      <tbody>
        {table.lines.map((line) => (
          <tr key={line.number}>
            <th scope="row">{line.number}</th>
            {nameField && <td className="copse-leaves-name">{nameField(line)}</td>}
            <td className="copse-leaves-words copse-leaves-rule">
              {!nameField && line.name && (
                <b>
                  <InOrder>{line.name}</InOrder>
                </b>
              )}
              <Rule {...line} />
            </td>
            {predicts && (
              <td className="copse-leaves-words copse-leaves-prediction">
                <span>
                  <InOrder>{line.action ?? line.prediction}</InOrder>
                </span>
              </td>
            )}
            {cells(line)}
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row" colSpan={words.length}>
            All rows
          </th>
          {cells(table.overall)}
        </tr>
      </tfoot>
    </table>
  );
}

export function Rule({ conditions }: LeafLine): ReactElement {
  return (
    <div>
      {conditions.length === 0 && "Every row"}
      {[...conditions.entries()].map(([place, condition]) => (
        <Fragment key={place}>
          {place > 0 && <i> and </i>}
          <InOrder>{condition}</InOrder>
        </Fragment>
      ))}
    </div>
  );
}
