import { Fragment, type ReactElement, use } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import type { TreeEvidence } from "../study/inspect/summaries/evidence.ts";
import { countOf } from "../tree/format.ts";
import type { Tree } from "../tree/tree.ts";
import { type Arrangement, arrange, unfoldToFit } from "./diagram/arrange.ts";
import { BoxView } from "./diagram/BoxView.tsx";
import { EdgeView } from "./diagram/EdgeView.tsx";
import { layOut, ROOMY } from "./diagram/layout.ts";
import { type Outline, outlineOf, type Unfolding, unfoldTo } from "./diagram/outline.ts";
import { PAINTS, PaintContext, type PaintTheme } from "./diagram/paint.ts";
import { translate } from "./diagram/path.ts";
import { Text } from "./diagram/Text.tsx";
import { type LegendEntry, legendEntries, legendNotes } from "./legend.ts";
import { LegendMark } from "./TreeLegend.tsx";
import { FONT_FAMILY, type Font, NOTE_FONT, textWidth } from "./text/measure.ts";
import { fitText, wrapText } from "./text/wrap.ts";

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
const HEADING_FONT: Font = { size: 17, weight: 600, lineHeight: 22 };
const MARGIN = 24;
const SPACE = 18;
const NARROWEST = 420;
const MOST_CLASSES = 30;
const MARK_WIDTH = 14;
const KEY_SPACE = { x: 14, y: 4 };

/** Characters that no XML file may hold, even escaped. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** A whole SVG file, with a title and a legend. It needs no style sheet, font file or script. */
export function treeToSvg(tree: Tree, options: SvgOptions = {}): string {
  const markup = renderToStaticMarkup(
    <PaintContext value={PAINTS[options.theme ?? "light"]}>
      <Picture tree={tree} options={options} />
    </PaintContext>,
  );
  // An element to a line, so that the file can be read and compared.
  return markup.replace(NOT_XML, "\ufffd").replace(/<(?!\/?title|\/text|svg)/g, "\n<");
}

function arrangeWithin(outline: Outline, { unfolding, maxSize = Infinity }: SvgOptions): Arrangement {
  const limits = { span: maxSize / METRICS.unit, depth: maxSize / LEVEL_HEIGHT };
  const wanted = arrange(outline, unfolding ?? unfoldTo(outline, Infinity));
  const fits = wanted.span <= limits.span && wanted.root.height <= limits.depth;
  return fits ? wanted : arrange(outline, unfoldToFit(outline, limits));
}

/** A tree on its own background, between a heading and a key. */
function Picture({ tree, options }: { tree: Tree; options: SvgOptions }): ReactElement {
  const { evidence, note, title = `Decision tree for ${tree.target.name}` } = options;
  const paint = use(PaintContext);
  const outline = outlineOf(tree, options.mergeLeaves);
  const layout = layOut(tree, arrangeWithin(outline, options), METRICS, evidence);
  const inner = Math.ceil(Math.max(layout.width, NARROWEST));
  const heading = wrapText(title, HEADING_FONT, inner, 3);
  const leaves = countOf(outline.leaves[0], "leaf", "leaves");
  const facts = [note, countOf(tree.nodes[0].rows, "training row"), leaves];
  const marksMissing = layout.boxes.some(({ edge }) => edge?.takesMissing);
  const notes = legendNotes(tree, Boolean(evidence?.splits.some(Boolean)), marksMissing);
  const key = flowKey([...legendEntries(tree, MOST_CLASSES), ...notes], inner);

  const factsTop = MARGIN + heading.length * HEADING_FONT.lineHeight + 1;
  const treeTop = factsTop + NOTE_FONT.lineHeight + SPACE;
  const keyTop = treeTop + layout.height + SPACE;
  const [width, height] = [inner + 2 * MARGIN, keyTop + key.height + MARGIN];
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      direction="ltr"
      fontFamily={FONT_FAMILY}
      textRendering="geometricPrecision"
    >
      <title>{title}</title>
      <rect width={width} height={height} fill={paint.surface} />
      <Text x={MARGIN} y={MARGIN} font={HEADING_FONT} anchor="start" tone="ink">
        {heading}
      </Text>
      <Text x={MARGIN} y={factsTop} anchor="start">
        {fitText(facts.filter(Boolean).join(" · "), NOTE_FONT, inner)}
      </Text>
      <g transform={translate((width - layout.width) / 2, treeTop)}>
        {layout.boxes.map(({ node, edge }) => edge && <EdgeView key={node} edge={edge} />)}
        {layout.boxes.map((box) => (
          <BoxView key={box.node} tree={tree} evidence={evidence} box={box} />
        ))}
      </g>
      <g transform={translate(MARGIN, keyTop)}>{key.drawn}</g>
    </svg>
  );
}

/** Sets the legend's entries in rows, like words. Each is given in full, since a leaf's name may be cut. */
function flowKey(entries: LegendEntry[], width: number): { drawn: ReactElement[]; height: number } {
  let [x, y, height] = [0, 0, 0];
  const drawn = entries.map(({ key, label, ...look }) => {
    const lines = wrapText(label, NOTE_FONT, width - MARK_WIDTH, 3);
    const entryWidth = MARK_WIDTH + Math.max(...lines.map((line) => textWidth(line, NOTE_FONT)));
    if (x > 0 && x + entryWidth > width) [x, y] = [0, height + KEY_SPACE.y];
    const placed = (
      <Fragment key={key}>
        <LegendMark {...look} x={x} y={y + 1} />
        <Text x={x + MARK_WIDTH} y={y} anchor="start" isName={typeof key === "number"}>
          {lines}
        </Text>
      </Fragment>
    );
    x += entryWidth + KEY_SPACE.x;
    height = Math.max(height, y + lines.length * NOTE_FONT.lineHeight);
    return placed;
  });
  return { drawn, height };
}
