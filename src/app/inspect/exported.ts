import { nameByRule } from "../../tree/names.ts";
import { simplify } from "../../tree/simplify.ts";
import type { Tree } from "../../tree/tree.ts";
import { workspace } from "../store/app.ts";
import { mergesLeaves, type Subject } from "./subject.ts";

/** What is exported is what is shown, so it follows the switch that merges leaves, and has the segments' names. */
export function treeToExport(subject: Subject): Tree {
  return nameByRule(treeAsShown(subject), workspace.state.settings.segments);
}

export function treeAsShown(subject: Subject): Tree {
  const { tree } = subject.fitted.trial;
  return mergesLeaves(subject) ? simplify(tree) : tree;
}
