import type { ReactElement, ReactNode } from "react";
import { Boundary } from "../../ui/Boundary.tsx";
import { Field } from "../../ui/Field.tsx";
import { Popover } from "../../ui/Popover.tsx";
import { InOrder } from "../../views/text/InOrder.tsx";

interface SettingMenuProps {
  label: string;
  /** What is chosen now, in a few words. */
  value: string;
  children: ReactNode;
}

/** Looks like any other labelled menu, and opens a panel of settings. */
export function SettingMenu({ label, value, children }: SettingMenuProps): ReactElement {
  return (
    <Field label={label}>
      {(id) => (
        <Popover
          label={
            <span className="ellipsis">
              <InOrder>{value}</InOrder>
            </span>
          }
          button={{ id, className: "control setting-menu", "aria-label": `${label}: ${value}`, title: value }}
          panel={{ className: "settings-panel" }}
        >
          <Boundary>{children}</Boundary>
        </Popover>
      )}
    </Field>
  );
}
