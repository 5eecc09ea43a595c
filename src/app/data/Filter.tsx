import { type ReactElement, useState } from "react";
import { bothOf, type Choice, conditionOn } from "../../study/problem/conditions.ts";
import type { ColumnPreview } from "../../study/problem/preview.ts";
import { formatValue } from "../../tree/format.ts";
import { Button } from "../../ui/Button.tsx";
import { Select } from "../../ui/Select.tsx";
import { TextField } from "../../ui/TextField.tsx";
import { FormulaField } from "./FormulaField.tsx";

interface FilterProps {
  columns: ColumnPreview[];
  where: string;
  fault?: string;
  onChange: (where: string) => void;
}

/** The condition that the controls are adding, and the filter as it was before. */
interface Adding extends Choice {
  column: string;
  before: string;
}

/** The rows to use. Choosing a column and a range or labels writes the formula, which can also be typed. */
export function Filter({ columns, where, fault, onChange }: FilterProps): ReactElement {
  const [adding, setAdding] = useState<Adding>();
  const column = columns.find(({ name }) => name === adding?.column);
  const choose = (change: Choice): void => {
    if (!adding || !column) return;
    const next = { ...adding, ...change };
    setAdding(next);
    onChange(bothOf(next.before, conditionOn(column, next)));
  };
  const type = (text: string): void => {
    setAdding(undefined);
    onChange(text);
  };
  const offered = columns
    .filter(({ labels, min }) => labels?.length || min !== undefined)
    .map(({ name }) => name);

  return (
    <div className="stack filter">
      <div className="row">
        <Select
          label={(adding?.before ?? where).trim() ? "And by" : "Keep rows by"}
          value={column?.name ?? ""}
          options={[{ value: "", label: "a column…" }, ...offered]}
          onChange={(name) => setAdding({ column: name, before: where })}
        />
        {column && !column.labels && <RangeFields column={column} choice={adding ?? {}} onChange={choose} />}
      </div>
      {column?.labels && (
        <LabelBoxes
          labels={column.labels}
          chosen={adding?.labels ?? []}
          onChange={(labels) => choose({ labels })}
        />
      )}
      <div className="formula-line">
        <FormulaField
          label="Rows to use"
          placeholder='or type a condition, such as year >= 2009 and region != "North"'
          names={columns.map(({ name }) => name)}
          value={where}
          fault={fault}
          onChange={type}
        />
        <Button disabled={where === ""} onClick={() => type("")}>
          Use all rows
        </Button>
      </div>
    </div>
  );
}

interface RangeProps {
  column: ColumnPreview;
  choice: Choice;
  onChange: (change: Choice) => void;
}

function RangeFields({ column, choice, onChange }: RangeProps): ReactElement[] {
  const { type, clock, min = 0, max = 0 } = column;
  return (["from", "to"] as const).map((end) => (
    <TextField
      key={end}
      label={end === "from" ? "From" : "To"}
      type={clock ? "text" : type}
      step="any"
      placeholder={formatValue(end === "from" ? min : max, column)}
      value={choice[end] ?? ""}
      onChange={(text) => onChange({ [end]: text })}
    />
  ));
}

interface LabelsProps {
  labels: string[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

function LabelBoxes({ labels, chosen, onChange }: LabelsProps): ReactElement {
  return (
    <fieldset className="row filter-labels" aria-label="Labels to keep">
      {labels.map((label) => (
        <label key={label} className="inline">
          <input
            type="checkbox"
            checked={chosen.includes(label)}
            onChange={() => onChange(labels.filter((each) => chosen.includes(each) !== (each === label)))}
          />
          <bdi className="ellipsis">{label}</bdi>
        </label>
      ))}
    </fieldset>
  );
}
