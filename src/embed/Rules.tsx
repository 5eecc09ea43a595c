import { type ReactElement, useMemo } from "react";
import { describeAction, describePrediction, describeSupport } from "../tree/describe.ts";
import { rulesOfLeaves } from "../tree/rule.ts";
import { simplify } from "../tree/simplify.ts";
import type { Tree } from "../tree/tree.ts";
import { InOrder } from "../views/text/InOrder.tsx";

/** A tree as one sentence for each leaf. */
export function Rules({ tree: given, mergeLeaves }: { tree: Tree; mergeLeaves?: boolean }): ReactElement {
  const tree = useMemo(() => (mergeLeaves ? simplify(given) : given), [given, mergeLeaves]);
  return (
    <ol className="rules">
      {[...rulesOfLeaves(tree)].map(({ leaf, conditions }) => (
        <li key={leaf}>
          <InOrder>{conditions.length === 0 ? "Always" : `If ${conditions.join(" and ")}, then`}</InOrder>{" "}
          <strong>
            <InOrder>
              {describeAction(tree, tree.nodes[leaf]) ?? describePrediction(tree, tree.nodes[leaf])}
            </InOrder>
          </strong>{" "}
          <small>
            <InOrder>{describeSupport(tree, tree.nodes[leaf])}</InOrder>
          </small>
        </li>
      ))}
    </ol>
  );
}
