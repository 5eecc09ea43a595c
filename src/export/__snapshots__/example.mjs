// A decision tree with 7 leaves, fitted by Copse (tao-oblique).
// It takes cells as the training file wrote them, or plain numbers and ISO dates. Labels may be in any case.
// A missing value is null, empty, NA, or spelled as in training. Other text among numbers or dates is an error.
// "planted" has dates in the order dmy. Load it as text, or tell your loader so.
export function predict(row) {
  const x_height = number(cell(row, "height"));
  const x_soil = category(cell(row, "soil"));
  const x_planted = date(rewrite(cell(row, "planted"), X_PLANTED));
  if (x_height <= 27.25 || Number.isNaN(x_height)) {
    if (!["loam", "sand", "peat", "", "na", "nan", "n/a", "#n/a", "null", "?", "-"].includes(x_soil)) {
      return "short";
    }
    if (x_soil === "peat") {
      return "short";
    }
    if (x_planted <= date("2020-03-01T12:00:00.000")) {
      return "tall";
    }
    return "short";
  }
  if (Number.isNaN(x_planted)) {
    return "short";
  }
  if (0.5 * finite(x_height, 30) + -4 * (x_soil === "clay" ? 1 : (["", "na", "nan", "n/a", "#n/a", "null", "?", "-"].includes(x_soil) ? 0.25 : 0)) <= 14) {
    return "short";
  }
  return "tall";
}

const X_PLANTED = [
  [/^((mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?|[^\d ]+,(?= \d\d?\D+\d{4})) /i, ""],
  [/ Uhr| \(.*\)$/i, ""],
  [/,? +(at +)?(?=\d\d?:)/i, " "],
  [/^(\d{4})[-\/.年년 ]+(\d\d?)[-\/.月월 ]+(\d\d?)(\.| ?[日일])?/i, "$1-$2-$3"],
  [/^(\d\d?)[-\/.] ?(\d\d?)[-\/.] ?(\d{4}|\d\d)\.?(?!\d)/i, "$3-$2-$1"],
];

function cell(row, ...names) {
  const isMap = row instanceof Map;
  const found =
    names.find((name) => (isMap ? row.has(name) : Object.hasOwn(row, name))) ??
    (isMap ? [...row.keys()] : Object.keys(row)).find((name) => names.map(key).includes(key(name)));
  if (found == null) throw new TypeError("The tree needs a column named " + names[0]);
  return isMap ? row.get(found) : row[found];
}

function key(text) {
  const plain = String(text).normalize("NFKC").replace(/[\u200b\u2060\xad]/g, "").replaceAll("\u2019", "'");
  return plain.trim().toLowerCase().replace(/\s+/g, " ").replace(/(?<=\p{L})\.$/u, "");
}

function number(value) {
  if (typeof value === "number" || typeof value === "boolean") return Number(value);
  const text = String(value ?? "").trim();
  if (["", "NA", "NaN"].includes(text)) return NaN;
  if (/^[-+]?inf(inity)?$/i.test(text)) return text[0] === "-" ? -Infinity : Infinity;
  if (!/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text)) throw new TypeError("Not a plain number: " + text);
  return Number(text);
}

function category(value, shared = []) {
  if (value instanceof Date) throw new TypeError("Load labels as text, since this one has lost its spelling: " + value);
  const text = Number.isNaN(value) ? "" : String(value ?? "").trim();
  return shared.includes(key(text)) ? text : key(text);
}

function rewrite(value, rules) {
  if (value instanceof Date) return value;
  const text = rules.reduce((text, rule) => text.replace(...rule), String(value).trim());
  return text === String(value) ? value : text;
}

function date(value) {
  if (value instanceof Date) return value.getTime();
  const text = String(value ?? "").trim();
  if (["", "NA", "NaN"].includes(text)) return NaN;
  const iso = /^(\d{4})-(\d\d?)-(\d\d?)(?:[T ]([01]?\d|2[0-4]):([0-5]\d)(?::(\d\d(?:[.,]\d+)?))?(?: ?([ap])\.? ?m\.?)? ?(?:Z|UTC|GMT)?(?:([-+])(\d\d?):?(\d\d)?(?: UTC)?)?)?$/i;
  const [, year, month, day, hour = 0, minute = 0, second = "0", half, sign, hours = 0, minutes = 0] = iso.exec(text) ?? [];
  const start = new Date(0).setUTCFullYear(year, month - 1, day);
  if (new Date(start).getUTCMonth() !== month - 1) throw new TypeError("Not an ISO date: " + text);
  const lead = half ? (hour % 12) + (/p/i.test(half) ? 12 : 0) : hour;
  const offset = (sign === "-" ? -1 : 1) * (60 * hours + Number(minutes));
  return start + 6e4 * (60 * lead + Number(minute) - offset) + Math.round(1000 * second.replace(",", "."));
}

function finite(value, fill) {
  return Number.isFinite(value) ? value : fill;
}
