import { type Font, textWidth } from "./measure.ts";

const ELLIPSIS = "…";
/** More than any label has room for, so that a cell holding a whole document costs no more than a name. */
const LONGEST_LABEL = 400;
const BREAKS_AFTER = /[\s_/,;)）、。]$/u;
/** As far as the last place where a name such as "Iris-setosa", "Sepal.Width" or "monthlyIncome" comes apart. */
const UP_TO_A_JOINT = /^.*(\p{L}[-.](?=\p{L})|\p{Ll}(?=\p{Lu}))/u;
/** Scripts without case, such as Chinese, may break anywhere. */
const INSIDE_A_WORD = /^(\p{Cased}\p{Ll}|\p{Lu}\p{Lu})$/u;

let graphemes: Intl.Segmenter | undefined;

/**
 * Lines no wider than `width`. The last of `maxLines` ends in an ellipsis if the text goes on. With `wholeWords`,
 * so does a word that is too long for a line. Without it, words are broken where that saves text from being cut.
 */
export function wrapText(
  text: string,
  font: Font,
  width: number,
  maxLines: number,
  wholeWords = false,
): string[] {
  const lines = linesOf(text, font, width, maxLines, true);
  const mayBreakWords = !wholeWords && maxLines > 1;
  return mayBreakWords && isCut(lines) ? linesOf(text, font, width, maxLines, false) : lines;
}

function linesOf(text: string, font: Font, width: number, maxLines: number, wholeWords: boolean): string[] {
  let rest = text
    .slice(0, LONGEST_LABEL)
    .replace(/[\s\p{Control}]+/gu, " ")
    .trim();
  const lines: string[] = [];
  while (textWidth(rest, font) > width) {
    const line = breakAtWord(longestStart(rest, font, width), rest, wholeWords);
    const breaksWord = wholeWords && INSIDE_A_WORD.test(line.slice(-1) + rest[line.length]);
    if (lines.length === maxLines - 1 || breaksWord) {
      const kept = longestStart(rest, font, width - textWidth(ELLIPSIS, font));
      return [...lines, kept.join("").trimEnd() + ELLIPSIS];
    }
    lines.push(line.trimEnd());
    rest = rest.slice(line.length).trimStart();
  }
  return [...lines, rest];
}

export function isCut(lines: string[]): boolean {
  return lines[lines.length - 1].endsWith(ELLIPSIS);
}

/** One line no wider than `width`. */
export function fitText(text: string, font: Font, width: number): string {
  return wrapText(text, font, width, 1)[0];
}

/** The first of several wordings that is no wider than `width`, or else the last, cut to fit. */
export function firstThatFits(texts: string[], font: Font, width: number): string {
  return fitText(
    texts.find((text) => textWidth(text, font) <= width) ?? texts[texts.length - 1],
    font,
    width,
  );
}

/** Whole graphemes, so that no cut falls inside an emoji or between a letter and its accent. */
function longestStart(text: string, font: Font, width: number): string[] {
  graphemes ??= new Intl.Segmenter();
  const kept: string[] = [];
  let used = 0;
  for (const { segment } of graphemes.segment(text)) {
    used += textWidth(segment, font);
    if (used > width) break;
    kept.push(segment);
  }
  return kept;
}

/** Backs up to the end of a word. Without `wholeWords`, it does not if that would waste most of the line. */
function breakAtWord(start: string[], text: string, wholeWords: boolean): string {
  const whole = start.join("");
  if (text[whole.length] === " ") return whole;
  const end = start.findLastIndex((grapheme) => BREAKS_AFTER.test(grapheme)) + 1;
  if (end > start.length / 3) return start.slice(0, end).join("");
  if (!wholeWords) return whole;
  return end > 0
    ? start.slice(0, end).join("")
    : (UP_TO_A_JOINT.exec(whole + text[whole.length])?.[0] ?? whole);
}

/** What is shown of a name's start, where its middle is left out. */
const FIRST_WORD = /^\S{0,10}/u;

/** Wraps a name. If the cut would leave it reading like one of its `rivals`, what they share is cut instead. */
export function wrapApart(name: string, rivals: () => string[], wrap: (text: string) => string[]): string[] {
  const lines = wrap(name);
  if (!isCut(lines)) return lines;
  const shared = rivals().reduce(
    (most, rival) => Math.max(most, rival === name ? 0 : sharedStart(name, rival)),
    0,
  );
  if (shared < lines.join("").length - ELLIPSIS.length) return lines;
  const word = name.slice(0, shared).search(/[^\s_/]*$/);
  const tails = [word, shared].filter((start) => start > 0).map((start) => ELLIPSIS + name.slice(start));
  const wordings = [name.match(FIRST_WORD)?.[0] + tails[0], ...tails].map(wrap);
  return wordings.find((wording) => !isCut(wording)) ?? wordings[wordings.length - 1];
}

function sharedStart(one: string, other: string): number {
  let length = 0;
  for (const character of one) {
    if (!other.startsWith(character, length)) break;
    length += character.length;
  }
  return length;
}
