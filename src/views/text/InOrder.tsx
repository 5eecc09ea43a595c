import { Children, type ReactNode } from "react";
import { splitByDirection } from "../../core/direction.ts";

/** Sentences or rules, which the user's right-to-left words in them cannot reorder. Copying them gives plain text. */
export function InOrder({ children }: { children?: ReactNode }): ReactNode {
  return Children.map(children, (child) => {
    if (typeof child !== "string") return child;
    const pieces = splitByDirection(child);
    if (pieces.length === 1) return pieces[0];
    const isolated = [...pieces.entries()].map(([key, piece]) =>
      key % 2 === 1 ? <bdi key={key}>{piece}</bdi> : piece,
    );
    return <span dir="ltr">{isolated}</span>;
  });
}
