import type { Tree } from "../tree/tree.ts";
import { preamble } from "./outline.ts";
import { type Language, list, listLiteral, procedureOf } from "./procedure.ts";
import { USUAL_MISSING } from "./spellings.ts";

const IS_MISSING = `${listLiteral(USUAL_MISSING)}.includes(text) || missing.includes(text)`;

const JAVASCRIPT: Language = {
  indent: "  ",
  number: String,
  isMissing: (value, negated) => `${negated ? "!" : ""}Number.isNaN(${value})`,
  orMissing: (test, value) => `${test} || Number.isNaN(${value})`,
  isAmong: (value, keys, negated) =>
    keys.length === 1
      ? `${value} ${negated ? "!==" : "==="} ${keys[0]}`
      : `${negated ? "!" : ""}${list(keys)}.includes(${value})`,
  choose: (test, ifSo, otherwise) => `(${test} ? ${ifSo} : ${otherwise})`,
  declare: (variable, value) => `const ${variable} = ${value};`,
  return: (value) => `return ${value};`,
  if: (test) => [`if (${test}) {`, "}"],
  helpers: {
    cell: `function cell(row, column) {
  if (row instanceof Map ? row.has(column) : Object.hasOwn(row, column)) {
    return row instanceof Map ? row.get(column) : row[column];
  }
  return (row instanceof Map ? [...row] : Object.entries(row)).find(([name]) => key(name) === key(column))?.[1];
}`,
    key: String.raw`function key(text) {
  const plain = String(text).normalize("NFKC").replace(/[\u200b\u2060\xad]/g, "").replaceAll("\u2019", "'");
  return plain.trim().toLowerCase().replace(/\s+/g, " ").replace(/(?<=\p{L})\.$/u, "");
}`,
    number: String.raw`function number(value, missing = []) {
  if (typeof value === "number" || typeof value === "boolean") return Number(value);
  const text = String(value ?? "").trim();
  if (${IS_MISSING}) return NaN;
  if (/^[-+]?inf(inity)?$/i.test(text)) return text[0] === "-" ? -Infinity : Infinity;
  if (!/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text)) throw new TypeError("Not a plain number: " + text);
  return Number(text);
}`,
    date: String.raw`function date(value, missing = []) {
  if (value instanceof Date) return value.getTime();
  const text = String(value ?? "").trim();
  if (${IS_MISSING}) return NaN;
  const iso = /^(\d{4}-\d\d-(\d\d))(?:[T ](\d\d:\d\d(?::\d\d)?)(\.\d+)? ?(?:Z|UTC|([-+]\d\d):?(\d\d)?)?)?$/;
  const [, day, ofMonth, time = "00:00", fraction = 0, hours = "+00", minutes = "00"] = iso.exec(text) ?? [];
  const instant = Date.parse(day + "T" + time + hours + ":" + minutes) + Math.round(1000 * fraction);
  if (Number.isNaN(instant) || new Date(day).getUTCDate() !== Number(ofMonth)) {
    throw new TypeError("Not an ISO date: " + text);
  }
  return instant;
}`,
    clock: String.raw`function clock(value, unit, missing = []) {
  const text = String(value ?? "").trim();
  if (${IS_MISSING}) return NaN;
  const [, first, second, third, half] = /^(\d+):([0-5]\d(?:\.\d+)?)(?::([\d.]+))? ?([ap]m)?$/i.exec(text) ?? [];
  if (!first) throw new TypeError("Not a time: " + text);
  const lead = half ? (first % 12) + (/p/i.test(half) ? 12 : 0) : first;
  return Math.round(1000 * ((third ? 3600 : unit) * (Number(lead) + second / 60) + Number(third ?? 0))) / 1000;
}`,
    category: `function category(value, shared = [], damaged = []) {
  const text = Number.isNaN(value) ? "" : String(value ?? "").trim();
  if (value instanceof Date || (typeof value !== "string" && damaged.includes(text))) {
    throw new TypeError("Load labels as text, since this one has lost its spelling: " + text);
  }
  return shared.includes(key(text)) ? text : key(text);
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
