import { CopseElement, type Reservation, type StartContents } from "./base-element.ts";

/** `<copse-tree>`: draws a saved tree, with no worker and no model. */
export class CopseTree extends CopseElement {
  static observedAttributes = ["src", "data", "view", "merge-leaves", "theme"];

  protected async load(): Promise<StartContents> {
    return (await import("./saved/start.tsx")).start;
  }

  protected reserve(): Reservation {
    return { cards: 1, depth: this.getAttribute("view") === "rules" ? 1 : 2, controls: false };
  }
}
