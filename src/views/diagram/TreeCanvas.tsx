import { type KeyboardEvent, type ReactElement, type ReactNode, type SVGProps, useId, useState } from "react";
import type { TreeEvidence } from "../../study/inspect/summaries/evidence.ts";
import { columnsOfSplit } from "../../tree/shape.ts";
import type { Tree } from "../../tree/tree.ts";
import type { WrongWays } from "../../tree/wrong-way.ts";
import { BoxView } from "./BoxView.tsx";
import { EdgeView } from "./EdgeView.tsx";
import { isCollapsed, nodeBehind } from "./folds.ts";
import type { Box, Layout } from "./layout.ts";
import { translate } from "./path.ts";
import { sentenceOf } from "./wording.ts";

export interface TreeDiagramProps {
  tree: Tree;
  /** Names the tree for a screen reader. */
  label: string;
  /** From `nodeEvidence`. Without it, splits are drawn without their charts. */
  evidence?: TreeEvidence;
  /** The nodes to mark as going against a direction. */
  wrongWays?: WrongWays;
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

interface TreeCanvasProps extends TreeDiagramProps {
  layout: Layout;
  /** The boxes to draw, where that is not all of them. */
  boxes?: Box[];
  /** The boxes that get a button to fold or open them. By default, all that are drawn. */
  foldable?: Box[];
  svg: SVGProps<SVGSVGElement>;
  /** Moves and scales the drawing. */
  transform?: string;
  /** Opens or folds a box. Without it, nothing unfolds here. */
  onToggle?: (box: Box) => void;
  /** Choosing a collapsed branch opens it without selecting it. */
  collapsedOnlyUnfolds?: boolean;
  /** The keyboard has moved to a box. */
  onVisit?: (box: Box) => void;
  /** Drawn over the boxes. */
  children?: ReactNode;
}

/** A laid-out tree that answers to the pointer and the keyboard. To a screen reader it is a tree view. */
export function TreeCanvas(props: TreeCanvasProps): ReactElement {
  const { tree, label, evidence, wrongWays, path, highlight, selected, onHighlight, onSelect } = props;
  const { layout, boxes = layout.boxes, foldable = boxes, svg, transform, children } = props;
  const { onToggle, collapsedOnlyUnfolds, onVisit } = props;
  const id = useId();
  const [activeNode, setActiveNode] = useState(selected);
  const active = layout.boxes.find(({ node }) => node === activeNode) ?? layout.boxes[0];
  // The focus stays on the drawing and points at a box, which therefore has to exist even when out of sight.
  const drawn = boxes.includes(active) ? boxes : [...boxes, active];

  const traced = ({ node, kind }: Box): boolean | undefined =>
    path && kind !== "others" && path.includes(node);
  const wrongWayAt = ({ node, kind }: Box): string | undefined =>
    kind === "others" ? undefined : wrongWays?.[node];
  const select = (box: Box): void => {
    setActiveNode(box.node);
    if (isCollapsed(box)) onToggle?.(box);
    if (isCollapsed(box) && collapsedOnlyUnfolds) return;
    onSelect?.(nodeBehind(box));
  };
  const visit = (box = active): void => {
    setActiveNode(box.node);
    onHighlight?.(columnsOf(box));
    onVisit?.(box);
  };
  // The ARIA tree view pattern. The boxes are in preorder.
  const keys: Record<string, () => void> = {
    ArrowDown: () => visit(layout.boxes[layout.boxes.indexOf(active) + 1]),
    ArrowUp: () => visit(layout.boxes[layout.boxes.indexOf(active) - 1]),
    Home: () => visit(layout.boxes[0]),
    End: () => visit(layout.boxes.at(-1)),
    ArrowRight: () => (isCollapsed(active) ? (onToggle ?? select)(active) : visit(active.children[0])),
    ArrowLeft: () => (active.kind === "split" && onToggle ? onToggle(active) : visit(active.parent)),
    Enter: () => select(active),
    " ": () => select(active),
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.altKey || event.ctrlKey || event.metaKey || !keys[event.key]) return;
    event.preventDefault();
    // Documentation sites bind keys of their own.
    event.stopPropagation();
    keys[event.key]();
  };

  return (
    <svg
      {...svg}
      className="copse-tree"
      // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: HTML has no element for a tree view.
      role="tree"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={id + active.node}
      data-selectable={Boolean(onSelect)}
      onKeyDown={onKeyDown}
      onFocus={({ currentTarget }) =>
        currentTarget.matches(":focus-visible") && onHighlight?.(columnsOf(active))
      }
      onBlur={() => onHighlight?.([])}
    >
      <g transform={transform}>
        {/* biome-ignore lint/a11y/noAriaHiddenOnFocusable: nothing in it takes the focus. */}
        <g aria-hidden="true">
          {drawn.map((box) => box.edge && <EdgeView key={box.node} edge={box.edge} traced={traced(box)} />)}
        </g>
        {drawn.map((box) => (
          <g
            key={box.node}
            id={id + box.node}
            role="treeitem"
            aria-label={
              (traced(box) ? "On the row's path. " : "") +
              sentenceOf(tree, box, box.parent?.content.split) +
              (wrongWayAt(box) ? `. ${wrongWayAt(box)}` : "")
            }
            aria-level={box.depth + 1}
            aria-posinset={(box.parent?.children.indexOf(box) ?? 0) + 1}
            aria-setsize={box.parent?.children.length ?? 1}
            aria-expanded={box.kind === "leaf" ? undefined : box.kind === "split"}
            aria-selected={box.node === selected && box.kind !== "others"}
            data-kind={box.kind}
            data-active={box === active || undefined}
            data-lit={columnsOf(box).some((column) => highlight?.includes(column)) || undefined}
            data-traced={traced(box)}
            onClick={() => select(box)}
            onPointerEnter={() => onHighlight?.(columnsOf(box))}
            onPointerLeave={() => onHighlight?.([])}
          >
            <BoxView tree={tree} evidence={evidence} box={box} wrongWay={wrongWayAt(box)} />
          </g>
        ))}
        {foldable
          .filter(({ kind }) => kind !== "leaf")
          .map((box) => (
            <FoldButton key={box.node} box={box} onClick={() => onToggle?.(box)} />
          ))}
        {children}
      </g>
    </svg>
  );
}

/** A minus under an open split, or a plus under a collapsed branch. The keyboard has the arrow keys instead. */
function FoldButton({ box, onClick }: { box: Box; onClick: () => void }): ReactElement {
  const place = translate(box.x, box.y + box.height + 7);
  return (
    // biome-ignore lint/a11y/noAriaHiddenOnFocusable: it never takes the focus.
    <g className="copse-fold" aria-hidden="true" transform={place} onClick={onClick}>
      <title>{box.kind === "split" ? "Fold" : "Unfold"}</title>
      <circle r={13} fill="transparent" stroke="none" />
      <circle r={7} />
      <path d={box.kind === "split" ? "M-3 0h6" : "M-3 0h6M0-3v6"} />
    </g>
  );
}

function columnsOf({ content: { split } }: Box): string[] {
  return split ? columnsOfSplit(split) : [];
}
