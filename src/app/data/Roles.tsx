import type { ReactElement } from "react";
import type { ColumnPreview, TablePreview } from "../../study/problem/preview.ts";
import type { SplitBy } from "../../table/dataset.ts";
import { Select } from "../../ui/Select.tsx";
import type { ColumnChoices } from "./column-choices.ts";

interface RolesProps {
  preview: TablePreview;
  choices: ColumnChoices;
  onPredict: (name: string) => void;
  onChange: (change: ColumnChoices) => void;
}

/** The columns that have a part other than being learned from. */
export function Roles({
  preview: { columns, target, count },
  choices,
  onPredict,
  onChange,
}: RolesProps): ReactElement {
  const { weight, splitBy, include = [] } = choices;
  const role = (
    label: string,
    hint: string,
    value: string | undefined,
    suits: (column: ColumnPreview) => boolean,
    choose: (name?: string) => void,
  ): ReactElement => {
    const free = columns.filter(
      (column) => column.name === value || (column.name !== target && suits(column)),
    );
    return (
      <Select
        {...{ label, hint }}
        value={value ?? ""}
        options={[{ value: "", label: "None" }, ...free.map(({ name }) => name)]}
        onChange={(name) => choose(name || undefined)}
      />
    );
  };
  const isNumber = ({ type }: ColumnPreview): boolean => type === "number";
  const splitRole = (kind: SplitBy["kind"], label: string, hint: string): ReactElement =>
    role(
      label,
      hint,
      splitBy?.kind === kind ? splitBy.column : undefined,
      ({ type }) => kind === "group" || type === "date" || type === "number",
      (column) => onChange({ splitBy: column === undefined ? undefined : { kind, column } }),
    );
  // Including a column is what keeps it from being taken for counts by default.
  const setCount = (name?: string): void => {
    const others = include.filter((each) => each !== name);
    onChange({
      count: name,
      include: name === undefined && count !== undefined ? [...others, count] : others,
    });
  };

  return (
    <fieldset className="overrides" aria-label="Roles">
      <Select
        label="Predict"
        value={choices.target ?? target}
        options={columns.map(({ name }) => name)}
        onChange={onPredict}
      />
      {role("Weight", "How much each row matters, in fitting and in every score", weight, isNumber, (name) =>
        onChange({ weight: name }),
      )}
      {role("Count", "How many equal rows each row stands for", choices.count ?? count, isNumber, setCount)}
      {splitRole("group", "Group", "Rows with the same value are held out together")}
      {splitRole("time", "Time", "The latest rows are held out")}
    </fieldset>
  );
}
