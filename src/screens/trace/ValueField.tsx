import { type ReactElement, useId } from "react";
import type { ColumnSchema } from "../../table/table.ts";

interface ValueFieldProps {
  schema: ColumnSchema;
  text: string;
  isValid: boolean;
  onChange: (text: string) => void;
}

const MOST_SUGGESTIONS = 200;

export function ValueField({
  schema: { name, type, clock, levels, moreLevels },
  text,
  isValid,
  onChange,
}: ValueFieldProps): ReactElement {
  const id = useId();
  const isUnseen =
    levels !== undefined &&
    !moreLevels &&
    text.trim() !== "" &&
    !levels.includes(text) &&
    !levels.includes(text.trim());
  const fault =
    type === "date" ? "Type a date like 2024-03-31" : clock ? `Type a time as ${clock}` : "Type a number";
  const remark = isValid ? isUnseen && "Not a value in the table" : fault;
  return (
    <div>
      <label className="ellipsis note" htmlFor={id} title={name}>
        <bdi>{name}</bdi>
      </label>
      <input
        id={id}
        className="control"
        dir="auto"
        autoComplete="off"
        spellCheck={false}
        placeholder="missing"
        list={levels && `${id}levels`}
        value={text}
        aria-invalid={!isValid}
        aria-describedby={remark ? `${id}remark` : undefined}
        onChange={(event) => onChange(event.target.value)}
      />
      {levels && (
        <datalist id={`${id}levels`}>
          {levels.slice(0, MOST_SUGGESTIONS).map((level) => (
            <option key={level} value={level} />
          ))}
        </datalist>
      )}
      {remark && <small id={`${id}remark`}>{remark}</small>}
    </div>
  );
}
