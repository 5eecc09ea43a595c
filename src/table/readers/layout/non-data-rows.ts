import { isMissingAmongNumbers } from "../../values/missing.ts";
import { isNumber } from "../../values/number.ts";
import { filledCells, type Profile } from "./profile.ts";

// The rows that surround a table's data without being part of it. Every function here takes trimmed cells.

const TOTAL =
  "(?:grand |sub-? ?|overall )?totals?|sum|summe|gesamt(?:summe)?|insgesamt|zwischensumme|totale?|totaux|total g[ée]n[ée]ral|total geral|sous-total|somme|suma|soma|summa|totaal|totalt|i alt|yhteensä|razem|celkem|összesen|toplam|итого?|всего|разом|σύνολο|合計|合计|总计|總計|小計|小计|합계|총계|المجموع";
const STATISTICS = {
  mean: "average|avg|mean|mittelwert|moyenne|promedio",
  median: "median",
  least: "minimum|min",
  most: "maximum|max",
  deviation: "std\\.? ?dev|sd",
  count: "count|n",
};
export type Statistic = keyof typeof STATISTICS;
const labelOf = (words: string): RegExp => new RegExp(`^(?:${words}) ?(?:\\(.*\\))?[:.]?$`, "i");
const STATISTIC_LABELS = Object.entries(STATISTICS).map(
  ([name, words]) => [name as Statistic, labelOf(words)] as const,
);
const SUMMARY_LABEL = labelOf(Object.values(STATISTICS).join("|"));
const TOTAL_WORD = new RegExp(`^\\s*(?:${TOTAL}):?\\s*$`, "i");
const TOTAL_LABEL = new RegExp(`^(?:${TOTAL})(?![\\p{L}\\d])| (?:sub)?total:?$`, "iu");
const RULE = /[-=_─━]{3}/;
const NOTE_START =
  /^([*†‡©¹²³]|\(?\d\) |\[\d\]|\(\d+ rows?|\d+ (rows?|records?) |(sources?|notes?|quelle|fuente|fonte|bron|источник) ?[:：]|(generated|exported|downloaded|printed|created|last updated|end of|copyright|confidential|page \d)\b)/i;

/** A ruled line or a code fence, as in a table copied from a terminal or from Markdown. */
export function isDecoration(row: string[]): boolean {
  if (/^[\p{L}\d]/u.test(row[0] || (row[1] ?? ""))) return false;
  const text = row.join("");
  const isRule = /^[-=+:|_─━┼ ]+$/.test(text) && RULE.test(text) && !holdsMissing(row);
  return isRule || /^(```|~~~)\w*$/.test(text);
}

/** A lone dash is a missing value, unless it underlines a one-letter name among longer rules. */
function holdsMissing(row: string[]): boolean {
  const dashes = row.filter((cell) => cell.length === 1).length;
  return dashes > 0 && dashes >= row.filter((cell) => RULE.test(cell)).length;
}

/** A comment or a section's title, anywhere in the file. */
export function isRemark(row: string[], width: number, profile: Profile): boolean {
  const [first] = row;
  if (width < 2 || isMissingAmongNumbers(first)) return false;
  const isAlone = filledCells(row) === 1;
  if (/^(#|\/\/)/.test(first)) {
    const isSentence = /^(#+|\/\/) /.test(first);
    // "#1015" is an order's number.
    if (row.length === width && !isSentence && !isAlone) return false;
    return (
      !profile.holdsLabels(0) || (profile.isForeign(row) && (row.length !== width || /^\S+ /.test(first)))
    );
  }
  if (!isAlone || !profile.isForeign(row)) return false;
  return profile.holdsLabels(0)
    ? row.length === 1 && width > 2 && first.includes(" ")
    : /\p{L}{3}/u.test(first);
}

/** Something written under the table, given that no data follows it. */
export function isFootnote(row: string[], width: number, profile: Profile, afterBlank: boolean): boolean {
  const filled = filledCells(row);
  const first = row.find(Boolean) ?? "";
  if (width < 2) return false;
  const isShort = row.length !== width || filled <= width / 2;
  if (NOTE_START.test(first)) return isShort || profile.weigh(row).misfits > 0;
  if (!isShort || !profile.isForeign(row)) return false;
  return afterBlank || (filled === 1 && first.split(" ").length > 3);
}

export function mayStartSummary(cell: string): boolean {
  return cell.length < 80 && (TOTAL_LABEL.test(cell) || SUMMARY_LABEL.test(cell));
}

/**
 * A summary that could not be a row of data: its word stands where numbers or dates belong, or it is a bare "Total"
 * that leaves out other labels. Any other has to be proved by its numbers.
 */
export function isPlainSummary(row: string[], profile: Profile): boolean {
  const at = row.findIndex(Boolean);
  if (!mayStartSummary(row[at]) || !onlyNumbersBeside(row, at)) return false;
  if (!profile.holdsLabels(at)) return row.some(isNumber) || TOTAL_LABEL.test(row[at]);
  const leavesOutLabels = row.some((cell, index) => !cell && profile.holdsLabels(index));
  return TOTAL_WORD.test(row[at]) && (leavesOutLabels || /^(grand |sub-? ?)total/i.test(row[at]));
}

/** What makes a row look like a summary, if anything does. Statistics stand only at the table's foot. */
export function summaryLabelOf(
  row: string[],
  isAtFoot: boolean,
): { label: string; statistic?: Statistic } | undefined {
  for (const label of isAtFoot ? row : [row.find(Boolean) ?? ""]) {
    if (!mayStartSummary(label)) continue;
    const statistic = STATISTIC_LABELS.find(([, pattern]) => pattern.test(label))?.[0];
    if (!statistic || isAtFoot) return { label, statistic };
  }
  return undefined;
}

export function isTotalWord(cell: string): boolean {
  return TOTAL_WORD.test(cell);
}

function onlyNumbersBeside(row: string[], label: number): boolean {
  return row.every((cell, index) => index === label || isMissingAmongNumbers(cell) || isNumber(cell));
}
