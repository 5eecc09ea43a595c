import type { Tree } from "../tree/tree.ts";
import { preamble } from "./outline.ts";
import { type Language, list, listLiteral, procedureOf } from "./procedure.ts";
import { printable, stringLiteral } from "./quote.ts";
import { CLOCK, DATE } from "./rewrites.ts";
import { USUAL_MISSING } from "./spellings.ts";

/** How pandas' and NumPy's missing values print. */
const NO_VALUE = ["nan", "NaT", "<NA>"];
/** Labels that `read_csv` turns into those. */
const MISSING_TO_PANDAS = /^(None|NA|N\/A|n\/a|null|NULL)$/;
const IS_MISSING = `value is None or text in ${listLiteral([...USUAL_MISSING, ...NO_VALUE])}`;

const PYTHON: Language = {
  indent: "    ",
  noValue: "math.nan",
  // Python's integers are exact, so the digits of a large double would name a slightly different number.
  number: (value) => String(value).replace(/^-?\d+$/, "$&.0"),
  isMissing: (value, negated) => `${negated ? "not " : ""}math.isnan(${value})`,
  orMissing: (test, value) => `${test} or math.isnan(${value})`,
  isAmong: (value, keys, negated) =>
    keys.length === 1
      ? `${value} ${negated ? "!=" : "=="} ${keys[0]}`
      : `${value} ${negated ? "not in" : "in"} ${list(keys)}`,
  choose: (test, ifSo, otherwise) => `(${ifSo} if ${test} else ${otherwise})`,
  asMissing: (label) => (MISSING_TO_PANDAS.test(label) ? NO_VALUE : []),
  loader: "pandas",
  pattern: (source) => `r"${printable(source).replaceAll('"', '\\"')}"`,
  replacement: (text) => (text.includes("$") ? `r"${text.replaceAll("$", "\\")}"` : stringLiteral(text)),
  declare: (variable, value) => `${variable} = ${value}`,
  return: (value) => `return ${value}`,
  if: (test) => [`if ${test}:`],
  helpers: {
    cell: String.raw`def cell(row, *names):
    for name in names:
        if name in row.keys():
            return row[name]
    # A byte order mark ends up in the first name, and keeps its quotes there.
    for name in row.keys():
        if key(str(name).strip('\ufeff"')) in [key(str(wanted)) for wanted in names]:
            return row[name]
    raise KeyError("The tree needs a column named " + names[0])`,
    apart: `def apart(row, name, seconds):
    if name in row.keys() and not any(second in row.keys() for second in seconds):
        raise KeyError(f"The tree needs the first column named {name!r}, and a dict keeps the last. Name the second {seconds[0]!r}.")
    return row`,
    key: String.raw`def key(text):
    plain = re.sub("[\u200b\u2060\xad]", "", unicodedata.normalize("NFKC", text)).replace("\u2019", "'")
    return re.sub(r"(?<=[^\W\d_])\.$", "", " ".join(plain.lower().split()))`,
    unless: `def unless(value, missing):
    return None if (value if isinstance(value, float) else str(value).strip()) in missing else value`,
    normal: String.raw`def normal(value):
    if not isinstance(value, str):
        return value
    text = unicodedata.normalize("NFKC", re.sub("(?<![a-z])[⁰¹²³⁴-⁹]", "*", value))
    text = re.sub("[\u200b\u200e\u200f\u2060\u061c\xad]", "", text).translate(str.maketrans("−–‒‐’ʼ٬٫", "----'''."))
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)`,
    rewrite: `def rewrite(value, rules):
    text = str(value).strip()
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text, count=1, flags=re.I)
    return value if text == str(value) else text`,
    thousands: `def thousands(value, below, beside):
    """Undoes a loader's reading of 5.833, which is 5833."""
    if not isinstance(value, float) or not 1 <= abs(value) < below:
        return value
    if value % 1 == 0 and beside == "round":
        raise ValueError(f"Load numbers such as 1.000 as text, since {value} may have been either.")
    return value if value % 1 == 0 and beside == "whole" else round(1000 * value)`,
    percent: `def percent(value):
    """A workbook stores 12.5% as 0.125."""
    return float(f"{100 * value:.15g}") if hasattr(value, "real") else value`,
    numeral: String.raw`def numeral(value, *marks):
    """Text with separators between its thousands, by the first decimal mark that fits."""
    for mark in marks if isinstance(value, str) else []:
        between = "[.' ]" if mark == "," else "[,' ]"
        whole = rf"\d*|[1-9]\d{{0,2}}(?:{between}\d\d\d?)*{between}\d\d\d"
        parts = re.fullmatch(rf"([-+<>≤≥= ]*)({whole})([{mark}]\d*)?([eE][-+]?\d+)?", value.strip())
        if parts:
            return re.sub(between, "", parts[0]).replace(",", ".")
    return value`,
    limit: String.raw`def limit(value):
    """Below a limit is half of it. Otherwise it is one step past, in the last digit written."""
    parts = re.fullmatch(r"([<>≤≥])=? ?([-+]?(?=\.?\d)\d*\.?(\d*)([eE][-+]?\d+)?)", str(value).strip())
    if not parts:
        return value
    bound, sign = float(parts[2]), -1 if parts[1] in "<≤" else 1
    step = float("1" + (parts[4] or "")) / 10 ** len(parts[3])
    return bound / 2 if sign < 0 < bound else float(f"{bound + sign * step:.15g}")`,
    counted: String.raw`def counted(value):
    """A spreadsheet's count of days, or Unix time in seconds or milliseconds."""
    parts = re.fullmatch(r"(\d{5}|\d{9,10}|\d{12,13})([.,]\d+)?", str(value).strip())
    if not parts:
        return value
    count, digits = float(parts[0].replace(",", ".")), len(parts[1])
    instant = 864e5 * (count - 25569) if digits == 5 else 1000 * count if digits < 12 else count
    return datetime(1970, 1, 1, tzinfo=timezone.utc) + timedelta(milliseconds=round(instant))`,
    refuse: `def refuse(value, pattern, fault):
    if re.search(pattern, str(value).strip(), re.I):
        raise ValueError(fault + str(value))
    return value`,
    respell: `def respell(value, labels):
    """Gives back its spelling to a label that a loader took for something else."""
    label = None if isinstance(value, str) else dict(labels).get(str(value))
    if label == "":
        raise ValueError(f"Load labels as text (in pandas, dtype=str and keep_default_na=False), not as {value}")
    return label or value`,
    number: `def number(value):
    text = str(value).strip()
    if ${IS_MISSING}:
        return math.nan
    if "_" in text:
        raise ValueError("Not a plain number: " + text)
    return float({"True": 1, "False": 0}.get(text, text))`,
    date: `def date(value):
    text = str(value).strip()
    if ${IS_MISSING}:
        return math.nan
    parts = re.fullmatch(r"${DATE}", text, re.I)
    if not parts:
        raise ValueError("Not an ISO date: " + text)
    year, month, day, hour, minute, second, half, sign, hours, minutes = parts.groups("0")
    hour = int(hour) if half == "0" else int(hour) % 12 + 12 * (half in "pP")
    offset = int(sign + "1") * (60 * int(hours) + int(minutes))
    start = datetime(int(year), int(month), int(day), tzinfo=timezone.utc).timestamp()
    return 1000 * (start + 60 * (60 * hour + int(minute) - offset)) + round(1000 * float(second.replace(",", ".")))`,
    clock: `def clock(value, unit):
    text = str(value).strip()
    if ${IS_MISSING}:
        return math.nan
    if hasattr(value, "total_seconds"):
        return value.total_seconds()
    parts = re.fullmatch(r"${CLOCK}", text, re.I)
    if not parts:
        raise ValueError("Not a time: " + text)
    sign, first, second, third, fraction, half = parts.groups("")
    lead = int(first) % 12 + 12 * (half in "pP") if half else int(first)
    whole = (3600 if third else 60 if fraction else unit) // 60 * (60 * lead + int(second)) + int(third or 0)
    return float(f"{sign}{whole}.{fraction}")`,
    category: `def category(value, shared=()):
    text = str(value).strip()
    if not isinstance(value, str) and (value is None or text in ${listLiteral(NO_VALUE)}):
        return ""
    return text if key(text) in shared else key(text)`,
    lenient: `def lenient(value, read, *options):
    try:
        return read(value, *options)
    except ValueError:
        return math.nan`,
    dated: `def dated(instant, step, zone):
    moment = datetime(1970, 1, 1) + timedelta(seconds=step * math.floor(instant / (1000 * step) + 0.5))
    return (moment if step == 1 else moment.date()).isoformat() + zone`,
    timed: `def timed(value, pattern):
    minutes, rest = divmod(math.floor(1000 * abs(value) + 0.5), 60000)
    seconds = f":{rest / 1000:06.3f}".rstrip("0").rstrip(".")
    lead, hours = minutes, minutes // 60
    if pattern[0] == "h" or minutes >= 100:
        lead, seconds = hours, f":{minutes % 60:02}" + (seconds if rest or ":ss" in pattern else "")
    if pattern.endswith("AM"):
        lead, seconds = hours % 12 or 12, seconds + (" AM" if hours < 12 else " PM")
    return "-" * (value < 0) + str(lead).zfill(pattern.index(":")) + seconds`,
    absolute: `def absolute(value):
    return abs(value)`,
    logarithm: `def logarithm(value):
    return math.log(value) if value > 0 else math.nan`,
    least: `def least(a, b):
    return a if a < b or math.isnan(a) else b`,
    greatest: `def greatest(a, b):
    return a if a > b or math.isnan(a) else b`,
    power: `def power(base, exponent):
    return math.prod([base] * int(exponent))`,
    nonzero: `def nonzero(value):
    return value or math.nan`,
    compare: `def compare(a, sign, b):
    if math.isnan(a) or math.isnan(b):
        return math.nan
    return float({"=": a == b, "!=": a != b, "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b}[sign])`,
    among: `def among(value, *wanted):
    return math.nan if math.isnan(value) else float(value in wanted)`,
    every: `def every(*conditions):
    return 0.0 if 0 in conditions else math.prod(conditions)`,
    some: `def some(*conditions):
    return 1.0 if 1 in conditions else sum(conditions)`,
    year: `def year(instant):
    return math.nan if math.isnan(instant) else float((datetime(1970, 1, 1) + timedelta(milliseconds=instant)).year)`,
    month: `def month(instant):
    return math.nan if math.isnan(instant) else float((datetime(1970, 1, 1) + timedelta(milliseconds=instant)).month)`,
    weekday: `def weekday(instant):
    return (instant // 86400000 + 3) % 7 + 1`,
    flag: `def flag(condition):
    return {0: "false", 1: "true"}.get(condition, "")`,
    finite: `def finite(value, fill):
    return value if math.isfinite(value) else fill`,
    details: `def details(prediction, leaf, shares=None):
    answer = {"prediction": prediction, "leaf": leaf}
    if shares is not None:
        answer["probabilities"] = {**dict.fromkeys(CLASSES, 0.0), **dict(shares)}
    return answer`,
  },
};

