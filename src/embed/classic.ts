// copse-tree.js: one classic script, for pages opened from disk, where modules and workers cannot load.
import { define } from "./base-element.ts";
import { CopseTree } from "./tree-element.ts";

define("copse-tree", CopseTree);
