// copse-element.js. It is small: the rest is fetched once an element is scrolled into view.
import { define } from "./base-element.ts";
import { CopseDemo } from "./demo-element.ts";
import { CopseTree } from "./tree-element.ts";

define("copse-demo", CopseDemo);
define("copse-tree", CopseTree);
