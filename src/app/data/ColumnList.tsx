import type { ReactElement } from "react";
import type { ColumnPreview } from "../../study/problem/preview.ts";
import { COLUMN_TYPES, type TypeChoice } from "../../table/readers/options.ts";
import { countOf, formatCount, formatNumber, formatShare, formatValue } from "../../tree/format.ts";
import { Select } from "../../ui/Select.tsx";
import { Histogram } from "../../views/charts/Histogram.tsx";
import { type ColumnChoices, isUsed, roleOf } from "./column-choices.ts";
import { OrderEditor } from "./OrderEditor.tsx";

const TYPE_OPTIONS = COLUMN_TYPES.map((value) => ({ value, label: value[0].toUpperCase() + value.slice(1) }));
const LABELS_SHOWN = 6;

interface ColumnListProps {
  columns: ColumnPreview[];
  rows: number;
  target: string;
  choices: ColumnChoices;
  /** The types that the user has set, which the preview may not have caught up with. */
  types: Map<string, TypeChoice>;
  onUse: (column: ColumnPreview, use: boolean) => void;
  onType: (column: ColumnPreview, type: TypeChoice) => void;
  onOrder: (column: ColumnPreview, levels: string[]) => void;
}

export function ColumnList({
  columns,
  rows,
  target,
  choices,
  types,
  onUse,
  onType,
  onOrder,
}: ColumnListProps): ReactElement {
  return (
    <table className="table text-table data-table column-list">
      <thead>
        <tr>
          <th scope="col">Column</th>
          <th scope="col">Type</th>
          <th scope="col" className="is-number">
            Missing
          </th>
          <th scope="col">Distribution</th>
          <th scope="col">Values</th>
        </tr>
      </thead>
      <tbody>
        {columns.map((column) => {
          const { name, missing, order } = column;
          const role = roleOf(name, choices);
          const leftOut = role ?? column.leftOut;
          const isTarget = name === target;
          const isOn = isTarget || isUsed(column, choices);
          return (
            <tr key={name} className={isOn ? undefined : "is-unused"}>
              <th scope="row">
                <label className="inline column-name" title={name}>
                  <input
                    type="checkbox"
                    aria-label={`Use ${name}`}
                    checked={isOn}
                    disabled={isTarget || role !== undefined}
                    onChange={(event) => onUse(column, event.target.checked)}
                  />
                  <bdi className="ellipsis">{name}</bdi>
                  {isTarget && <small className="is-target">target</small>}
                  {!isTarget && leftOut && <small>{leftOut.replace(/^an? /, "")}</small>}
                </label>
              </th>
              <td>
                {column.formula ? (
                  <code className="ellipsis column-formula" title={column.formula}>
                    = {column.formula}
                  </code>
                ) : (
                  <div className="inline">
                    <Select
                      label={`Type of ${name}`}
                      hideLabel
                      value={types.get(name) ?? (order ? "ordered" : column.type)}
                      options={TYPE_OPTIONS}
                      onChange={(type) => onType(column, type)}
                    />
                    {order && (
                      <OrderEditor
                        column={name}
                        levels={order}
                        onChange={(levels) => onOrder(column, levels)}
                      />
                    )}
                  </div>
                )}
              </td>
              <td className="is-number column-missing" data-missing={missing}>
                {missing > 0 ? `${formatCount(missing)} (${formatShare(missing / rows)})` : "none"}
              </td>
              <td>
                <Histogram column={column} />
              </td>
              <td className="column-values" title={valuesOf(column)}>
                {valuesOf(column)}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function valuesOf({
  type,
  clock,
  formula,
  min,
  max,
  order,
  distinct,
  commonest = [],
}: ColumnPreview): string {
  // A formula's last digits are only those of its arithmetic.
  const format = (value: number): string =>
    formula && type === "number" ? formatNumber(value) : formatValue(value, { type, clock });
  if (min !== undefined && max !== undefined) return `${format(min)} to ${format(max)}`;
  if (order) return order.join(" < ");
  if (!distinct) return "";
  const labels = commonest.slice(0, LABELS_SHOWN).join(", ");
  return distinct > LABELS_SHOWN ? `${countOf(distinct, "label")}: ${labels}, …` : labels;
}
