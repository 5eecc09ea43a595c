import { type ReactElement, useRef, useState } from "react";
import { messageOf } from "../core/input-error.ts";
import { Field, type FieldLabel } from "./Field.tsx";

interface Range {
  min?: number;
  max?: number;
  /** Limits that are themselves out of range. */
  above?: number;
  below?: number;
  integer?: boolean;
}

interface NumberFieldProps extends FieldLabel, Range {
  value?: number;
  /** Called only with a number that is in range. It may still refuse one, by rejecting. */
  onChange: (value: number) => unknown;
  /** Makes the field optional, and hears when it is emptied. */
  onClear?: () => unknown;
  /** What an empty field means. */
  placeholder?: string;
}

/** A number takes effect as it is typed. One that is refused puts back the value from before its first digit. */
export function NumberField(props: NumberFieldProps): ReactElement {
  const { value, onChange, onClear, placeholder = onClear && "any", label, hint, min, max, integer } = props;
  // Text on its way to being a number, such as "0.", must survive until the field is left.
  const [draft, setDraft] = useState<{ text: string; before?: number }>();
  // It outlasts the focus, or the control that is being clicked would move from under the pointer.
  const [refusal, setRefusal] = useState<{ fault: string; kept?: number }>();
  const latest = useRef<object>(null);

  async function type({ value: text, valueAsNumber, validity }: HTMLInputElement): Promise<void> {
    const typed = { text, before: draft ? draft.before : value };
    latest.current = typed;
    setDraft(typed);
    setRefusal(undefined);
    const set = async (number?: number): Promise<unknown> =>
      number === undefined ? onClear?.() : onChange(number);
    const isBlank = text === "" && !validity.badInput;
    const fault =
      (isBlank && onClear) || isInRange(valueAsNumber, props)
        ? await set(isBlank ? undefined : valueAsNumber).then(() => undefined, messageOf)
        : `${label} must be ${describeRange(props)}.`;
    if (!fault || latest.current !== typed) return;
    if (text) setRefusal({ fault, kept: typed.before });
    await set(typed.before);
  }

  return (
    <Field {...{ label, hint }}>
      {(id) => (
        <>
          <input
            {...{ id, placeholder, min, max }}
            className="control"
            type="number"
            step={integer ? 1 : "any"}
            value={draft?.text ?? value ?? ""}
            aria-invalid={Boolean(draft && refusal)}
            onChange={({ target }) => type(target)}
            onBlur={() => setDraft(undefined)}
          />
          {refusal && (draft || refusal.kept === value) && <small role="alert">{refusal.fault}</small>}
        </>
      )}
    </Field>
  );
}

function isInRange(value: number, range: Range): boolean {
  const { min = -Infinity, max = Infinity, above = -Infinity, below = Infinity, integer } = range;
  return (
    value >= min &&
    value <= max &&
    value > above &&
    value < below &&
    (!integer || Number.isSafeInteger(value))
  );
}

function describeRange({ min, max, above, below, integer }: Range): string {
  const limits = Object.entries({ from: min, above, "up to": max, below }).filter(
    ([, limit]) => limit !== undefined,
  );
  return `a ${integer ? "whole " : ""}number ${limits.map((limit) => limit.join(" ")).join(" and ")}`.trim();
}
