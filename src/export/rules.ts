import { quotedList } from "../table/wording.ts";
import {
  describeAction,
  describeCosts,
  describePrediction,
  describeRows,
  describeSupport,
  describeWeighting,
  mayBeMissing,
} from "../tree/describe.ts";
import { describeFraming } from "../tree/describe-framing.ts";
import { classToCatch } from "../tree/rates.ts";
import { rulesOfLeaves } from "../tree/rule.ts";
import { columnOf, usedColumns } from "../tree/shape.ts";
import type { Tree } from "../tree/tree.ts";
import { describeOrigin } from "./outline.ts";
import { readable } from "./quote.ts";

/** One rule in plain words for each leaf. */
export function toRules(tree: Tree): string {
  const target = tree.target.name;
  const rules = Array.from(rulesOfLeaves(tree), ({ leaf, conditions }, position) => {
    const node = tree.nodes[leaf];
    const verb = tree.task === "regression" ? "is about" : "is";
    const action = describeAction(tree, node) ?? `${target} ${verb} ${describePrediction(tree, node)}`;
    const outcome = `${action} (${describeSupport(tree, node)})`;
    const lines = [
      ...(node.name ? [`${node.name}:`] : []),
      ...conditions.map((condition, line) => `${line === 0 ? "If" : "and"} ${condition}`),
      `${conditions.length === 0 ? "Always," : "then"} ${outcome}`,
    ];
    const number = `${position + 1}. `;
    return number + lines.map(readable).join(`\n${" ".repeat(number.length)}`);
  });
  const heading = `Rules for ${target}, ${describeOrigin(tree)}. Every row meets exactly one.`;
  const overall = classToCatch(tree) !== undefined && `Overall: ${describeRows(tree, tree.nodes[0])}.`;
  const complete = [...usedColumns(tree)].filter((column) => !mayBeMissing(tree, column));
  const unsaid =
    complete.length > 0 &&
    `The data had no missing value in ${quotedList(complete)}, so only predict and the code say where one goes.`;
  const labelled = [...usedColumns(tree)].filter((column) => columnOf(tree, column).levels);
  const unseen =
    labelled.length > 0 && `Only predict and the code say where a new label of ${quotedList(labelled)} goes.`;
  const opening = [
    heading,
    ...describeFraming(tree),
    describeWeighting(tree),
    overall,
    describeCosts(tree),
    unsaid,
    unseen,
  ].flatMap((line) => (line ? readable(line) : []));
  return `${[opening.join("\n"), ...rules].join("\n\n")}\n`;
}
