import { type ReactElement, type ReactNode, useId } from "react";
import { InOrder } from "../views/text/InOrder.tsx";
import "./field.css";

export interface FieldLabel {
  label: string;
  /** Keeps the label for screen readers alone. */
  hideLabel?: boolean;
  /** Shown on hover. */
  hint?: string;
}

/** A control with its label beside it. */
export function Field({
  label,
  hideLabel,
  hint,
  children,
}: FieldLabel & { children: (id: string) => ReactNode }): ReactElement {
  const id = useId();
  return (
    <span className="field" title={hint}>
      <label htmlFor={id} className={hideLabel ? "visually-hidden" : undefined}>
        <InOrder>{label}</InOrder>
      </label>
      {children(id)}
    </span>
  );
}
