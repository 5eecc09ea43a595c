import type { ReactElement } from "react";
import { Field, type FieldLabel } from "./Field.tsx";

interface Option<Value> {
  value: Value;
  label: string;
  disabled?: boolean;
}

interface SelectProps<Value> extends FieldLabel {
  value: Value;
  /** A plain value is its own label. */
  options: readonly (Value | Option<Value>)[];
  onChange: (value: Value) => void;
}

export function Select<Value extends string | number>({
  value,
  options: given,
  onChange,
  ...label
}: SelectProps<Value>): ReactElement {
  const options = given.map(
    (value): Option<Value> => (typeof value === "object" ? value : { value, label: String(value) }),
  );
  return (
    <Field {...label}>
      {(id) => (
        <select
          id={id}
          className="control"
          value={value}
          onChange={(event) => onChange(options[event.target.selectedIndex].value)}
        >
          {options.map((option) => (
            <option key={option.value} value={option.value} disabled={option.disabled}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
