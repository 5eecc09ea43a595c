import { type ReactElement, useMemo } from "react";
import type { Settings } from "../../study/problem/settings.ts";
import { describeAction, describePrediction, describeSupport } from "../../tree/describe.ts";
import { nameByRule } from "../../tree/names.ts";
import { rulesOfLeaves } from "../../tree/rule.ts";
import { simplify } from "../../tree/simplify.ts";
import type { Tree } from "../../tree/tree.ts";
import { InOrder } from "../text/InOrder.tsx";
import "./rules.css";

/** A tree as one sentence for each leaf. */
export function Rules({
  tree: given,
  mergeLeaves,
  segments,
}: { tree: Tree } & Partial<Settings>): ReactElement {
  const tree = useMemo(
    () => nameByRule(mergeLeaves ? simplify(given) : given, segments),
    [given, mergeLeaves, segments],
  );
  return (
    <ol className="rules">
      {[...rulesOfLeaves(tree)].map(({ leaf, conditions }) => (
        <li key={leaf}>
          {tree.nodes[leaf].name && (
            <b>
              <bdi>{tree.nodes[leaf].name}</bdi>:{" "}
            </b>
          )}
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
