import { type ReactElement, useMemo } from "react";
import { useSize } from "../use-size.ts";
import { fitToWidth } from "./fit.ts";
import { outlineOf } from "./outline.ts";
import { TreeCanvas, type TreeDiagramProps } from "./TreeCanvas.tsx";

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
