import { type ReactElement, useState } from "react";
import type { ColumnSchema } from "../../table/table.ts";
import { formatValue } from "../../tree/format.ts";
import { TextField } from "../../ui/TextField.tsx";

interface TypedFieldProps {
  label: string;
  column: ColumnSchema;
  value?: number;
  placeholder?: string;
  /** Hears the text on Enter, or when the field is left. Escape drops it. */
  onChange: (text: string) => void;
}

/** A number, date or time of a column. Half-typed text is no edit, so nothing happens until it is entered. */
export function TypedField({ label, column, value, placeholder, onChange }: TypedFieldProps): ReactElement {
  const [typed, setTyped] = useState<string>();
  const isPlain = column.type === "number" && !column.clock;
  const text =
    value === undefined
      ? ""
      : isPlain
        ? String(value).replace(".", column.decimal ?? ".")
        : formatValue(value, column);
  const enter = (): void => {
    setTyped(undefined);
    if (typed !== undefined && typed !== text) onChange(typed);
  };
  return (
    <TextField
      label={label}
      enterKeyHint="done"
      placeholder={placeholder}
      value={typed ?? text}
      onChange={setTyped}
      data-typing={typed !== undefined}
      onKeyDown={(event) => {
        if (event.key === "Enter") enter();
        if (event.key !== "Escape" || typed === undefined) return;
        event.preventDefault(); // Or it would close the dialog too.
        setTyped(undefined);
      }}
      onBlur={enter}
    />
  );
}
