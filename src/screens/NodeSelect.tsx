import type { ReactElement } from "react";
import { inOrder } from "../core/direction.ts";
import { nodeAt } from "../tree/edit.ts";
import { ruleOfNode } from "../tree/rule.ts";
import type { Tree } from "../tree/tree.ts";
import { Select } from "../ui/Select.tsx";
import { usePicks } from "./shell.ts";

const LEVELS_LISTED = 3;

/** Lists the top of the tree, and all that is next to the way to the chosen node, so that any can be reached. */
export function NodeSelect({ tree, at }: { tree: Tree; at: number[] }): ReactElement {
  const [, pick] = usePicks();
  const optionsFrom = (path: number[]): { value: string; label: string }[] => {
    const node = nodeAt(tree, path);
    const { children = [], scores } = tree.nodes[node];
    const isOpen = path.length < LEVELS_LISTED || path.every((child, depth) => at[depth] === child);
    const own = { value: `${path}`, label: inOrder(ruleOfNode(tree, node).join(" and ")) || "All rows" };
    const isListed = children.length > 0 || scores || own.value === `${at}`;
    return [
      ...(isListed ? [own] : []),
      ...(isOpen ? children.flatMap((_, child) => optionsFrom([...path, child])) : []),
    ];
  };
  return (
    <Select
      label="Node"
      value={`${at}`}
      options={optionsFrom([])}
      onChange={(path) => pick({ node: JSON.parse(`[${path}]`) })}
    />
  );
}
