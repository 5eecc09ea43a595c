import type { ComponentProps, ReactNode } from "react";
import { InOrder } from "../views/text/InOrder.tsx";

/** A sentence that may hold the user's words. Without one, nothing is drawn. */
export function Note({ children, className = "note", ...rest }: ComponentProps<"p">): ReactNode {
  return (
    children && (
      <p className={className} {...rest}>
        <InOrder>{children}</InOrder>
      </p>
    )
  );
}

export function NoteList({ notes }: { notes: string[] }): ReactNode {
  return (
    <ul className="stack note-list">
      {notes.map((note) => (
        <li key={note}>
          <InOrder>{note}</InOrder>
        </li>
      ))}
    </ul>
  );
}
