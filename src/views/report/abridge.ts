// No browser is at hand to lay the page out, so what will fit is reckoned from the text, on the safe side.
import { max } from "d3-array";
import { sum } from "../../core/sum.ts";
import type { LeafLine, LeafTable } from "../../study/inspect/leaves.ts";
import type { Side } from "../../study/problem/problem.ts";
import { neededColumns } from "../../tree/ensemble.ts";
import { countOf } from "../../tree/format.ts";
import type { Tree } from "../../tree/tree.ts";
import { columnGroups, showsPredictions } from "../leaves/columns.ts";
import { type Font, textWidth } from "../text/measure.ts";
import { fitText, wrapApart, wrapText } from "../text/wrap.ts";

/** These follow report.css. The font is a little larger, to allow for a wide typeface. */
const FONT: Font = { size: 10.5, weight: 400, lineHeight: 13 };
const PADDING = { x: 9, y: 7 };
const WIDTH = { page: 684, number: 32, prediction: 76, narrowestRule: 100 };
/** Lengths of text, in pixels, past which it is cut. */
const LONGEST = { name: 240, condition: 720, prediction: 170 };
const MOST_RULE_LINES = 7;

/** As many leaves as fit in `height` pixels, in their order. The heaviest win, or those with most of the positive class. */
export function abridge(tree: Tree, table: LeafTable, side: Side, height: number): LeafLine[] {
  const weight = ({ train }: LeafLine): number => (table.kind === "risk" ? (train.hits ?? 0) : train.weight);
  const wanted = table.lines.toSorted((a, b) => weight(b) - weight(a)).slice(0, height / FONT.lineHeight);
  const columns = columnGroups(tree, table, side).flatMap(([, columns]) =>
    columns.map(({ title, side, text }) => [
      title,
      ...[table.overall, ...wanted].map((line) => text(line[side])),
    ]),
  );
  const widest = (cells: string[]): number =>
    max(cells.join("\n").split("\n"), (text) => textWidth(text, FONT)) ?? 0;
  const predicts = showsPredictions(tree, { ...table, lines: wanted });
  const taken = [WIDTH.number, ...(predicts ? [WIDTH.prediction] : []), ...columns.map(widest)];
  const width = Math.max(WIDTH.page - sum(taken) - PADDING.x * taken.length, WIDTH.narrowestRule);
  const fewestLines = columns.flat().some((cell) => cell.includes("\n")) ? 2 : 1;

  const abbreviate = abbreviator(tree);
  const kept = new Map<LeafLine, LeafLine>();
  let room = height;
  for (const line of wanted) {
    const conditions = shorten(line.conditions.map(abbreviate), width);
    const [action] = wrapApart(line.action ?? line.prediction, () => tree.classes, fitTo(LONGEST.prediction));
    const lines = [
      linesOf(conditions, width),
      predicts ? linesOf([action], WIDTH.prediction) : 0,
      fewestLines,
    ];
    room -= Math.max(...lines) * FONT.lineHeight + PADDING.y;
    if (room < 0) break;
    kept.set(line, { ...line, conditions, action });
  }
  return table.lines.flatMap((line) => kept.get(line) ?? []);
}

/** Cuts the long names in a condition, so that its test is not what goes. */
function abbreviator(tree: Tree): (condition: string) => string {
  const columns = neededColumns(tree);
  const cuts = [columns.map(({ name }) => name), ...columns.map(({ levels = [] }) => levels)]
    .flatMap((names) => names.map((name) => ({ name, names })))
    .filter(({ name }) => textWidth(name, FONT) > LONGEST.name)
    .sort((a, b) => b.name.length - a.name.length);
  return (condition) =>
    cuts.reduce(
      (text, { name, names }) =>
        text.replaceAll(name, () => wrapApart(name, () => names, fitTo(LONGEST.name))[0]),
      condition,
    );
}

function shorten(whole: string[], width: number): string[] {
  const all = whole.flatMap(fitTo(LONGEST.condition));
  let conditions = all;
  for (let shown = all.length - 1; shown > 0 && linesOf(conditions, width) > MOST_RULE_LINES; shown--)
    conditions = [...all.slice(0, shown), `${countOf(all.length - shown, "more condition")}…`];
  return conditions;
}

function fitTo(width: number): (text: string) => string[] {
  return (text) => [fitText(text, FONT, width)];
}

function linesOf(conditions: string[], width: number): number {
  const text = conditions.join(" and ");
  // Wrapping looks only at the start of a very long text.
  return Math.max(wrapText(text, FONT, width, Infinity).length, Math.ceil(textWidth(text, FONT) / width));
}
