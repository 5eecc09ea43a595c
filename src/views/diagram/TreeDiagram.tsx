import { type ReactElement, useMemo } from "react";
import type { TreeEvidence } from "../../study/summaries/evidence.ts";
import type { Tree } from "../../tree/tree.ts";
import { useSize } from "../use-size.ts";
import { fitToWidth } from "./fit.ts";
import { outlineOf } from "./outline.ts";
import { TreeCanvas } from "./TreeCanvas.tsx";

export interface TreeDiagramProps {
  tree: Tree;
  /** Names the tree for a screen reader. */
  label: string;
  /** From `nodeEvidence`. Without it, splits are drawn without their charts. */
  evidence?: TreeEvidence;
  /** Draws a subtree whose leaves all predict the same as one leaf. */
  mergeLeaves?: boolean;
  /** A traced row's nodes, from `pathOfRow`. */
  path?: readonly number[];
  /** Splits on any of these columns light up. */
  highlight?: readonly string[];
  /** Reports the columns of the split under the pointer or the focus, and then none. */
  onHighlight?: (columns: readonly string[]) => void;
  selected?: number;
  onSelect?: (node: number) => void;
}

/** A tree as wide as its container. What does not fit is folded, so that text never shrinks. */
export function TreeDiagram(props: TreeDiagramProps): ReactElement {
  const { tree, evidence, mergeLeaves, path } = props;
  const [container, size] = useSize();
  const width = size?.width;
  const outline = useMemo(() => outlineOf(tree, mergeLeaves), [tree, mergeLeaves]);
  const layout = useMemo(
    () => (width === undefined ? undefined : fitToWidth(outline, width, evidence, path)),
    [outline, width, evidence, path],
  );
  return (
    <div ref={container} className="copse-diagram">
      {layout && (
        <TreeCanvas {...props} layout={layout} svg={{ width: layout.width, height: layout.height }} />
      )}
    </div>
  );
}
