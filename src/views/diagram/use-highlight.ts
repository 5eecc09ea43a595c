import { useEffect, useState } from "react";
import type { TreeDiagramProps } from "./TreeCanvas.tsx";

export type Highlighting = Pick<TreeDiagramProps, "highlight" | "onHighlight">;

/** The props that let a split light up its columns in every tree that is given them. */
export function useHighlight(): Highlighting {
  const [highlight, onHighlight] = useState<readonly string[]>();
  useEffect(() => {
    // A split that is moved or removed under the pointer gets no `pointerleave`.
    const check = (event: Event): void => {
      if (!event.composedPath().some((node) => (node as Element).role === "treeitem")) onHighlight(undefined);
    };
    addEventListener("pointermove", check);
    return () => removeEventListener("pointermove", check);
  }, []);
  return { highlight, onHighlight };
}
