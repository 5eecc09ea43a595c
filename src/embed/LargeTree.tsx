import { type ComponentType, type ReactElement, useEffect, useMemo, useRef, useState } from "react";
import type { TreeEvidence } from "../study/inspect/summaries/evidence.ts";
import type { Tree } from "../tree/tree.ts";
import type { WrongWays } from "../tree/wrong-way.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { FitDetails } from "../views/details/FitDetails.tsx";
import { NodeDetails } from "../views/details/NodeDetails.tsx";
import { outlineOf } from "../views/diagram/outline.ts";
import { TreeExplorer } from "../views/explorer/TreeExplorer.tsx";
import { TreeLegend } from "../views/TreeLegend.tsx";
import "./large-tree.css";

const MOST_IN_LEGEND = 26;

export interface LargeTreeProps {
  /** As in "the CART tree". */
  name: string;
  tree: Tree;
  evidence?: TreeEvidence;
  wrongWays?: WrongWays;
  mergeLeaves?: boolean;
  /** Says more of a node, where the tree's rows are at hand. */
  Rivals?: ComponentType<{ tree: Tree; node: number }>;
  firstNode: number;
  onClose: () => void;
}

/** One tree over the whole window, with the chosen node's rule and counts beside it. */
export function LargeTree({ name, Rivals, firstNode, onClose, ...drawing }: LargeTreeProps): ReactElement {
  const { tree, evidence, mergeLeaves } = drawing;
  const [node, setNode] = useState(firstNode);
  const { nodes } = useMemo(() => outlineOf(tree, mergeLeaves), [tree, mergeLeaves]);
  const body = useRef<HTMLDivElement>(null);
  // In a tall frame, the middle of the window may be out of the reader's sight.
  useEffect(() => void body.current?.closest("dialog")?.scrollIntoView({ block: "nearest" }), []);
  return (
    <Dialog title={`The ${name} tree`} size="full" onClose={onClose}>
      <div ref={body} className="large">
        <TreeExplorer {...drawing} label={`${name} tree`} selected={node} onSelect={setNode} takeFocus />
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
        <section className="copse-details" aria-label="The chosen node" tabIndex={0}>
          <NodeDetails tree={tree} node={node} content={nodes[node]} wrongWay={drawing.wrongWays?.[node]} />
          <Boundary>{Rivals && <Rivals tree={tree} node={node} />}</Boundary>
          <TreeLegend tree={tree} hasCharts={evidence !== undefined} limit={MOST_IN_LEGEND} />
          {tree.report && <FitDetails report={tree.report} />}
        </section>
      </div>
    </Dialog>
  );
}
