import { SETTINGS } from "../study/problem/settings.ts";
import type { Tree } from "../tree/tree.ts";
import { PICK_ATTRIBUTES } from "../workspace/pick-attributes.ts";
import { CopseElement, type Reservation, type StartContents } from "./base-element.ts";

const DEFAULT_LEARNER_COUNT = 6;
const DEEPEST_RESERVED = 3;

/** `<copse-demo>`: reads a table, and fits and draws a tree for each learner. */
export class CopseDemo extends CopseElement {
  static observedAttributes = [
    ...["src", "data", "sample", "test", "read", "sheet", "backend", "own-trees"],
    ...["view", "theme", "controls"],
    ...PICK_ATTRIBUTES,
    ...SETTINGS.map(({ parameter }) => parameter),
  ];

  #trees: readonly Tree[] = [];

  constructor() {
    super();
    this.addEventListener("copse-fit", (event) => {
      this.#trees = (event as CustomEvent<{ trees: Tree[] }>).detail.trees;
    });
  }

  /** The trees of the latest `copse-fit` event. */
  get trees(): readonly Tree[] {
    return this.#trees;
  }

  protected async load(): Promise<StartContents> {
    return (await import("./demo/start.tsx")).start;
  }

  protected reserve(): Reservation {
    const learners = this.getAttribute("learners")?.match(/[^\s,]+/g)?.length ?? DEFAULT_LEARNER_COUNT;
    const view = this.getAttribute("view") ?? "trees";
    const showsTrees = view === "trees";
    const usual = this.hasAttribute("max-leaves") ? "none" : "2";
    // "none" and "auto" get the most room there is.
    const given = Number(this.getAttribute("depth") ?? usual);
    const depth = Number.isNaN(given) ? DEEPEST_RESERVED : given;
    return {
      cards: ["trees", "rules", "regions", "trace"].includes(view) ? learners : 1,
      depth: showsTrees ? depth : 1,
      controls: !["", "none"].includes(this.getAttribute("controls") ?? "default"),
    };
  }
}
