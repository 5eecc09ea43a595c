import type { Tree } from "../tree/tree.ts";
import { preamble } from "./outline.ts";
import { type Language, list, listLiteral, procedureOf } from "./procedure.ts";
import { USUAL_MISSING } from "./spellings.ts";

/** How pandas' and NumPy's missing values print. */
const NO_VALUE = ["nan", "NaT", "<NA>"];
/** Labels that `read_csv` turns into those. */
const MISSING_TO_PANDAS = /^(None|NA|N\/A|n\/a|null|NULL)$/;
const IS_MISSING = `value is None or text in ${listLiteral([...USUAL_MISSING, ...NO_VALUE])} or text in missing`;

const PYTHON: Language = {
  indent: "    ",
  // Python's integers are exact, so the digits of a large double would name a slightly different number.
  number: (value) => String(value).replace(/^-?\d+$/, "$&.0"),
  isMissing: (value, negated) => `${negated ? "not " : ""}math.isnan(${value})`,
  orMissing: (test, value) => `${test} or math.isnan(${value})`,
  isAmong: (value, keys, negated) =>
    keys.length === 1
      ? `${value} ${negated ? "!=" : "=="} ${keys[0]}`
      : `${value} ${negated ? "not in" : "in"} ${list(keys)}`,
  choose: (test, ifSo, otherwise) => `(${ifSo} if ${test} else ${otherwise})`,
  damaged: (levels) => (levels.some((level) => MISSING_TO_PANDAS.test(level)) ? NO_VALUE : []),
  declare: (variable, value) => `${variable} = ${value}`,
  return: (value) => `return ${value}`,
  if: (test) => [`if ${test}:`],
  helpers: {
    cell: String.raw`def cell(row, column):
    if column in row.keys():
        return row[column]
    # A byte order mark ends up in the first name, and keeps its quotes there.
    alike = (name for name in row.keys() if key(str(name).strip('\ufeff"')) == key(column))
    return next((row[name] for name in alike), None)`,
    key: String.raw`def key(text):
    plain = re.sub("[\u200b\u2060\xad]", "", unicodedata.normalize("NFKC", text)).replace("\u2019", "'")
    return re.sub(r"(?<=[^\W\d_])\.$", "", " ".join(plain.lower().split()))`,
    number: `def number(value, missing=()):
    text = str(value).strip()
    if ${IS_MISSING}:
        return math.nan
    if "_" in text:
        raise ValueError("Not a plain number: " + text)
    return float(value)`,
    date: `def date(value, missing=()):
    text = str(value).strip()
    if ${IS_MISSING}:
        return math.nan
    moment = datetime.fromisoformat(re.sub(" ?(Z|UTC)$", "+00:00", text))
    return round(1000 * moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp())`,
    clock: String.raw`def clock(value, unit, missing=()):
    text = str(value).strip()
    if ${IS_MISSING}:
        return math.nan
    if hasattr(value, "total_seconds"):
        return value.total_seconds()
    parts = re.fullmatch(r"(\d+):([0-5]\d(?:\.\d+)?)(?::([\d.]+))? ?([ap]m)?", text.lower())
    if not parts:
        raise ValueError("Not a time: " + text)
    first, second, third, half = parts.groups()
    lead = int(first) % 12 + 12 * (half == "pm") if half else int(first)
    return round((3600 if third else unit) * (lead + float(second) / 60) + float(third or 0), 3)`,
    category: `def category(value, shared=(), damaged=()):
    text = str(value).strip()
    if not isinstance(value, str) and text in damaged:
        raise ValueError("Load labels as text (in pandas, dtype=str and keep_default_na=False), not as " + text)
    if not isinstance(value, str) and (value is None or text in ${listLiteral(NO_VALUE)}):
        return ""
    return text if key(text) in shared else key(text)`,
    finite: `def finite(value, fill):
    return value if math.isfinite(value) else fill`,
    details: `def details(prediction, leaf, shares=None):
    answer = {"prediction": prediction, "leaf": leaf}
    if shares is not None:
        answer["probabilities"] = {**dict.fromkeys(CLASSES, 0.0), **dict(shares)}
    return answer`,
  },
};

const IMPORTS = ["import math", "import re", "import unicodedata", "from datetime import datetime, timezone"];

/** A module that defines `predict(row)` and needs only the standard library. */
export function toPython(tree: Tree, { details }: { details?: boolean } = {}): string {
  const { body, definitions } = procedureOf(tree, PYTHON, details);
  const comment = preamble(tree, "None").map((line) => `# ${line}`);
  const parts = [
    [...comment, ...IMPORTS].join("\n"),
    ["def predict(row):", ...body].join("\n"),
    ...definitions,
  ];
  return `${parts.join("\n\n\n")}\n`;
}
