import { type KeyboardEvent, type ReactElement, useId, useLayoutEffect, useRef, useState } from "react";
import { type Completion, completionsAt } from "../../table/formula/completions.ts";
import { InOrder } from "../../views/text/InOrder.tsx";

interface FormulaFieldProps {
  label: string;
  placeholder: string;
  value: string;
  /** The columns to offer. */
  names: string[];
  fault?: string;
  onChange: (text: string) => void;
}

/** A line for a formula, which offers the names that could finish the word being typed. It is an ARIA combobox. */
export function FormulaField({
  label,
  placeholder,
  value,
  names,
  fault,
  onChange,
}: FormulaFieldProps): ReactElement {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [offers, setOffers] = useState<Completion[]>([]);
  const [active, setActive] = useState(0);
  const [taken, setTaken] = useState<Completion>();
  useLayoutEffect(() => taken && input.current?.setSelectionRange(taken.caret, taken.caret), [taken]);

  const take = (offer: Completion): void => {
    onChange(offer.text);
    setTaken(offer);
    setOffers([]);
  };
  const keys: Record<string, () => void> = {
    ArrowDown: () => setActive((active + 1) % offers.length),
    ArrowUp: () => setActive((active + offers.length - 1) % offers.length),
    Enter: () => take(offers[active]),
    Escape: () => setOffers([]),
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (offers.length === 0 || !keys[event.key] || event.nativeEvent.isComposing) return;
    event.preventDefault(); // Or Escape would close the dialog too.
    keys[event.key]();
  };
  const isOpen = offers.length > 0;
  // Half a name is no fault while its ending is on offer.
  const shownFault = isOpen ? undefined : fault;

  return (
    <div className="formula-field">
      <input
        ref={input}
        className="control"
        role="combobox"
        dir="ltr"
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        placeholder={placeholder}
        value={value}
        aria-label={label}
        aria-autocomplete="list"
        aria-expanded={isOpen}
        aria-controls={id}
        aria-activedescendant={isOpen ? id + active : undefined}
        aria-invalid={shownFault !== undefined}
        aria-describedby={`${id}fault`}
        onChange={({ target }) => {
          onChange(target.value);
          setOffers(completionsAt(target.value, target.selectionStart ?? 0, names));
          setActive(0);
        }}
        onKeyDown={onKeyDown}
        onPointerDown={() => setOffers([])}
        onBlur={() => setOffers([])}
      />
      <div id={id} className="box" role="listbox" aria-label="Suggestions" hidden={!isOpen}>
        {offers.map((offer, place) => (
          <div
            key={offer.label}
            id={id + place}
            className="ellipsis"
            role="option"
            tabIndex={-1}
            aria-selected={place === active}
            onPointerDown={(event) => {
              event.preventDefault(); // The focus stays in the field.
              take(offer);
            }}
          >
            {offer.label}
          </div>
        ))}
      </div>
      <p id={`${id}fault`} className="formula-fault" aria-live="polite">
        <InOrder>{shownFault}</InOrder>
      </p>
    </div>
  );
}
