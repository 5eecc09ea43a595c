import { useEffect, useState } from "react";
import type { TreeDiagramProps } from "./TreeCanvas.tsx";

export type Highlighting = Pick<TreeDiagramProps, "highlight" | "onHighlight">;

/** The props that let a split light up its columns in every tree that is given them. */
export function useHighlight(): Highlighting {
  const [highlight, onHighlight] = useState<readonly string[]>([]);
  useEffect(() => {
    // A split that is moved or removed under the pointer gets no `pointerleave`.
    let wasOnNode = false;
    const follow = (event: Event): void => {
      const isOnNode = event.composedPath().some((node) => (node as Element).role === "treeitem");
      if (wasOnNode && !isOnNode) onHighlight([]);
      wasOnNode = isOnNode;
    };
    addEventListener("pointerover", follow);
    return () => removeEventListener("pointerover", follow);
  }, []);
  return { highlight, onHighlight };
}
