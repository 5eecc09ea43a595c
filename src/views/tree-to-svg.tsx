import { renderToStaticMarkup } from "react-dom/server";
import type { TreeEvidence } from "../study/inspect/summaries/evidence.ts";
import type { Tree } from "../tree/tree.ts";
import { arrange, unfoldToFit } from "./diagram/arrange.ts";
import { layOut, ROOMY } from "./diagram/layout.ts";
import { outlineOf, type Unfolding, unfoldTo } from "./diagram/outline.ts";
import { PAINTS, PaintContext, type PaintTheme } from "./diagram/paint.ts";
import { Picture } from "./picture/Picture.tsx";

export interface SvgOptions {
  /** From `nodeEvidence`. Without it, splits are drawn without their charts. */
  evidence?: TreeEvidence;
  /** Light unless given. */
  theme?: PaintTheme;
  /** Names the target unless given. */
  title?: string;
  /** Goes under the title, such as the tree's score. */
  note?: string;
  /** Draws a subtree whose leaves all predict the same as one leaf. */
  mergeLeaves?: boolean;
  /** Folds the smallest branches until the tree is about this many pixels wide and high, or fewer. */
  maxSize?: number;
  /** Which splits are open. All of them unless given. */
  unfolding?: Unfolding;
}

/** A leaf's text is cut only past this many lines: a slide has no tooltips. */
const METRICS = { ...ROOMY, splitLines: 5, leafLines: 6, labelLines: 5 };
const LEVEL_HEIGHT = 160;

/** Characters that no XML file may hold, even escaped. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** A whole SVG file, with a title and a legend. It needs no style sheet, font file or script. */
export function treeToSvg(tree: Tree, options: SvgOptions = {}): string {
  const {
    evidence,
    theme = "light",
    title = `Decision tree for ${tree.target.name}`,
    maxSize = Infinity,
  } = options;
  const outline = outlineOf(tree, options.mergeLeaves);
  const limits = { span: maxSize / METRICS.unit, depth: maxSize / LEVEL_HEIGHT };
  let arrangement = arrange(outline, options.unfolding ?? unfoldTo(outline, Infinity));
  if (arrangement.span > limits.span || arrangement.root.height > limits.depth) {
    arrangement = arrange(outline, unfoldToFit(outline, limits));
  }
  const markup = renderToStaticMarkup(
    <PaintContext value={PAINTS[theme]}>
      <Picture
        outline={outline}
        evidence={evidence}
        layout={layOut(tree, arrangement, METRICS, evidence)}
        title={title}
        note={options.note}
      />
    </PaintContext>,
  );
  // An element to a line, so that the file can be read and compared.
  return markup.replace(NOT_XML, "\ufffd").replace(/<(?!\/?title|\/text|svg)/g, "\n<");
}
