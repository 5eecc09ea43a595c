import {
  type ComponentProps,
  type ReactElement,
  type ReactNode,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { InOrder } from "../views/text/InOrder.tsx";
import { Button, type ButtonProps } from "./Button.tsx";
import "./popover.css";

interface PopoverProps {
  label: ReactNode;
  button?: ButtonProps;
  panel?: ComponentProps<"div">;
  children: ReactNode;
}

const SPACING = 6;
const MARGIN = 8;

/** A button with a panel that floats beneath it. The browser closes it on Escape or a click elsewhere. */
export function Popover({ label, button, panel, children }: PopoverProps): ReactElement {
  const id = useId();
  const buttonRef = useRef<HTMLButtonElement>(null);
  const panelRef = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);

  useLayoutEffect(() => {
    if (open)
      panelRef.current
        ?.querySelector<HTMLElement>("[role^=menuitem]:enabled")
        ?.focus({ preventScroll: true });
  }, [open]);

  useLayoutEffect(() => {
    const [anchor, floating] = [buttonRef.current, panelRef.current];
    if (!open || !anchor || !floating) return;
    const follow = (): void => place(floating, anchor.getBoundingClientRect());
    const listening = new AbortController();
    follow();
    for (const type of ["scroll", "resize"]) {
      addEventListener(type, follow, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }); // Any render may have moved the button, whose label can change while the panel is open.

  return (
    <>
      <Button ref={buttonRef} popoverTarget={id} aria-expanded={open} {...button}>
        <InOrder>{label}</InOrder>
      </Button>
      <div
        {...panel}
        ref={panelRef}
        id={id}
        popover="auto"
        className={`box popover ${panel?.className ?? ""}`}
        onToggle={(event) => event.target === event.currentTarget && setOpen(event.newState === "open")}
      >
        {open && children}
      </div>
    </>
  );
}

/** Below the anchor where it fits, else above, and always inside the window. */
function place(floating: HTMLElement, anchor: DOMRect): void {
  const { offsetWidth: width, offsetHeight: height } = floating;
  const { clientWidth, clientHeight } = document.documentElement;
  const left = anchor.left + width + MARGIN <= clientWidth ? anchor.left : anchor.right - width;
  const top =
    anchor.bottom + SPACING + height + MARGIN <= clientHeight
      ? anchor.bottom + SPACING
      : anchor.top - SPACING - height;
  floating.style.left = `${Math.max(MARGIN, left)}px`;
  floating.style.top = `${Math.max(MARGIN, top)}px`;
}
