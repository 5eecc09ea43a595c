import {
  type ReactElement,
  type ReactNode,
  type SyntheticEvent,
  useId,
  useLayoutEffect,
  useRef,
} from "react";
import { create } from "zustand";
import { InOrder } from "../views/text/InOrder.tsx";
import { IconButton } from "./Button.tsx";
import "./dialog.css";

interface DialogProps {
  title: string;
  onClose: () => void;
  size?: "medium" | "large" | "full";
  /** Controls beside the title. */
  toolbar?: ReactNode;
  /** Buttons that stay in view while the body scrolls. */
  footer?: ReactNode;
  children: ReactNode;
}

const useOpenDialogs = create<HTMLDialogElement[]>(() => []);

export function useTopDialog(): HTMLDialogElement | undefined {
  return useOpenDialogs((open) => open.at(-1));
}

/** A modal that is open for as long as it is rendered. The browser traps focus and gives it back. */
export function Dialog({
  title,
  onClose,
  size = "medium",
  toolbar,
  footer,
  children,
}: DialogProps): ReactElement {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    if (!dialog) return;
    dialog.showModal();
    useOpenDialogs.setState((open) => [...open, dialog], true);
    return () => {
      dialog.close();
      useOpenDialogs.setState((open) => open.filter((other) => other !== dialog), true);
    };
  }, []);
  // React also delivers a nested dialog's events, and a late `close` after a remount.
  const onDismiss = ({ type, target, currentTarget }: SyntheticEvent<HTMLDialogElement>): void => {
    if (target === currentTarget && (type === "cancel" || !currentTarget.open)) onClose();
  };

  return (
    <dialog
      ref={ref}
      className={`box dialog dialog-${size}`}
      aria-labelledby={titleId}
      closedby="any"
      // `cancel` comes at once. `close` comes a frame later, and is lost if the dialog has been removed by then.
      onCancel={onDismiss}
      onClose={onDismiss}
    >
      <div className="row dialog-header">
        <h2 className="ellipsis" id={titleId}>
          <InOrder>{title}</InOrder>
        </h2>
        {toolbar}
        <IconButton icon="close" label="Close" onClick={onClose} />
      </div>
      <div className="dialog-body">{children}</div>
      {footer && <div className="row dialog-footer">{footer}</div>}
    </dialog>
  );
}
