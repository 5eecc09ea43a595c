// A person may name a leaf, as a segment. The name then goes wherever the leaf's number does.
import { InputError } from "../core/input-error.ts";
import { countOf } from "./format.ts";
import { rulesOfLeaves } from "./rule.ts";
import { leafCount } from "./shape.ts";
import type { Tree } from "./tree.ts";

/** A copy in which these leaves, by their numbers from 1, have these names. A blank takes a name away. */
export function nameLeaves(tree: Tree, names: Record<string, string>): Tree {
  const leaves = leafCount(tree);
  for (const [number, name] of Object.entries(names)) {
    if (!/^[1-9]\d*$/.test(number) || Number(number) > leaves)
      throw new InputError(
        `There is no leaf ${number} to name: the tree has ${countOf(leaves, "leaf", "leaves")}.`,
      );
    if (typeof name !== "string") throw new InputError(`The name of leaf ${number} must be text.`);
  }
  let number = 0;
  const nodes = tree.nodes.map((node) => {
    const given = node.split ? undefined : names[++number]?.trim();
    const { name: _, ...unnamed } = node;
    return given === undefined ? node : { ...unnamed, ...(given && { name: given }) };
  });
  return { ...tree, nodes };
}

/** The page keeps names by rule, so that one follows its rows to any tree, and never lands on other rows. */
export function nameByRule(tree: Tree, segments?: Record<string, string>): Tree {
  if (!segments) return tree;
  const rules = Array.from(rulesOfLeaves(tree), ({ conditions }) => ruleText(conditions));
  const names = rules.flatMap((rule, place) =>
    Object.hasOwn(segments, rule) ? [[place + 1, segments[rule]]] : [],
  );
  return names.length > 0 ? nameLeaves(tree, Object.fromEntries(names)) : tree;
}

export function ruleText(conditions: string[]): string {
  return conditions.join(" and ") || "all rows";
}

/** Each leaf's name, from left to right, or nothing if no leaf has one. */
export function namesOfLeaves({ nodes }: Tree): string[] | undefined {
  const names = nodes.flatMap(({ split, name = "" }) => (split ? [] : name));
  return names.some(Boolean) ? names : undefined;
}
