import type { ReactElement } from "react";
import { createPortal } from "react-dom";
import { useStore } from "zustand";
import { countOf } from "../../tree/format.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { useTopDialog } from "../../ui/Dialog.tsx";
import { NoteList } from "../../ui/Note.tsx";
import { InOrder } from "../../views/text/InOrder.tsx";
import { tab } from "../store/app.ts";
import type { Notice } from "../store/notices.ts";
import "./notices.css";

export function Notices(): ReactElement {
  const notices = useStore(tab.notices.store);
  const dialog = useTopDialog();
  const list = (
    <aside className="notices" aria-label="Notices" hidden={notices.length === 0}>
      {notices.map((notice) => (
        <NoticeView key={notice.text} notice={notice} />
      ))}
    </aside>
  );
  // Everything outside a modal dialog is inert. Inside, the list has a place of its own, and covers nothing.
  return dialog ? createPortal(list, dialog) : list;
}

function NoticeView({ notice }: { notice: Notice }): ReactElement {
  const { tone, text, notes = [], action } = notice;
  const close = (): void => tab.notices.dismiss((other) => other === notice);
  return (
    <div className={`inline box notice notice-${tone}`}>
      <div className="notice-text">
        <p role={tone === "info" ? "status" : "alert"}>
          <InOrder>{text}</InOrder>
        </p>
        {notes.length > 0 && (
          <details>
            <summary>{countOf(notes.length, "more note")}</summary>
            <NoteList notes={notes} />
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
