import { type ReactElement, useMemo } from "react";
import { inOrder } from "../../core/direction.ts";
import type { Scored } from "../../study/compare/comparison.ts";
import type { Feature } from "../../table/dataset.ts";
import { describeRate, describeSupport } from "../../tree/describe.ts";
import { formatShare } from "../../tree/format.ts";
import { predictValues } from "../../tree/outputs.ts";
import { classToCatch, isFlagged, rateOf, unequalCosts } from "../../tree/rates.ts";
import { pathOfRow } from "../../tree/route.ts";
import { leafCount } from "../../tree/shape.ts";
import { simplify } from "../../tree/simplify.ts";
import { describeSteps } from "../../tree/steps.ts";
import type { Tree } from "../../tree/tree.ts";
import { TreeDiagram } from "../../views/diagram/TreeDiagram.tsx";
import { InOrder } from "../../views/text/InOrder.tsx";
import { Prediction } from "../Prediction.tsx";
import { Tile } from "../parts.tsx";
import { useWorkspace } from "../shell.ts";

/** A larger tree would be folded before the path reached its leaf, so its path is shown alone. */
const MOST_LEAVES_DRAWN = 8;

/** One row's way through one tree. Without `features`, there is no row to follow. */
export function TracedTree({ scored, features }: { scored: Scored; features?: Feature[] }): ReactElement {
  const { label } = scored;
  const mergeLeaves = useWorkspace((state) => state.settings.mergeLeaves);
  const tree = useMemo(() => (mergeLeaves ? simplify(scored.tree) : scored.tree), [scored, mergeLeaves]);
  const traced = useMemo(() => {
    if (!features) return undefined;
    const path = pathOfRow(tree, features, 0);
    const [value] = predictValues(tree, features, 1);
    return { path, leaf: path[path.length - 1], value, steps: describeSteps(tree, path, features) };
  }, [tree, features]);

  const answer = traced && (
    <span className="trace-answer">
      <Prediction tree={tree} value={traced.value} />
      <InOrder>{tree.task === "classification" && ` ${describeChance(tree, traced.path)}`}</InOrder>
    </span>
  );
  return (
    <Tile title={label} figure={answer}>
      {leafCount(tree) <= MOST_LEAVES_DRAWN && (
        <TreeDiagram tree={tree} label={`${label} tree, with the row's path`} path={traced?.path} unfolds />
      )}
      {traced && (
        <ol className="note trace-steps" aria-label={`Steps through ${label}`}>
          {traced.steps.map(({ node, subject, finding }) => (
            <li key={node}>
              <bdi dir="ltr">{inOrder(subject)}</bdi> {inOrder(finding)}
            </li>
          ))}
          <li>A leaf of {inOrder(describeSupport(tree, tree.nodes[traced.leaf]))}</li>
        </ol>
      )}
    </Tile>
  );
}

/** Follows the predicted class. A leaf that no training row reached answers by its nearest ancestor's rows. */
function describeChance(tree: Tree, path: number[]): string {
  const nodes = path.map((node) => tree.nodes[node]);
  const leaf = nodes[nodes.length - 1];
  const known = nodes.findLast(({ rows }) => rows > 0) ?? leaf;
  const [predicted, toCatch] = [String(leaf.prediction), classToCatch(tree)];
  if (toCatch !== undefined)
    return `· ${isFlagged(tree, leaf) ? "flagged" : "not flagged"} at ${describeRate(tree, known, toCatch)}`;
  const share = formatShare(rateOf(tree, known, predicted));
  return unequalCosts(tree) ? `· ${share} of its leaf` : share;
}
