# A decision tree with 7 leaves, fitted by Copse (tao-oblique).
# It takes plain numbers with a decimal point, ISO dates (UTC unless they say otherwise) and labels, ignoring their case.
# A missing value is None, empty, NA, or spelled as in training. Other text among numbers or dates is an error.
# In training, "planted" had dates in the order dmy. Tell your loader so.
import math
import re
import unicodedata
from datetime import datetime, timezone


def predict(row):
    x_height = number(cell(row, "height"))
    x_soil = category(cell(row, "soil"))
    x_planted = date(cell(row, "planted"))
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


def cell(row, column):
    if column in row.keys():
        return row[column]
    # A byte order mark ends up in the first name, and keeps its quotes there.
    alike = (name for name in row.keys() if key(str(name).strip('\ufeff"')) == key(column))
    return next((row[name] for name in alike), None)


def number(value, missing=()):
    text = str(value).strip()
    if value is None or text in ["", "NA", "NaN", "nan", "NaT", "<NA>"] or text in missing:
        return math.nan
    if "_" in text:
        raise ValueError("Not a plain number: " + text)
    return float(value)


def category(value, shared=(), damaged=()):
    text = str(value).strip()
    if not isinstance(value, str) and text in damaged:
        raise ValueError("Load labels as text (in pandas, dtype=str and keep_default_na=False), not as " + text)
    if not isinstance(value, str) and (value is None or text in ["nan", "NaT", "<NA>"]):
        return ""
    return text if key(text) in shared else key(text)


def date(value, missing=()):
    text = str(value).strip()
    if value is None or text in ["", "NA", "NaN", "nan", "NaT", "<NA>"] or text in missing:
        return math.nan
    moment = datetime.fromisoformat(re.sub(" ?(Z|UTC)$", "+00:00", text))
    return round(1000 * moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp())


def finite(value, fill):
    return value if math.isfinite(value) else fill


def key(text):
    plain = re.sub("[\u200b\u2060\xad]", "", unicodedata.normalize("NFKC", text)).replace("\u2019", "'")
    return re.sub(r"(?<=[^\W\d_])\.$", "", " ".join(plain.lower().split()))
