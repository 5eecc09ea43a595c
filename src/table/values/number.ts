import type { DecimalMark, Form } from "../table.ts";

export const DECIMAL_MARKS: readonly DecimalMark[] = [".", ","];

/** A cell that is shaped like a number, before its points and commas are given a meaning. */
export interface Numeral {
  /** How it is marked as negative, if it is. */
  minus?: "leading minus" | "trailing minus" | "parentheses";
  /** Digits with their separators. */
  digits: string;
  exponent: string;
  /** A currency, a percent sign or a unit of measure, or "". */
  unit: string;
  /** A reading past the limit of what could be measured: "<0.05". */
  beyond?: "<" | ">";
}

const CURRENCY =
  "(?:US|CA|AU|NZ|HK|MX|[ACRS])?\\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|CZK|BRL|RUB|kr\\.?|zł|Kč|Ft|Fr\\.|Rs\\.?|руб\\.?|円|元|원";
const MEASURE =
  "[kcmμn]?m[23]?|[kmμ]?g|lbs?|oz|ft|m?[lL]|m?s|min|h|km/h|mph|°[CF]?|k?Wh?|[kMG]?Hz|[kMGT]B|days|years";
const NUMERAL = new RegExp(
  `^([-+(]?) ?(?:(${CURRENCY}|%) ?)?([-+(]?) ?([\\d.,](?:[\\d.,' ]*[\\d.])?)([eE][-+]?\\d+)? ?(\\)?) ?(${CURRENCY}|[%‰]|${MEASURE})? ?([-)]?)$`,
  "u",
);
const IS_MEASURE = new RegExp(`^(?:${MEASURE})$`, "u");
const INFINITY = /^([-+]?)(inf|infinity|∞|1\.#inf\d*)$/i;
const LONGEST_NUMBER = 400;

/** Groups of three, or in India of two and then three, with one separator throughout. */
function digitsPattern(mark: string, separators: string): RegExp {
  const grouped = `[1-9]\\d{0,2}([${separators}])(?:(?:\\d{3}\\2)*|(?:\\d{2}\\2)+)\\d{3}`;
  return new RegExp(`^(?=[.,]?\\d)(\\d*|${grouped})(?:[${mark}](\\d*))?$`);
}
const DIGITS = { ".": digitsPattern(".", ",' "), ",": digitsPattern(",", ".' ") };

/** Rewrites the digits, signs and spaces of other scripts and of typography in ASCII. */
export function toAscii(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  return text
    .replace(/(?<![a-z])[⁰¹²³⁴-⁹]/g, "*")
    .normalize("NFKC")
    .replace(/[\u200e\u200f\u061c]/g, "")
    .replace(/[−–‒‐]/g, "-")
    .replace(/[’ʼ٬]/g, "'")
    .replace("٫", ".")
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[०-९]/g, (digit) => String((digit.charCodeAt(0) % 16) - 6));
}

/** Of a cell that `toAscii` changes. */
export function formBeyondAscii(text: string): Form {
  return /(?![0-9])\p{Nd}/u.test(text) ? "other digits" : "unicode";
}

export function splitNumeral(text: string): Numeral | undefined {
  if (text.length > LONGEST_NUMBER) return undefined;
  const ascii = toAscii(text);
  const parts = NUMERAL.exec(ascii);
  if (!parts) {
    const infinite = INFINITY.exec(ascii);
    return infinite
      ? {
          minus: infinite[1] === "-" ? "leading minus" : undefined,
          digits: "Infinity",
          exponent: "",
          unit: "",
        }
      : undefined;
  }
  const [, outer, prefix = "", inner, digits, exponent = "", close, suffix = "", end] = parts;
  const signs = outer + inner + close + end;
  const isSigned = signs.length < 2 ? signs !== "(" && signs !== ")" : signs === "()";
  if (!isSigned || (prefix && suffix && IS_MEASURE.test(suffix))) return undefined;
  const dash = end === "-" ? "trailing minus" : "leading minus";
  const minus = signs === "()" ? "parentheses" : signs === "-" ? dash : undefined;
  return { minus, digits, exponent, unit: prefix || suffix };
}

/** As `splitNumeral`, but it also takes a reading beyond a limit. */
export function splitReading(text: string): Numeral | undefined {
  const [sign] = /^[<>≤≥]=? ?/.exec(text) ?? [""];
  const numeral = splitNumeral(text.slice(sign.length));
  return numeral && sign ? { ...numeral, beyond: /[<≤]/.test(sign) ? "<" : ">" } : numeral;
}

export function isMeasure(unit: string): boolean {
  return IS_MEASURE.test(unit);
}

/** NaN if the separators make no sense with this decimal mark, or the value is too large to hold. */
export function numeralValue({ minus, digits, exponent, beyond }: Numeral, mark: DecimalMark): number {
  if (digits === "Infinity") return minus ? -Infinity : Infinity;
  const parts = DIGITS[mark].exec(digits);
  if (!parts) return Number.NaN;
  const [, whole, separator, fraction = ""] = parts;
  const size = Number(`${separator ? whole.replaceAll(separator, "") : whole}.${fraction}${exponent}`);
  if (size === Infinity) return Number.NaN;
  const value = minus ? 0 - size : size;
  if (!beyond) return value;
  // Half the limit is the custom below it. Elsewhere it is one step past, in the last digit written.
  if (beyond === "<" && value > 0) return value / 2;
  return Number(
    (value + Number(`${beyond === "<" ? -1 : 1}${exponent}`) / 10 ** fraction.length).toPrecision(15),
  );
}

export function parseNumber(text: string, mark: DecimalMark): number {
  const numeral = splitNumeral(text);
  return numeral ? numeralValue(numeral, mark) : Number.NaN;
}

/** With either decimal mark. */
export function isNumber(text: string): boolean {
  return !Number.isNaN(parseNumber(text, ".")) || !Number.isNaN(parseNumber(text, ","));
}

/** Digits that would lose something as a number: a leading zero, a dialling prefix, a lot's letter E, their last places. */
export function isCode(text: string): boolean {
  if (/^(0\d+|\+\d{10,}|\d{2,}e\d+)$/i.test(text)) return true;
  return /^\d{16,}$/.test(text) && /[1-9]/.test(text.slice(-3)) && !Number.isSafeInteger(Number(text));
}
