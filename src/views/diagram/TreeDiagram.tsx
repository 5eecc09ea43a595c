import { type ReactElement, useLayoutEffect, useMemo, useRef, useState } from "react";
import { countOf } from "../../tree/format.ts";
import { useSize } from "../use-size.ts";
import { fitToWidth } from "./fit.ts";
import { isCollapsed, nodeBehind, toggledAt, unfoldingOf } from "./folds.ts";
import type { Box } from "./layout.ts";
import { outlineOf, type Unfolding, unfoldTo } from "./outline.ts";
import { clamp } from "./path.ts";
import { TreeCanvas, type TreeDiagramProps } from "./TreeCanvas.tsx";

/** A larger tree opens branch by branch, since drawing it all at once would hold up the page. */
const MOST_LEAVES_AT_ONCE = 128;
/** Kept clear beside a box that is scrolled into view. */
const MARGIN = 24;

export interface FittedDiagramProps extends TreeDiagramProps {
  /** Lets the reader open collapsed branches where they are. The drawing then scrolls sideways. */
  unfolds?: boolean;
}

/** A tree as wide as its container. What does not fit is folded, so that text never shrinks. */
export function TreeDiagram({ unfolds, ...props }: FittedDiagramProps): ReactElement {
  const { tree, evidence, mergeLeaves, path } = props;
  const [container, size] = useSize();
  const width = size?.width;
  const outline = useMemo(() => outlineOf(tree, mergeLeaves), [tree, mergeLeaves]);
  const fitted = useMemo(
    () => (width === undefined ? undefined : fitToWidth(outline, width, evidence, path)),
    [outline, width, evidence, path],
  );
  const [choice, setChoice] = useState<{ of: unknown[]; unfolding?: Unfolding; node: number }>();
  // The reader's folding lasts until the tree or the traced row changes.
  const chosen = choice?.of[0] === outline && choice.of[1] === path ? choice : undefined;
  const layout = useMemo(
    () =>
      width && chosen?.unfolding ? fitToWidth(outline, width, evidence, path, chosen.unfolding) : fitted,
    [outline, width, evidence, path, chosen, fitted],
  );

  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = layout?.boxes.find(({ node }) => node === chosen?.node);
    if (box && scroller.current) scroller.current.scrollLeft = box.x - scroller.current.clientWidth / 2;
  }, [layout, chosen]);
  if (!layout || !fitted || !width) return <div ref={container} className="copse-diagram" />;

  const choose = (node: number, unfolding?: Unfolding): void =>
    setChoice({ of: [outline, path], unfolding, node });
  const openAtFirst = unfoldingOf(fitted);
  const toggle = (box: Box): void =>
    choose(nodeBehind(box), toggledAt(outline, chosen?.unfolding ?? openAtFirst, box));
  const foldable = unfolds
    ? layout.boxes.filter((box) => isCollapsed(box) || (box.kind === "split" && !openAtFirst.has(box.node)))
    : [];
  const [leaves] = outline.leaves;
  const canShowAll = leaves <= MOST_LEAVES_AT_ONCE && foldable.some(isCollapsed);

  return (
    <div ref={container} className="copse-diagram">
      <div
        ref={scroller}
        className="copse-diagram-scroller"
        data-wide={layout.width > width + 1 || undefined}
      >
        <TreeCanvas
          {...props}
          layout={layout}
          svg={{ width: layout.width, height: layout.height }}
          onToggle={unfolds ? toggle : undefined}
          onVisit={(box) => scroller.current && reveal(box, scroller.current)}
          collapsedOnlyUnfolds={unfolds}
          foldable={foldable}
        />
      </div>
      {(canShowAll || chosen?.unfolding) && (
        <button
          type="button"
          className="copse-unfold-all"
          onClick={() => choose(0, canShowAll ? unfoldTo(outline, outline.depth) : undefined)}
        >
          {canShowAll ? `Show all ${countOf(leaves, "leaf", "leaves")}` : "Fold to fit"}
        </button>
      )}
    </div>
  );
}

function reveal({ x, width }: Box, scroller: HTMLElement): void {
  const [least, most] = [x + width / 2 + MARGIN - scroller.clientWidth, x - width / 2 - MARGIN];
  scroller.scrollLeft = clamp(scroller.scrollLeft, least, most);
}
