import { type ReactElement, useMemo } from "react";
import type { Candidate } from "../../study/comparison.ts";
import type { Feature } from "../../table/dataset.ts";
import { describeSupport } from "../../tree/describe.ts";
import { formatShare } from "../../tree/format.ts";
import { nodeProbabilities, predictValues } from "../../tree/outputs.ts";
import { pathOfRow } from "../../tree/route.ts";
import { TreeDiagram } from "../../views/diagram/TreeDiagram.tsx";
import { useWorkspace } from "../store/workspace.ts";
import { Prediction } from "./Prediction.tsx";
import { Tile } from "./parts.tsx";
import { describeSteps } from "./steps.ts";

/** A larger tree would be folded before the path reached its leaf, so its path is shown alone. */
const MOST_LEAVES_DRAWN = 8;

/** One row's way through one tree. Without `features`, there is no row to follow. */
export function TracedTree({
  candidate,
  features,
}: {
  candidate: Candidate;
  features?: Feature[];
}): ReactElement {
  const { label, tree, trial } = candidate;
  const mergeLeaves = useWorkspace((state) => state.settings.mergeLeaves);
  const probabilities = useMemo(() => nodeProbabilities(tree), [tree]);
  const traced = useMemo(() => {
    if (!features) return undefined;
    const path = pathOfRow(tree, features, 0);
    const [value] = predictValues(tree, features, 1);
    return { path, leaf: path[path.length - 1], value, steps: describeSteps(tree, path, features) };
  }, [tree, features]);

  const answer = traced && (
    <span className="trace-answer">
      <Prediction tree={tree} value={traced.value} />
      {tree.task === "classification" && ` ${formatShare(probabilities[traced.leaf][traced.value])}`}
    </span>
  );
  return (
    <Tile title={label} figure={answer}>
      {trial.leaves <= MOST_LEAVES_DRAWN && (
        <TreeDiagram
          tree={tree}
          label={`${label} tree, with the row's path`}
          path={traced?.path}
          mergeLeaves={mergeLeaves}
        />
      )}
      {traced && (
        <ol className="trace-steps" aria-label={`Steps through ${label}`}>
          {traced.steps.map(({ node, subject, finding }) => (
            <li key={node}>
              <bdi>{subject}</bdi> <bdi>{finding}</bdi>
            </li>
          ))}
          <li>A leaf of {describeSupport(tree, tree.nodes[traced.leaf])}</li>
        </ol>
      )}
    </Tile>
  );
}
