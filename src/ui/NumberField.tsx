import { type ReactElement, useState } from "react";
import { Field, type FieldLabel } from "./Field.tsx";

interface NumberFieldProps extends FieldLabel {
  value?: number;
  /** Called only with a number that is in range. */
  onChange: (value: number) => void;
  /** Makes the field optional, and hears when it is emptied. */
  onClear?: () => void;
  /** What an empty field means. */
  placeholder?: string;
  min?: number;
  max?: number;
  integer?: boolean;
}

export function NumberField({
  value,
  onChange,
  onClear,
  placeholder = onClear && "any",
  min,
  max,
  integer,
  ...label
}: NumberFieldProps): ReactElement {
  // Text on its way to being a number, such as "0.", must survive until the field is left.
  const [draft, setDraft] = useState<{ text: string; valid: boolean } | null>(null);
  return (
    <Field {...label}>
      {(id) => (
        <input
          id={id}
          className="control"
          type="number"
          required={!onClear}
          placeholder={placeholder}
          min={min}
          max={max}
          step={integer ? 1 : "any"}
          value={draft?.text ?? value ?? ""}
          aria-invalid={draft?.valid === false}
          onChange={({ target }) => {
            setDraft({ text: target.value, valid: target.validity.valid });
            if (!target.validity.valid) return;
            if (target.value === "") onClear?.();
            else onChange(target.valueAsNumber);
          }}
          onBlur={() => setDraft(null)}
        />
      )}
    </Field>
  );
}
