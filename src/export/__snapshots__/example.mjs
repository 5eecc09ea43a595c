// A decision tree with 7 leaves, fitted by Copse (tao-oblique).
// It takes plain numbers with a decimal point, ISO dates (UTC unless they say otherwise) and labels, ignoring their case.
// A missing value is null, empty, NA, or spelled as in training. Other text among numbers or dates is an error.
// In training, "planted" had dates in the order dmy. Tell your loader so.
export function predict(row) {
  const x_height = number(cell(row, "height"));
  const x_soil = category(cell(row, "soil"));
  const x_planted = date(cell(row, "planted"));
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

function cell(row, column) {
  if (row instanceof Map ? row.has(column) : Object.hasOwn(row, column)) {
    return row instanceof Map ? row.get(column) : row[column];
  }
  return (row instanceof Map ? [...row] : Object.entries(row)).find(([name]) => key(name) === key(column))?.[1];
}

function number(value, missing = []) {
  if (typeof value === "number" || typeof value === "boolean") return Number(value);
  const text = String(value ?? "").trim();
  if (["", "NA", "NaN"].includes(text) || missing.includes(text)) return NaN;
  if (/^[-+]?inf(inity)?$/i.test(text)) return text[0] === "-" ? -Infinity : Infinity;
  if (!/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text)) throw new TypeError("Not a plain number: " + text);
  return Number(text);
}

function category(value, shared = [], damaged = []) {
  const text = Number.isNaN(value) ? "" : String(value ?? "").trim();
  if (value instanceof Date || (typeof value !== "string" && damaged.includes(text))) {
    throw new TypeError("Load labels as text, since this one has lost its spelling: " + text);
  }
  return shared.includes(key(text)) ? text : key(text);
}

function date(value, missing = []) {
  if (value instanceof Date) return value.getTime();
  const text = String(value ?? "").trim();
  if (["", "NA", "NaN"].includes(text) || missing.includes(text)) return NaN;
  const iso = /^(\d{4}-\d\d-(\d\d))(?:[T ](\d\d:\d\d(?::\d\d)?)(\.\d+)? ?(?:Z|UTC|([-+]\d\d):?(\d\d)?)?)?$/;
  const [, day, ofMonth, time = "00:00", fraction = 0, hours = "+00", minutes = "00"] = iso.exec(text) ?? [];
  const instant = Date.parse(day + "T" + time + hours + ":" + minutes) + Math.round(1000 * fraction);
  if (Number.isNaN(instant) || new Date(day).getUTCDate() !== Number(ofMonth)) {
    throw new TypeError("Not an ISO date: " + text);
  }
  return instant;
}

function finite(value, fill) {
  return Number.isFinite(value) ? value : fill;
}

function key(text) {
  const plain = String(text).normalize("NFKC").replace(/[\u200b\u2060\xad]/g, "").replaceAll("\u2019", "'");
  return plain.trim().toLowerCase().replace(/\s+/g, " ").replace(/(?<=\p{L})\.$/u, "");
}
