import type { Column, NumberColumn, Table } from "../table.ts";

const FEWEST_ROWS = 8;
/** Tested on `wordsOf` a name. */
export const IDENTIFIER_NAME =
  /(^| )(id|uuid|guid|pk|rowid|rownames?|rownum)( |$)|^(#|№|(row |record )?(index|idx)|unnamed( \d+)?|index level \d|column 1|key|serial|seq)$|(^| )(no|nr|num|number|key|code)$|^(row|record|obs|observation|case|subject|participant|respondent|patient|customer|user)s?( ?id)?$/;
/** Such a column identifies something even if its values repeat, as a patient's does over visits. */
export const KEY_NAME = /(^| )(id|uuid|guid)( |$)/;
export const TIME_NAME =
  /^t$|(^| )(year|quarter|month|week|day|date|hour|minute|second|time|timestamp|step|period)s?( |$)/;
/** What people count or measure in whole numbers, and still want a tree to use. */
export const QUANTITY_NAME = new RegExp(
  `${TIME_NAME.source}|(^| )(age|dose|size|value|score|count|level|length|height|weight|depth|rank|feature|amount|price|income|temp|temperature|distance|speed)s?( |$)`,
);
/** What the last column of a table of counts is called. */
export const COUNTS_NAME =
  /^(freq|frequency|frequencies|counts?|n|n obs|num obs|cases|number|number of cases)$/;
export const SYMBOL_NAME = /^[a-z]{1,2} ?\d*$/;

const reasons = new WeakMap<Column, string | undefined>();

/** The columns that no tree should learn from unless the user asks, each with the reason in a few words. */
export function leftOutByDefault(table: Table): Map<string, string> {
  const leftOut = new Map<string, string>();
  for (const [index, column] of table.columns.entries()) {
    if (!reasons.has(column)) reasons.set(column, reasonToLeaveOut(column, index, table));
    const reason = reasons.get(column);
    if (reason) leftOut.set(column.name, reason);
  }
  return leftOut;
}

function reasonToLeaveOut(column: Column, index: number, table: Table): string | undefined {
  if (column.type === "text") return "an identifier or free text";
  if (table.rows > 0 && isEmpty(column)) return column.whyEmpty ?? "empty";
  return column.type === "number" && table.rows >= FEWEST_ROWS && isIdentifier(column, index, table)
    ? "an identifier"
    : undefined;
}

export function isEmpty(column: Column): boolean {
  return "codes" in column ? column.levels.length === 0 : column.values.every(Number.isNaN);
}

/** A name's words, in lower case with spaces between them. */
export function wordsOf(name: string): string {
  return name
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
    .toLowerCase()
    .replace(/[\s_.:-]+/g, " ")
    .trim();
}

/** Sorted and unique is not enough, or a measurement would be lost from any table sorted by it. */
function isIdentifier({ name, values }: NumberColumn, index: number, table: Table): boolean {
  const words = wordsOf(name);
  // Without a header, the first column's name says nothing. R calls its row numbers X.
  const isNamed =
    (IDENTIFIER_NAME.test(words) && (table.headerLine > 0 || words !== "column 1")) ||
    (name === "X" && index === 0);
  if (!isNamed) {
    const step = values[1] - values[0];
    const isCounting = Math.abs(step) === 1 && values.every((value, row) => value === values[0] + row * step);
    const isOnlyFeature = table.columns.length <= 2;
    const isMeasurement = QUANTITY_NAME.test(words) || SYMBOL_NAME.test(words);
    return isCounting && Number.isInteger(values[0]) && !isOnlyFeature && !isMeasurement;
  }
  const known = values.filter((value) => !Number.isNaN(value));
  if (!known.every(Number.isInteger)) return false;
  known.sort();
  const repeats = known.reduce((sum, value, row) => sum + Number(value === known[row - 1]), 0);
  if (name === "X") return repeats === 0 && known[0] === 1 && known[known.length - 1] === known.length;
  return known.length >= FEWEST_ROWS && repeats <= known.length / 20;
}
