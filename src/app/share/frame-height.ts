import { allowsDeepTrees } from "../../study/problem/changes.ts";
import type { Settings } from "../../study/problem/settings.ts";
import { fitToWidth } from "../../views/diagram/fit.ts";
import { outlineOf } from "../../views/diagram/outline.ts";
import type { Panel } from "../../workspace/state.ts";

// In pixels. They follow `embed/element.css`, as a browser test checks.
const GAP = 8;
const USUAL_CARD = { width: 330, height: 348 };
const DEEP_CARD = { width: 640, height: 454 };
/** With room for the button that unfolds it, and for a footer of three lines. */
const AROUND_DRAWING = { across: 12, down: 140 };
/** The controls and the caption, whose legend takes more lines on a phone. */
const AROUND_CARDS = { wide: 150, narrow: 260 };
const WIDEST_PHONE = 520;

/** A frame's height where its cards stack, and from the width at which two fit in a row. */
export interface FrameHeights {
  stacked: number;
  paired: number;
  pairsFrom: number;
  /** For a host that strips styles: the height in a column of documentation. */
  usual: number;
}

/** The other views scroll inside the frame. */
const OTHER_VIEWS: FrameHeights = { stacked: 760, paired: 760, pairsFrom: 0, usual: 760 };

/** A frame cannot grow with its content on a host without scripts, so its height is worked out beforehand. */
export function frameHeights(cards: Panel[], settings: Settings, view: string): FrameHeights {
  if (view !== "trees") return OTHER_VIEWS;
  const least = allowsDeepTrees(settings) ? DEEP_CARD : USUAL_CARD;
  const pairsFrom = 2 * least.width + 3 * GAP;
  const heightAt = (width: number): number => {
    const across = width < pairsFrom ? 1 : Math.min(cards.length, 2);
    const room = (width - GAP) / across - GAP - AROUND_DRAWING.across;
    const heights = cards.map(({ fitted }) => {
      if (!fitted) return least.height;
      const drawing = fitToWidth(outlineOf(fitted.trial.tree, settings.mergeLeaves), room, fitted.evidence);
      return Math.max(drawing.height + AROUND_DRAWING.down, least.height);
    });
    let height = width > WIDEST_PHONE ? AROUND_CARDS.wide : AROUND_CARDS.narrow;
    for (let first = 0; first < cards.length; first += across)
      height += Math.max(...heights.slice(first, first + across)) + GAP;
    return Math.ceil(height);
  };
  // A wider card unfolds more levels, and a narrower one wraps more lines.
  const tallest = (...widths: number[]): number => Math.max(...widths.map(heightAt));
  const stacked = tallest(340, WIDEST_PHONE, pairsFrom - 1);
  const paired = tallest(pairsFrom, 1.5 * pairsFrom);
  return { stacked, paired, pairsFrom, usual: least === DEEP_CARD ? stacked : paired };
}
