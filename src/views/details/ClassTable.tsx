import { sum } from "d3-array";
import type { ReactElement } from "react";
import { countsOf } from "../../tree/counts.ts";
import { countOf, decimalsOfRate, formatCount, formatShare, formatWeight } from "../../tree/format.ts";
import { classToCatch } from "../../tree/rates.ts";
import type { Tree, TreeNode } from "../../tree/tree.ts";
import { classColors } from "../palette.ts";

const MOST_CLASSES = 10;

/** The classes present at a node, commonest first, but after any class to catch. */
export function ClassTable({ tree, node }: { tree: Tree; node: TreeNode }): ReactElement {
  const counts = countsOf(tree, node);
  const toCatch = classToCatch(tree);
  const colorOf = classColors(tree);
  const present = counts
    .map((count, label) => ({ count, label, name: tree.classes[label] }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => Number(b.name === toCatch) - Number(a.name === toCatch) || b.count - a.count);
  const total = sum(counts);
  const decimals = present[0]?.name === toCatch ? decimalsOfRate(present[0].count / total) : 0;
  const rest = present.length > MOST_CLASSES + 1 ? present.splice(MOST_CLASSES) : [];
  if (rest.length > 0)
    present.push({ count: sum(rest, ({ count }) => count), label: -1, name: countOf(rest.length, "other") });
  return (
    <table
      className="copse-figures"
      aria-label={`Training ${tree.weight === undefined ? "rows" : "weight"} by class`}
    >
      <tbody>
        {present.map(({ count, label, name }) => (
          <tr key={label}>
            <th scope="row">
              <bdi>{name}</bdi>
            </th>
            <td className="copse-figures-chart">
              {label >= 0 && (
                <svg width="100%" height={8} aria-hidden="true">
                  <rect
                    width={`${Math.max(1, (100 * count) / Math.max(...counts))}%`}
                    height={8}
                    rx={2}
                    fill={colorOf(label)}
                  />
                </svg>
              )}
            </td>
            <td>{tree.weight === undefined ? formatCount(count) : formatWeight(count)}</td>
            <td className="copse-figures-share">{formatShare(count / total, decimals)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
