import { type ComponentType, type ReactElement, useEffect, useRef, useState } from "react";
import type { Tree } from "../tree/tree.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { LargeView } from "../views/explorer/LargeView.tsx";
import type { TreeExplorerProps } from "../views/explorer/TreeExplorer.tsx";
import "./large-tree.css";

export interface LargeTreeProps
  extends Pick<TreeExplorerProps, "tree" | "evidence" | "wrongWays" | "mergeLeaves"> {
  /** As in "the CART tree". */
  name: string;
  /** Says more of a node, where the tree's rows are at hand. */
  Rivals?: ComponentType<{ tree: Tree; node: number }>;
  firstNode: number;
  onClose: () => void;
}

/** One tree over the whole window, with the chosen node's rule and counts beside it. */
export function LargeTree({ name, Rivals, firstNode, onClose, ...drawing }: LargeTreeProps): ReactElement {
  const [node, setNode] = useState(firstNode);
  const body = useRef<HTMLDivElement>(null);
  // In a tall frame, the middle of the window may be out of the reader's sight.
  useEffect(() => void body.current?.closest("dialog")?.scrollIntoView({ block: "nearest" }), []);
  return (
    <Dialog title={`The ${name} tree`} size="full" onClose={onClose}>
      <div ref={body} className="large">
        <LargeView
          {...drawing}
          label={`${name} tree`}
          selected={node}
          onSelect={setNode}
          more={(node) => <Boundary>{Rivals && <Rivals tree={drawing.tree} node={node} />}</Boundary>}
        />
      </div>
    </Dialog>
  );
}
