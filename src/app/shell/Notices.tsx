import { type ReactElement, useLayoutEffect, useRef } from "react";
import { createPortal } from "react-dom";
import { countOf } from "../../tree/format.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { useTopDialog } from "../../ui/Dialog.tsx";
import { InOrder } from "../../views/text/InOrder.tsx";
import { dismiss } from "../store/notices.ts";
import { type Notice, usePage } from "../store/page.ts";
import "./notices.css";

export function Notices(): ReactElement {
  const notices = usePage((state) => state.notices);
  const dialog = useTopDialog();
  const ref = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    // For one render after a dialog closes, the list is still inside it, and a detached popover would throw.
    if (ref.current?.isConnected) ref.current.togglePopover(notices.length > 0);
  });

  const list = (
    <aside ref={ref} className="notices" popover="manual" aria-label="Notices">
      {notices.map((notice) => (
        <NoticeView key={notice.text} notice={notice} />
      ))}
    </aside>
  );
  // Everything outside a modal dialog is inert, even what is drawn above it.
  return dialog ? createPortal(list, dialog) : list;
}

function NoticeView({ notice }: { notice: Notice }): ReactElement {
  const { tone, text, notes = [], action } = notice;
  const close = (): void => dismiss((other) => other === notice);
  return (
    <div className={`inline box notice notice-${tone}`}>
      <div className="notice-text">
        <p role={tone === "info" ? "status" : "alert"}>
          <InOrder>{text}</InOrder>
        </p>
        {notes.length > 0 && (
          <details>
            <summary>{countOf(notes.length, "more note")}</summary>
            <ul>
              {notes.map((note) => (
                <li key={note}>
                  <InOrder>{note}</InOrder>
                </li>
              ))}
            </ul>
          </details>
        )}
      </div>
      {action && (
        <Button
          small
          onClick={() => {
            close();
            action.run();
          }}
        >
          {action.label}
        </Button>
      )}
      <IconButton small icon="close" label="Dismiss" onClick={close} />
    </div>
  );
}
