import { type KeyboardEvent, type ReactElement, type ReactNode, useId } from "react";
import { moveFocus } from "./arrow-keys.ts";
import "./tabs.css";

interface TabsProps<Id extends string> {
  label: string;
  tabs: readonly { id: Id; label: string }[];
  value: Id;
  onChange: (id: Id) => void;
  /** What the chosen tab shows. */
  children?: ReactNode;
}

export function Tabs<Id extends string>({
  label,
  tabs,
  value,
  onChange,
  children,
}: TabsProps<Id>): ReactElement {
  const prefix = useId();

  function moveByKey(event: KeyboardEvent<HTMLElement>): void {
    const next = moveFocus(event, "ArrowLeft", "ArrowRight");
    if (next !== undefined) onChange(tabs[next].id);
  }

  return (
    <>
      <div className="tabs" role="tablist" aria-label={label} onKeyDown={moveByKey}>
        {tabs.map((tab) => (
          <button
            key={tab.id}
            type="button"
            role="tab"
            id={`${prefix}${tab.id}`}
            aria-selected={tab.id === value}
            aria-controls={children ? prefix : undefined}
            tabIndex={tab.id === value ? 0 : -1}
            onClick={() => onChange(tab.id)}
          >
            {tab.label}
          </button>
        ))}
      </div>
      {children && (
        <div className="tab-panel" role="tabpanel" id={prefix} aria-labelledby={`${prefix}${value}`}>
          {children}
        </div>
      )}
    </>
  );
}
