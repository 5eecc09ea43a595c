import { getFormatFromId, isValidFormat, tokenize } from "numfmt";
import type { Clock } from "../../values/clock.ts";
import { splitNumeral } from "../../values/number.ts";

/** What a number format makes of a stored number. The digits that it shows do not matter, since none is rounded away. */
export type Meaning =
  | { kind: "number" | "percent" | "date" }
  /** A currency or a unit of measure stands before or after it. */
  | { kind: "amount"; before: string; after: string }
  /** A time of day wraps at midnight, and an elapsed time does not. */
  | { kind: "time" | "elapsed"; clock: Clock }
  /** Only its text means anything: 01002, "Yes" or a weekday. */
  | { kind: "label" };

export type Format = Meaning & { id: number; code: string };

export const GENERAL: Format = { kind: "number", id: 0, code: "General" };

/** The day 1970-01-01, in each of Excel's two calendars. */
export const UNIX_EPOCH = { 1900: 25569, 1904: 24107 };
/** Excel takes 1900 for a leap year, so its days before this one are a day out. */
export const MARCH_1900 = 61;

type Token = { type: string; value: string };

const isDigit = ({ type }: Token): boolean => /^(ZERO|HASH|QMARK|GENERAL|TEXT)$/.test(type);

/** A built-in format has an id and no code. */
export function formatOf(id: number, code = getFormatFromId(id) ?? "General"): Format {
  if (!isValidFormat(code)) return { ...GENERAL, id, code };
  // The sections after the first are for negative numbers, zero and text.
  const tokens: Token[] = tokenize(code);
  const end = tokens.findIndex(({ type }) => type === "BREAK");
  const section = end < 0 ? tokens : tokens.slice(0, end);
  return { ...(timeMeaning(section) ?? numberMeaning(section)), id, code };
}

function timeMeaning(tokens: Token[]): Meaning | undefined {
  const fields = tokens.filter(({ type }) => type === "DATETIME" || type === "DURATION");
  // The "g" of an unquoted "0 kg" is no era.
  if (fields.length === 0 || tokens.slice(0, tokens.indexOf(fields[0])).some(isDigit)) return undefined;
  const written = fields.map(({ value }) => value.toLowerCase()).join(" ");
  const isElapsed = fields.some(({ type }) => type === "DURATION") || /^dd? h/.test(written);
  // Beside hours or seconds, "m" is minutes.
  const day = written.replace(/h+( mm?\b)?|(\bmm? )?s+/g, "").trim();
  if (day && !isElapsed) return { kind: fields.length > 1 ? "date" : "label" };

  const [hours] = /h+/.exec(written) ?? [];
  const lead = (hours ?? /m+/.exec(written)?.[0] ?? "m").slice(0, 2);
  const isTwelveHour = !isElapsed && tokens.some(({ type }) => type === "AMPM");
  const rest = hours ? `:mm${written.includes("s") ? ":ss" : ""}${isTwelveHour ? " AM" : ""}` : ":ss";
  return { kind: isElapsed ? "elapsed" : "time", clock: lead + rest };
}

function numberMeaning(tokens: Token[]): Meaning {
  const has = (...types: string[]): boolean => tokens.some(({ type }) => types.includes(type));
  if (has("PERCENT")) return { kind: "percent" };
  const [first, last] = [tokens.findIndex(isDigit), tokens.findLastIndex(isDigit)];
  if (first < 0) return { kind: literalOf(tokens) ? "label" : "number" };

  const [before, after] = [literalOf(tokens.slice(0, first)), literalOf(tokens.slice(last + 1))];
  if (splitNumeral(`${before}1${after}`)?.unit) return { kind: "amount", before, after };
  const digits = tokens.slice(first, last + 1);
  const isPadded = digits.length > 1 && digits[0].type === "ZERO";
  const isCode = isPadded || literalOf(digits).includes("-");
  return { kind: isCode && !has("POINT", "GROUP", "SCALE", "EXP", "SLASH") ? "label" : "number" };
}

/** The text that a format prints as it stands. "[$€-407]" is a currency sign and its locale. */
function literalOf(tokens: Token[]): string {
  const texts = tokens.map(({ type, value }) => {
    if (type === "LOCALE") return value.split("-")[0];
    return /^(STRING|ESCAPED|CHAR|CURRENCY|MINUS)$/.test(type) ? value : "";
  });
  return texts.join("").trim();
}

/** The pattern of a column's first time, if it has any. */
export function clockOfFormats(formats: (Format | undefined)[] = []): Clock | undefined {
  return formats.find((shown) => shown !== undefined && "clock" in shown)?.clock;
}
