import type { ReactElement } from "react";
import { countOf } from "../../tree/format.ts";
import { leafCount } from "../../tree/shape.ts";
import { mergedLeafCount } from "../../tree/simplify.ts";
import type { Tree } from "../../tree/tree.ts";
import { TreeDiagram } from "../../views/diagram/TreeDiagram.tsx";
import { Rules } from "../../views/leaves/Rules.tsx";
import { TreeLegend } from "../../views/TreeLegend.tsx";
import { useEnlargement } from "../use-enlargement.tsx";

interface SavedTreeProps {
  tree: Tree;
  asRules: boolean;
  mergeLeaves?: boolean;
}

export function SavedTree({ tree, asRules, mergeLeaves }: SavedTreeProps): ReactElement {
  const label = `Decision tree for ${tree.target.name}`;
  const { open, button, dialog } = useEnlargement(tree, { name: tree.target.name, mergeLeaves });
  return (
    <>
      <div className="cards">
        <div className="box copse-card saved" data-learner={tree.learner} data-state="done">
          {button}
          {asRules ? (
            <Rules tree={tree} mergeLeaves={mergeLeaves} />
          ) : (
            <TreeDiagram tree={tree} label={label} mergeLeaves={mergeLeaves} unfolds onSelect={open} />
          )}
        </div>
        {dialog}
      </div>
      <div className="caption">
        {!asRules && <TreeLegend tree={tree} hasCharts={false} />}
        <p>
          Predicts <bdi>{tree.target.name}</bdi> ·{" "}
          {countOf((mergeLeaves ? mergedLeafCount : leafCount)(tree), "leaf", "leaves")}
        </p>
      </div>
    </>
  );
}
