// Python and JavaScript read an odd cell by rewriting it as a plain one, with patterns that mean the same in both.
import type { ColumnSchema } from "../table/table.ts";
import {
  assumedOffset,
  hasForm,
  longestFirst,
  monthNames,
  type Refusal,
  twoDigits,
  zoneNames,
} from "./notation.ts";

/** They ignore case, and apply once each, in order. A replacement names a group as `$1`. */
export type Rewrite = [pattern: string, replacement: string];

const { raw } = String;
const anyOf = (texts: string[]): string =>
  longestFirst(texts)
    .map((text) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"))
    .join("|");

/** To digits with their marks, and a sign in front. */
export function numberRewrites(schema: ColumnSchema): Rewrite[] {
  const rules: Rewrite[] = [];
  if (hasForm(schema, "guarded")) rules.push([`^=" *(.*?) *"$`, "$1"], ["^'", ""]);
  if (schema.units) {
    const unit = `(?:${anyOf(schema.units)})`;
    rules.push(
      [raw`^([-+(<>≤≥= ]*)${unit}(?=[-+( ]*[\d.,])`, "$1"],
      [raw`([\d.)]) ?${unit}( ?[-)]?)$`, "$1$2"],
    );
  }
  if (hasForm(schema, "parentheses")) rules.push([raw`^\((.*)\)$`, "-$1"]);
  if (hasForm(schema, "trailing minus")) rules.push(["^(.+)-$", "-$1"]);
  return rules;
}

/** To ISO, though a field may have one digit and the clock twelve hours. */
export function dateRewrites(schema: ColumnSchema): Rewrite[] {
  const { dateOrder, firstYear, dateOnly } = schema;
  const rules: Rewrite[] = [];
  if (hasForm(schema, "guarded")) rules.push([`^=" *(.*?) *"$`, "$1"]);
  if (hasForm(schema, "numeric", "named")) {
    rules.push([raw`^((mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?|[^\d ]+,(?= \d\d?\D+\d{4})) `, ""]);
    if (!dateOnly) rules.push([raw` Uhr| \(.*\)$`, ""], [raw`,? +(at +)?(?=\d\d?:)`, " "]);
  }
  if (hasForm(schema, "numeric"))
    rules.push([raw`^(\d{4})[-/.年년 ]+(\d\d?)[-/.月월 ]+(\d\d?)(\.| ?[日일])?`, "$1-$2-$3"]);
  if (dateOrder) {
    const iso = [..."ymd"].map((field) => `$${dateOrder.indexOf(field) + 1}`).join("-");
    rules.push([raw`^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)\.?(?!\d)`, iso]);
  }
  if (hasForm(schema, "named")) {
    if (!dateOnly) rules.push([raw`^(\S+ +\d\d?) (\d\d?:.*) (\d{4})$`, "$1 $3 $2"]);
    for (const [start, month] of monthNames(schema))
      rules.push([raw`(?<![^-\d./ ])${anyOf([start])}[^-\d./ ]*`, `<${month}>`]);
    rules.push(
      [raw`^(\d{4})\D*<(\d+)>\D*(\d\d?)`, "$1-$2-$3"],
      [raw`^(\d\d?)\D*<(\d+)>\D*(\d{4}|\d\d)( ?г?\.)?`, "$3-$2-$1"],
      [raw`^<(\d+)>\D*(\d\d?)\D+(\d{4}|\d\d)`, "$3-$1-$2"],
    );
  }
  if (hasForm(schema, "no day")) {
    rules.push(
      [raw`^(\d{4})(\.0)?$`, "$1-1-1"],
      [raw`^(\d{4})[-/年년 ]+(\d\d?) ?[月월]?$`, "$1-$2-1"],
      [raw`^<?(\d\d?)[>/][-./ ]*(\d{4})$`, "$2-$1-1"],
    );
  }
  if (hasForm(schema, "compact")) rules.push([raw`^(\d{4})(\d\d)(\d\d)(\.0)?$`, "$1-$2-$3"]);
  if (firstYear) {
    const [tens, ones] = twoDigits(firstYear % 100);
    const century = Math.floor(firstYear / 100);
    const fromFirst = `${tens}[${ones}-9]${tens === "9" ? "" : raw`|[${+tens + 1}-9]\d`}`;
    rules.push([`^(${fromFirst})-`, `${century}$1-`], [raw`^(\d\d)-`, `${century + 1}$1-`]);
  }
  if (hasForm(schema, "zone name"))
    for (const [offset, names] of zoneNames()) rules.push([`(?<![a-z])(${anyOf(names)})$`, offset]);
  const assumes = assumedOffset(schema);
  if (assumes)
    rules.push(
      [raw`^(\d+-\d+-\d+)$`, "$1 0:00"],
      [raw`^([-\d]+[T ][\d:., ]+([ap][m. ]+)?)$`, `$1${assumes}`],
    );
  return rules;
}

/** What refused cells look like after the rewrites. */
export const REFUSED: Record<Refusal, string> = {
  offset: raw`^\d{4}-.*:.*[-+][0:]*[1-9][\d:]*$`,
  "two fields": raw`^-?0*[1-9]\d*:\d\d$`,
  "no zone": raw`^\d{4}-[-\d]+([T ][\d:., ]+([ap][m. ]+)?)?$`,
};

/** Year, month, day, hour, minute, second, the half of the day, and the offset's sign, hours and minutes. */
export const DATE = raw`(\d{4})-(\d\d?)-(\d\d?)(?:[T ]([01]?\d|2[0-4]):([0-5]\d)(?::(\d\d(?:[.,]\d+)?))?(?: ?([ap])\.? ?m\.?)? ?(?:Z|UTC|GMT)?(?:([-+])(\d\d?):?(\d\d)?(?: UTC)?)?)?`;

/** The sign, two or three fields, their fraction, and the half of the day. */
export const CLOCK = raw`(-?)(\d+):([0-5]\d)(?::([0-5]\d))?(?:[.,](\d+))?(?: ?([ap])\.?m\.?)?`;
