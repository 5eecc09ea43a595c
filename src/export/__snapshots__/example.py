# A decision tree with 7 leaves, fitted by Copse (tao-oblique).
# It takes cells as the training file wrote them, or plain numbers and ISO dates. Labels may be in any case.
# A missing value is None, empty, NA, or spelled as in training. Other text among numbers or dates is an error.
# "planted" has dates in the order dmy. Load it as text, or tell your loader so.
import math
import re
import unicodedata
from datetime import datetime, timedelta, timezone


def predict(row):
    """One row's prediction, or a Series of them for a pandas DataFrame."""
    if hasattr(row, "iterrows"):
        return predict_frame(row)
    x_height = number(cell(row, "height"))
    x_soil = category(cell(row, "soil"))
    x_planted = date(rewrite(cell(row, "planted"), X_PLANTED))
    if x_height <= 27.25 or math.isnan(x_height):
        if x_soil not in ["loam", "sand", "peat", "", "na", "nan", "n/a", "#n/a", "null", "?", "-"]:
            return "short"
        if x_soil == "peat":
            return "short"
        if x_planted <= date("2020-03-01T12:00:00.000"):
            return "tall"
        return "short"
    if math.isnan(x_planted):
        return "short"
    if 0.5 * finite(x_height, 30.0) + -4.0 * (1.0 if x_soil == "clay" else (0.25 if x_soil in ["", "na", "nan", "n/a", "#n/a", "null", "?", "-"] else 0.0)) <= 14.0:
        return "short"
    return "tall"


def predict_frame(frame):
    from pandas import Series

    rows = zip(*(column.array for _, column in frame.items()))
    return Series([predict(dict(zip(frame.columns, cells))) for cells in rows], frame.index, name="prediction")


X_PLANTED = [
    [r"^((mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?|[^\d ]+,(?= \d\d?\D+\d{4})) ", ""],
    [r" Uhr| \(.*\)$", ""],
    [r",? +(at +)?(?=\d\d?:)", " "],
    [r"^(\d{4})[-/.年년 ]+(\d\d?)[-/.月월 ]+(\d\d?)(\.| ?[日일])?", r"\1-\2-\3"],
    [r"^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)\.?(?!\d)", r"\3-\2-\1"],
]


def cell(row, *names):
    for name in names:
        if name in row.keys():
            return row[name]
    # A byte order mark ends up in the first name, and keeps its quotes there.
    for name in row.keys():
        if key(str(name).strip('\ufeff"')) in [key(str(wanted)) for wanted in names]:
            return row[name]
    raise KeyError("The tree needs a column named " + names[0])


def key(text):
    plain = re.sub("[\u200b\u2060\xad]", "", unicodedata.normalize("NFKC", text)).replace("\u2019", "'")
    return re.sub(r"(?<=[^\W\d_])\.$", "", " ".join(plain.lower().split()))


def number(value):
    text = str(value).strip()
    if value is None or text in ["", "NA", "NaN", "nan", "NaT", "<NA>"]:
        return math.nan
    if "_" in text:
        raise ValueError("Not a plain number: " + text)
    return float({"True": 1, "False": 0}.get(text, text))


def category(value, shared=()):
    text = str(value).strip()
    if not isinstance(value, str) and (value is None or text in ["nan", "NaT", "<NA>"]):
        return ""
    return text if key(text) in shared else key(text)


def rewrite(value, rules):
    text = str(value).strip()
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text, count=1, flags=re.I)
    return value if text == str(value) else text


def date(value):
    text = str(value).strip()
    if value is None or text in ["", "NA", "NaN", "nan", "NaT", "<NA>"]:
        return math.nan
    parts = re.fullmatch(r"(\d{4})-(\d\d?)-(\d\d?)(?:[T ]([01]?\d|2[0-4]):([0-5]\d)(?::(\d\d(?:[.,]\d+)?))?(?: ?([ap])\.? ?m\.?)? ?(?:Z|UTC|GMT)?(?:([-+])(\d\d?):?(\d\d)?(?: UTC)?)?)?", text, re.I)
    if not parts:
        raise ValueError("Not an ISO date: " + text)
    year, month, day, hour, minute, second, half, sign, hours, minutes = parts.groups("0")
    hour = int(hour) if half == "0" else int(hour) % 12 + 12 * (half in "pP")
    offset = int(sign + "1") * (60 * int(hours) + int(minutes))
    start = datetime(int(year), int(month), int(day), tzinfo=timezone.utc).timestamp()
    return 1000 * (start + 60 * (60 * hour + int(minute) - offset)) + round(1000 * float(second.replace(",", ".")))


def finite(value, fill):
    return value if math.isfinite(value) else fill
