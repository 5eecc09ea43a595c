import type { ComponentProps, ReactElement } from "react";
import { Field, type FieldLabel } from "./Field.tsx";

type TextFieldProps = FieldLabel &
  Omit<ComponentProps<"input">, "onChange"> & { onChange: (text: string) => void };

export function TextField({ label, hideLabel, hint, onChange, ...input }: TextFieldProps): ReactElement {
  return (
    <Field {...{ label, hideLabel, hint }}>
      {(id) => (
        <input
          id={id}
          className="control"
          autoComplete="off"
          spellCheck={false}
          onChange={({ target }) => onChange(target.value)}
          {...input}
        />
      )}
    </Field>
  );
}
