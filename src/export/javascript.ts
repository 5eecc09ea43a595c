import type { Tree } from "../tree/tree.ts";
import { preamble } from "./outline.ts";
import { type Language, list, listLiteral, procedureOf } from "./procedure.ts";
import { printable, stringLiteral } from "./quote.ts";
import { CLOCK, DATE } from "./rewrites.ts";
import { USUAL_MISSING } from "./spellings.ts";

const IS_MISSING = `${listLiteral(USUAL_MISSING)}.includes(text)`;

const JAVASCRIPT: Language = {
  indent: "  ",
  noValue: "NaN",
  number: String,
  isMissing: (value, negated) => `${negated ? "!" : ""}Number.isNaN(${value})`,
  orMissing: (test, value) => `${test} || Number.isNaN(${value})`,
  isAmong: (value, keys, negated) =>
    keys.length === 1
      ? `${value} ${negated ? "!==" : "==="} ${keys[0]}`
      : `${negated ? "!" : ""}${list(keys)}.includes(${value})`,
  choose: (test, ifSo, otherwise) => `(${test} ? ${ifSo} : ${otherwise})`,
  loader: "papaparse",
  // With every slash escaped, a pattern cannot end a `<script>` element either.
  pattern: (source) => `/${printable(source).replaceAll("/", "\\/")}/i`,
  replacement: stringLiteral,
  declare: (variable, value) => `const ${variable} = ${value};`,
  return: (value) => `return ${value};`,
  if: (test) => [`if (${test}) {`, "}"],
  helpers: {
    cell: `function cell(row, ...names) {
  const isMap = row instanceof Map;
  const found =
    names.find((name) => (isMap ? row.has(name) : Object.hasOwn(row, name))) ??
    (isMap ? [...row.keys()] : Object.keys(row)).find((name) => names.map(key).includes(key(name)));
  if (found == null) throw new TypeError("The tree needs a column named " + names[0]);
  return isMap ? row.get(found) : row[found];
}`,
    apart: `function apart(row, name, seconds) {
  const has = (column) => (row instanceof Map ? row.has(column) : Object.hasOwn(row, column));
  if (!has(name) || seconds.some(has)) return row;
  throw new TypeError(\`The tree needs the first column named "\${name}", and an object keeps the last. Name the second "\${seconds[0]}".\`);
}`,
    key: String.raw`function key(text) {
  const plain = String(text).normalize("NFKC").replace(/[\u200b\u2060\xad]/g, "").replaceAll("\u2019", "'");
  return plain.trim().toLowerCase().replace(/\s+/g, " ").replace(/(?<=\p{L})\.$/u, "");
}`,
    unless: `function unless(value, missing) {
  return missing.includes(typeof value === "string" ? value.trim() : value) ? null : value;
}`,
    normal: String.raw`function normal(value) {
  if (typeof value !== "string") return value;
  const text = value.replace(/(?<![a-z])[⁰¹²³⁴-⁹]/g, "*").normalize("NFKC").replace(/[\u200b\u200e\u200f\u2060\u061c\xad]/g, "");
  const signs = text.replace(/[−–‒‐]/g, "-").replace(/[’ʼ\u066c]/g, "'").replace("\u066b", ".");
  return signs.replace(/[\u0660-\u0669\u06f0-\u06f9\u0966-\u096f]/g, (digit) => (digit.charCodeAt(0) % 16) - (digit > "\u0900" ? 6 : 0));
}`,
    rewrite: `function rewrite(value, rules) {
  if (value instanceof Date) return value;
  const text = rules.reduce((text, rule) => text.replace(...rule), String(value).trim());
  return text === String(value) ? value : text;
}`,
    thousands: `/** Undoes a loader's reading of 5.833, which is 5833. */
function thousands(value, below, beside) {
  if (typeof value !== "number" || Math.abs(value) < 1 || Math.abs(value) >= below) return value;
  if (beside === "fractions" || (value % 1 === 0 && beside === "round")) {
    throw new TypeError("Load numbers such as 1.000 as text, since " + value + " may have been either.");
  }
  return value % 1 === 0 && beside === "whole" ? value : Math.round(1000 * value);
}`,
    percent: `/** A workbook stores 12.5% as 0.125. */
function percent(value) {
  return typeof value === "number" ? Number((100 * value).toPrecision(15)) : value;
}`,
    numeral: String.raw`/** Text with separators between its thousands, by the first decimal mark that fits. */
function numeral(value, ...marks) {
  const patterns = {
    ".": /^[-+<>≤≥= ]*(\d*|[1-9]\d{0,2}([,' ]\d\d\d?)*[,' ]\d\d\d)(\.\d*)?(e[-+]?\d+)?$/i,
    ",": /^[-+<>≤≥= ]*(\d*|[1-9]\d{0,2}([.' ]\d\d\d?)*[.' ]\d\d\d)(,\d*)?(e[-+]?\d+)?$/i,
  };
  const mark = typeof value === "string" && marks.find((mark) => patterns[mark].test(value.trim()));
  return mark ? value.replace(mark === "," ? /[.' ]/g : /[,' ]/g, "").replace(",", ".") : value;
}`,
    limit: String.raw`/** Below a limit is half of it. Otherwise it is one step past, in the last digit written. */
function limit(value) {
  const parts = /^([<>≤≥])=? ?([-+]?(?=\.?\d)\d*\.?(\d*)(e[-+]?\d+)?)$/i.exec(String(value).trim());
  if (!parts) return value;
  const [bound, sign] = [Number(parts[2]), "<≤".includes(parts[1]) ? -1 : 1];
  const step = Number("1" + (parts[4] ?? "")) / 10 ** parts[3].length;
  return sign < 0 && bound > 0 ? bound / 2 : Number((bound + sign * step).toPrecision(15));
}`,
    counted: String.raw`/** A spreadsheet's count of days, or Unix time in seconds or milliseconds. */
function counted(value) {
  const parts = /^(\d{5}|\d{9,10}|\d{12,13})([.,]\d+)?$/.exec(String(value).trim());
  if (!parts) return value;
  const [count, digits] = [Number(parts[0].replace(",", ".")), parts[1].length];
  return new Date(Math.round(digits === 5 ? 864e5 * (count - 25569) : digits < 12 ? 1000 * count : count));
}`,
    refuse: `function refuse(value, pattern, fault) {
  if (pattern.test(String(value).trim())) throw new TypeError(fault + value);
  return value;
}`,
    respell: `/** Gives back its spelling to a label that a loader took for a number. */
function respell(value, labels) {
  const label = typeof value === "string" ? value : new Map(labels).get(String(value));
  if (label === "" && value !== "") throw new TypeError("Load labels as text, since this one has lost its spelling: " + value);
  return label ?? value;
}`,
    number: String.raw`function number(value) {
  if (typeof value === "number" || typeof value === "boolean") return Number(value);
  const text = String(value ?? "").trim();
  if (${IS_MISSING}) return NaN;
  if (/^[-+]?inf(inity)?$/i.test(text)) return text[0] === "-" ? -Infinity : Infinity;
  if (!/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text)) throw new TypeError("Not a plain number: " + text);
  return Number(text);
}`,
    date: `function date(value) {
  if (value instanceof Date) return value.getTime();
  const text = String(value ?? "").trim();
  if (${IS_MISSING}) return NaN;
  const iso = /^${DATE}$/i;
  const [, year, month, day, hour = 0, minute = 0, second = "0", half, sign, hours = 0, minutes = 0] = iso.exec(text) ?? [];
  const start = new Date(0).setUTCFullYear(year, month - 1, day);
  if (new Date(start).getUTCMonth() !== month - 1) throw new TypeError("Not an ISO date: " + text);
  const lead = half ? (hour % 12) + (/p/i.test(half) ? 12 : 0) : hour;
  const offset = (sign === "-" ? -1 : 1) * (60 * hours + Number(minutes));
  return start + 6e4 * (60 * lead + Number(minute) - offset) + Math.round(1000 * second.replace(",", "."));
}`,
    clock: `function clock(value, unit) {
  const text = String(value ?? "").trim();
  if (${IS_MISSING}) return NaN;
  const [, sign, first, second, third, fraction = "", half] = /^${CLOCK}$/i.exec(text) ?? [];
  if (!first) throw new TypeError("Not a time: " + text);
  const lead = half ? (first % 12) + (/p/i.test(half) ? 12 : 0) : first;
  const whole = ((third ? 3600 : fraction ? 60 : unit) / 60) * (60 * lead + Number(second)) + Number(third ?? 0);
  return Number(sign + whole + "." + fraction);
}`,
    category: `function category(value, shared = []) {
  if (value instanceof Date) throw new TypeError("Load labels as text, since this one has lost its spelling: " + value);
  const text = Number.isNaN(value) ? "" : String(value ?? "").trim();
  return shared.includes(key(text)) ? text : key(text);
}`,
    lenient: `function lenient(value, read, ...options) {
  try {
    return read(value, ...options);
  } catch {
    return NaN;
  }
}`,
    dated: `function dated(instant, step, zone) {
  const iso = new Date(1000 * step * Math.round(instant / (1000 * step))).toISOString();
  return iso.slice(0, step === 1 ? -5 : -14) + zone;
}`,
    timed: String.raw`function timed(value, pattern) {
  const total = Math.round(1000 * Math.abs(value));
  const [hours, minutes, rest] = [Math.floor(total / 36e5), Math.floor(total / 6e4), total % 6e4];
  let [lead, tail] = [minutes, ":" + (rest / 1000).toFixed(3).padStart(6, "0").replace(/\.?0{1,3}$/, "")];
  if (pattern[0] === "h" || minutes >= 100) {
    [lead, tail] = [hours, ":" + String(minutes % 60).padStart(2, "0") + (rest || pattern.includes(":ss") ? tail : "")];
  }
  if (pattern.endsWith("AM")) [lead, tail] = [hours % 12 || 12, tail + (hours < 12 ? " AM" : " PM")];
  return (value < 0 ? "-" : "") + String(lead).padStart(pattern.indexOf(":"), "0") + tail;
}`,
    absolute: `function absolute(value) {
  return Math.abs(value);
}`,
    logarithm: `function logarithm(value) {
  return value > 0 ? Math.log(value) : NaN;
}`,
    least: `function least(a, b) {
  return Math.min(a, b);
}`,
    greatest: `function greatest(a, b) {
  return Math.max(a, b);
}`,
    power: `function power(base, exponent) {
  return exponent === 1 ? base : power(base, exponent - 1) * base;
}`,
    nonzero: `function nonzero(value) {
  return value || NaN;
}`,
    compare: `function compare(a, sign, b) {
  if (Number.isNaN(a) || Number.isNaN(b)) return NaN;
  return Number({ "=": a === b, "!=": a !== b, "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b }[sign]);
}`,
    among: `function among(value, ...wanted) {
  return Number.isNaN(value) ? NaN : Number(wanted.includes(value));
}`,
    every: `function every(...conditions) {
  return conditions.includes(0) ? 0 : Math.min(...conditions);
}`,
    some: `function some(...conditions) {
  return conditions.includes(1) ? 1 : Math.max(...conditions);
}`,
    year: `function year(instant) {
  return new Date(instant).getUTCFullYear();
}`,
    month: `function month(instant) {
  return new Date(instant).getUTCMonth() + 1;
}`,
    weekday: `function weekday(instant) {
  return ((new Date(instant).getUTCDay() + 6) % 7) + 1;
}`,
    flag: `function flag(condition) {
  return ["false", "true"][condition] ?? "";
}`,
    finite: `function finite(value, fill) {
  return Number.isFinite(value) ? value : fill;
}`,
    details: `function details(prediction, leaf, shares) {
  if (!shares) return { prediction, leaf };
  return { prediction, leaf, probabilities: Object.fromEntries([...CLASSES.map((name) => [name, 0]), ...shares]) };
}`,
  },
};

/** An ES module that exports `predict(row)`. */
export function toJavaScript(tree: Tree, { details }: { details?: boolean } = {}): string {
  const { body, definitions } = procedureOf(tree, JAVASCRIPT, details);
  const comment = preamble(tree, "null").map((line) => `// ${line}`);
  const predict = [...comment, "export function predict(row) {", ...body, "}"].join("\n");
  return `${[predict, ...definitions].join("\n\n")}\n`;
}
