import type { KeyboardEvent, ReactElement, ReactNode } from "react";
import { moveFocus } from "./arrow-keys.ts";
import type { ButtonProps } from "./Button.tsx";
import { Icon, type IconName } from "./Icon.tsx";
import { Popover } from "./Popover.tsx";

export interface MenuItem {
  label: string;
  onSelect: () => void;
  /** A second, quieter line. */
  hint?: ReactNode;
  /** Makes the item one of a set of choices. */
  checked?: boolean;
  disabled?: boolean;
  /** Draws a rule above the item. */
  startsGroup?: boolean;
}

interface MenuProps extends Pick<ButtonProps, "variant" | "small"> {
  label: string;
  /** Shown in place of the label. */
  icon?: IconName;
  items: readonly MenuItem[];
}

export function Menu({ label, icon, items, ...look }: MenuProps): ReactElement {
  const named = icon && { "aria-label": label, title: label, className: "button-icon" };
  return (
    <Popover
      label={
        <>
          {!icon && label}
          <Icon name={icon ?? "chevron"} />
        </>
      }
      button={{ ...look, ...named, "aria-haspopup": "menu" }}
      panel={{ role: "menu", "aria-label": label, className: "menu", onKeyDown: moveByKey }}
    >
      {items.map(({ label, hint, checked, disabled, startsGroup, onSelect }) => (
        <button
          key={label}
          type="button"
          {...(checked === undefined
            ? { role: "menuitem" }
            : { role: "menuitemradio", "aria-checked": checked })}
          className={startsGroup ? "starts-group" : undefined}
          disabled={disabled}
          tabIndex={-1}
          onClick={(event) => {
            event.currentTarget.parentElement?.hidePopover();
            onSelect();
          }}
        >
          <span>
            {label}
            {hint && <small>{hint}</small>}
          </span>
          {checked && <Icon name="check" />}
        </button>
      ))}
    </Popover>
  );
}

function moveByKey(event: KeyboardEvent<HTMLElement>): void {
  if (event.key === "Tab") event.currentTarget.hidePopover();
  moveFocus(event, "ArrowUp", "ArrowDown");
}
