import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
  startTransition,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useState,
} from "react";
import { isSameShape, lineageOf } from "../../tree/shape.ts";
import type { Box } from "../diagram/layout.ts";
import { outlineOf, type Unfolding, unfoldTo } from "../diagram/outline.ts";
import { clamp } from "../diagram/path.ts";
import { TreeCanvas, type TreeDiagramProps } from "../diagram/TreeCanvas.tsx";
import { type Size, useSize } from "../use-size.ts";
import {
  boxesInView,
  type Camera,
  centredOn,
  LEGIBLE,
  project,
  scaleToFit,
  showing,
  wholeTree,
} from "./camera.ts";
import { type Folded, firstFolding, levelsShown, refold, SMALLEST_START, toggled } from "./folding.ts";
import { Overview, Signposts } from "./Overview.tsx";
import { Toolbar, ZOOM_STEP } from "./Toolbar.tsx";
import { scaleLimits, useZoom } from "./use-zoom.ts";
import "./explorer.css";

export interface TreeExplorerProps extends TreeDiagramProps {
  /** For a view that fills the window. Elsewhere the wheel must go on scrolling the page. */
  zoomOnWheel?: boolean;
  /** Moves the keyboard focus to the tree as soon as it is drawn. */
  takeFocus?: boolean;
  /** For a tree that is being edited: the zoom and the folds stay for as long as its shape does. */
  keepsView?: boolean;
  /** Reports which splits the user has left open, and nothing once the tree is folded afresh. */
  onFold?: (unfolding?: Unfolding) => void;
}

/** A tree of any size, with zoom, pan and folding. It fills its container, which must have a height. */
export function TreeExplorer(props: TreeExplorerProps): ReactElement {
  const [container, size] = useSize();
  return (
    <div className="copse-explorer">
      <div ref={container} className="copse-explorer-stage">
        {size && <Stage {...props} size={size} />}
      </div>
    </div>
  );
}

function Stage({
  size,
  zoomOnWheel = false,
  takeFocus,
  keepsView,
  onFold,
  ...diagram
}: TreeExplorerProps & { size: Size }): ReactElement {
  const { tree, evidence, mergeLeaves, path, selected = 0 } = diagram;
  const outline = useMemo(() => outlineOf(tree, mergeLeaves), [tree, mergeLeaves]);
  const marked = useMemo(() => path ?? lineageOf(tree, selected), [tree, path, selected]);
  const [folded, setFolded] = useState<Folded>();
  const { surface, camera, moveTo } = useZoom(size, zoomOnWheel);

  const show = (next: Folded, aim: (camera: Camera) => Camera): void => {
    onFold?.(next.unfolding);
    startTransition(() => setFolded(next));
    moveTo(next.layout, aim);
  };
  const start = useEffectEvent((shown: typeof outline, charts: typeof evidence) => {
    if (keepsView && folded && isSameShape(folded.outline.tree, shown.tree))
      return show(refold({ ...folded, outline: shown, evidence: charts }, folded.unfolding), (now) => now);
    // The root is chosen by default, which is no reason to draw every one of its branches.
    const [first, box] = firstFolding(shown, charts, size, marked.length > 1 ? marked : []);
    const k = Math.max(scaleToFit(first.layout, size), SMALLEST_START);
    show(first, () => showing(box, centredOn(first.layout.boxes[0].x, 0, k, size), size));
    onFold?.();
  });
  useLayoutEffect(() => start(outline, evidence), [outline, evidence]);

  const stayInBounds = useEffectEvent((_resized: Size) => folded && moveTo(folded.layout, (now) => now));
  useLayoutEffect(() => stayInBounds(size), [size]);

  if (!folded || !camera) return <div ref={surface} className="copse-explorer-surface" />;
  const { layout } = folded;
  const { x, y, k, ky } = project(camera, layout, size);
  const isLegible = k >= LEGIBLE;
  const boxes = isLegible ? boxesInView(layout, camera, size) : [];

  const toggle = (box: Box): void => {
    const next = toggled(folded, box);
    const moved = next.layout.boxes.find(({ node }) => node === box.node) ?? box;
    // The box stays under the pointer while the tree rearranges itself around it.
    show(next, (now) => {
      const held = { k: now.k, x: now.x + now.k * (box.x - moved.x), y: now.y + now.k * (box.y - moved.y) };
      return showing(moved.children[0] ?? moved, held, size);
    });
  };
  const showLevels = (levels: number): void => {
    const next = refold(folded, unfoldTo(folded.outline, levels));
    show(next, () => wholeTree(next.layout, size));
  };
  const showAll = (): void => moveTo(layout, () => wholeTree(layout, size));
  const zoomBy = (factor: number): void =>
    moveTo(layout, (now) => {
      const [middleX, middleY] = [(size.width / 2 - now.x) / now.k, (size.height / 2 - now.y) / now.k];
      return centredOn(middleX, middleY, clamp(now.k * factor, ...scaleLimits(layout, size)), size);
    });
  const zoomByKey = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey) return;
    if (event.key === "+" || event.key === "=") zoomBy(ZOOM_STEP);
    else if (event.key === "-") zoomBy(1 / ZOOM_STEP);
    else if (event.key === "0") showAll();
    else return;
    event.stopPropagation();
  };
  const zoomToClick = ({ clientX, clientY, currentTarget }: MouseEvent): void => {
    const { left, top } = currentTarget.getBoundingClientRect();
    moveTo(layout, () => centredOn((clientX - left - x) / k, (clientY - top - y) / ky, 1, size));
  };

  return (
    <>
      <div ref={surface} className="copse-explorer-surface" data-overview={!isLegible || undefined}>
        <TreeCanvas
          {...diagram}
          tree={folded.outline.tree}
          evidence={folded.evidence}
          layout={layout}
          boxes={boxes}
          svg={{
            ...size,
            ref: takeFocus ? focus : undefined,
            onKeyDownCapture: zoomByKey,
            onClick: isLegible ? undefined : zoomToClick,
          }}
          transform={`translate(${x} ${y}) scale(${k} ${ky})`}
          onToggle={toggle}
          onVisit={(box) => moveTo(layout, (now) => showing(box, now, size))}
        >
          {!isLegible && <Overview tree={folded.outline.tree} layout={layout} marked={marked} />}
          {!isLegible && <Signposts layout={layout} k={k} ky={ky} />}
        </TreeCanvas>
      </div>
      {!isLegible && <p className="copse-explorer-hint">Click anywhere to read that part</p>}
      <Toolbar
        depth={outline.depth}
        levels={levelsShown(layout)}
        onLevels={showLevels}
        onZoom={zoomBy}
        onFit={showAll}
      />
    </>
  );
}

function focus(svg: SVGSVGElement | null): void {
  svg?.focus({ preventScroll: true });
}
