import { type ReactElement, type ReactNode, useMemo } from "react";
import { lineageOf } from "../../tree/shape.ts";
import { FitDetails } from "../details/FitDetails.tsx";
import { NodeDetails } from "../details/NodeDetails.tsx";
import { outlineOf } from "../diagram/outline.ts";
import { TreeLegend } from "../TreeLegend.tsx";
import { TreeExplorer, type TreeExplorerProps } from "./TreeExplorer.tsx";
import "./large-view.css";

const MOST_IN_LEGEND = 26;

interface LargeViewProps extends TreeExplorerProps {
  /** A second tree, to set beside it. */
  beside?: ReactNode;
  /** They go above the chosen node's details, and `more` below them. */
  controls?: ReactNode;
  more?: (node: number) => ReactNode;
  /** Shown under the tree. */
  children?: (node: number) => ReactNode;
}

/** One tree at any size, with the chosen node's rule and counts beside it: for the app, its editor and the elements. */
export function LargeView({ beside, controls, more, children, ...explorer }: LargeViewProps): ReactElement {
  const { tree, evidence, wrongWays, mergeLeaves, selected = 0 } = explorer;
  const { nodes } = useMemo(() => outlineOf(tree, mergeLeaves), [tree, mergeLeaves]);
  // Merging may swallow the chosen node, and then the leaf that took it in stands for it.
  const node = lineageOf(tree, selected).find((step) => !nodes[step].children) ?? selected;
  return (
    <div className="copse-large">
      <div className="copse-large-trees">
        <TreeExplorer takeFocus {...explorer} selected={node} />
        {beside}
      </div>
      <TreeLegend tree={tree} hasCharts={evidence !== undefined} limit={MOST_IN_LEGEND} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <section className="copse-details" aria-label="The chosen node" tabIndex={0}>
        {controls}
        <NodeDetails tree={tree} node={node} content={nodes[node]} wrongWay={wrongWays?.[node]} />
        {more?.(node)}
        {tree.report && <FitDetails report={tree.report} />}
      </section>
      {children?.(node)}
    </div>
  );
}
