import { isMissingAmongNumbers } from "../../values/missing.ts";
import { isNumber, parseNumber } from "../../values/number.ts";
import { filledCells, type Profile } from "./profile.ts";

// The rows that surround a table's data without being part of it. Every function here takes trimmed cells.

const TOTAL =
  "(?:grand |sub-? ?|overall )?totals?|sum|summe|gesamt(?:summe)?|insgesamt|zwischensumme|totale?|totaux|total g[ée]n[ée]ral|total geral|sous-total|somme|suma|soma|summa|totaal|totalt|i alt|yhteensä|razem|celkem|összesen|toplam|итого?|всего|разом|σύνολο|合計|合计|总计|總計|小計|小计|합계|총계|المجموع";
const STATISTIC = "average|avg|mean|median|minimum|maximum|std\\.? ?dev|mittelwert|moyenne|promedio";
const SUMMARY_LABEL = new RegExp(`^(?:${TOTAL}|${STATISTIC}) ?(?:\\(.*\\))?[:.]?$`, "i");
/** Also people's names, so they count only under another summary. */
const WEAK_LABEL = /^(min|max|count|n|sd)[:.]?$/i;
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
    if (!profile.holdsLabels(0)) return true;
    return profile.isForeign(row) && (row.length !== width || /^\S+ /.test(first));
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

export function isTotalWord(cell: string): boolean {
  return TOTAL_WORD.test(cell);
}

export function mayStartTotal(cell: string): boolean {
  return cell.length < 80 && TOTAL_LABEL.test(cell);
}

/** "Total" can be a label like any other, so amid the data it must also leave a label out or stand over numbers. */
export function isSubtotal(row: string[], profile: Profile): boolean {
  const at = row.findIndex(Boolean);
  if (!mayStartTotal(row[at]) || !onlyNumbersBeside(row, at)) return false;
  if (/^(grand |sub-? ?)total/i.test(row[at])) return true;
  return !profile.holdsLabels(at) || row.some((cell, index) => !cell && profile.holdsLabels(index));
}

/** The rows above the one in question. */
export interface RowsAbove {
  has(column: number, label: string): boolean;
  /** NaN unless several numbers went into it. */
  sum(column: number): number;
}

/** A total or another statistic at the foot of the table, known by its label or by its sums. */
export function isSummary(row: string[], profile: Profile, above: RowsAbove, followsOne: boolean): boolean {
  const at = row.findIndex((cell) => SUMMARY_LABEL.test(cell) || (followsOne && WEAK_LABEL.test(cell)));
  const isLabelled = at >= 0 && !above.has(at, row[at]);
  if (isLabelled && row.some(isNumber) && onlyNumbersBeside(row, at)) return true;

  const isTotal = isLabelled || row.some((cell, index) => mayStartTotal(cell) && !above.has(index, cell));
  const numbers = [...row.keys()].filter((index) => !profile.holdsLabels(index) && isNumber(row[index]));
  const isSum = (index: number) => {
    const sum = above.sum(index);
    return [parseNumber(row[index], "."), parseNumber(row[index], ",")].some(
      (value) => Math.abs(value - sum) <= (isTotal ? 1e-3 : 1e-9) * Math.abs(sum) && sum !== 0,
    );
  };
  if (isTotal) return numbers.some(isSum);
  const isPlausible = numbers.length > 2 || (numbers.length > 0 && filledCells(row) < profile.filled);
  return isPlausible && profile.weigh(row).knownLabels === 0 && numbers.every(isSum);
}

function onlyNumbersBeside(row: string[], label: number): boolean {
  return row.every((cell, index) => index === label || isMissingAmongNumbers(cell) || isNumber(cell));
}
