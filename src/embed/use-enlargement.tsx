import { type ReactElement, useRef, useState } from "react";
import type { Tree } from "../tree/tree.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { IconButton } from "../ui/Button.tsx";
import { lazyExport } from "../ui/lazy-export.ts";
import type { LargeTreeProps } from "./LargeTree.tsx";

const LargeTree = lazyExport(() => import("./LargeTree.tsx"), "LargeTree");

interface Enlargement {
  /** Opens the large view at a node. */
  open: (node: number) => void;
  button: ReactElement | undefined;
  dialog: ReactElement | undefined;
}

/** The way from a card to its large view, which closes when the tree is replaced. */
export function useEnlargement(
  tree: Tree | undefined,
  view: Omit<LargeTreeProps, "tree" | "firstNode" | "onClose">,
): Enlargement {
  const [opening, setOpening] = useState<{ tree?: Tree; node: number }>();
  const button = useRef<HTMLSpanElement>(null);
  const open = (node: number): void => setOpening({ tree, node });
  const close = (): void => {
    setOpening(undefined);
    // The wheel is still the page's, which may have moved behind the dialog.
    button.current?.closest(".copse-card")?.scrollIntoView({ block: "nearest" });
  };
  return {
    open,
    button: tree && (
      <span ref={button} className="inline enlarge">
        <IconButton
          icon="expand"
          label={`Open the ${view.name} tree`}
          title="Open large"
          onClick={() => open(0)}
        />
      </span>
    ),
    dialog:
      tree && opening?.tree === tree ? (
        <Boundary>
          <LargeTree {...view} tree={tree} firstNode={opening.node} onClose={close} />
        </Boundary>
      ) : undefined,
  };
}