/** Each with a sign that the code uses it. */
const IMPORTS: [line: string, use: RegExp][] = [
  ["import math", /\bmath\./],
  ["import re", /\bre\./],
  ["import unicodedata", /\bunicodedata\./],
  ["from datetime import datetime, timedelta, timezone", /\bdatetime\(/],
];

const OPENING = `def predict(row):
    """One row's prediction, or a Series of them for a pandas DataFrame."""
    if hasattr(row, "iterrows"):
        return predict_frame(row)`;

/** It goes column by column, since a frame's rows turn whole numbers into floats. */
const PREDICT_FRAME = `def predict_frame(frame):
    from pandas import Series

    rows = zip(*(column.array for _, column in frame.items()))
    return Series([predict(dict(zip(frame.columns, cells))) for cells in rows], frame.index, name="prediction")`;

/** A module that defines `predict(row)`, and for a row needs only the standard library. */
export function toPython(tree: Tree, { details }: { details?: boolean } = {}): string {
  const { body, definitions } = procedureOf(tree, PYTHON, details);
  const code = [[OPENING, ...body].join("\n"), PREDICT_FRAME, ...definitions].join("\n\n\n");
  const comment = preamble(tree, "None").map((line) => `# ${line}`);
  const imports = IMPORTS.flatMap(([line, use]) => (use.test(code) ? line : []));
  return `${[...comment, ...imports].join("\n")}\n\n\n${code}\n`;
}
