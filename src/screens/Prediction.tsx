import type { ReactElement } from "react";
import { formatAmount } from "../tree/amounts.ts";
import type { Tree } from "../tree/tree.ts";
import { colorsOf } from "../views/node-color.ts";
import { Swatch } from "../views/TreeLegend.tsx";

/** A class's index, or a number, in words and in its colour. The name of a class that the tree lacks has no colour. */
export function Prediction({ tree, value }: { tree: Tree; value: number | string }): ReactElement {
  if (typeof value === "string") return <bdi>{value}</bdi>;
  const text = tree.task === "regression" ? formatAmount(tree, value) : tree.classes[value];
  return (
    <span className="prediction" title={text}>
      <Swatch color={colorsOf(tree)(value)} />
      <bdi>{text}</bdi>
    </span>
  );
}
