import type { ReactNode } from "react";
import { splitByDirection } from "../../core/direction.ts";

/** A sentence or a rule, which the user's right-to-left words in it cannot reorder. Copying it gives plain text. */
export function InOrder({ children }: { children?: string }): ReactNode {
  const pieces = splitByDirection(children ?? "");
  if (pieces.length === 1) return pieces[0];
  return (
    <span dir="ltr">
      {[...pieces.entries()].map(([key, piece]) => (key % 2 === 1 ? <bdi key={key}>{piece}</bdi> : piece))}
    </span>
  );
}
