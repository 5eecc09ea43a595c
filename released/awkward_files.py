# python released/awkward_files.py FOLDER    (needs pandas, pyarrow and openpyxl)
# Writes files that releases have read in different ways. In each, `y` is the class and every other column is awkward.
import datetime as dt
import sys
import zipfile
from decimal import Decimal
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
ROWS = 24
n = np.arange(ROWS) * 7 % ROWS
y = np.where((n // 3) % 2, "yes", "no")
stages = ["seed", "sprout", "bud", "bloom"]

frame = pd.DataFrame(
    {
        "wait": pd.to_timedelta(90 * n + 0.5, unit="s").as_unit("ns"),
        "stay": pd.to_timedelta(n, unit="h").as_unit("s"),
        **{
            f"period {freq}": pd.period_range("2024-03-06", periods=ROWS, freq=freq)[n]
            for freq in ["Y", "Y-JUN", "Q", "M", "W", "W-WED", "D", "h"]
        },
        "stage": pd.Categorical.from_codes(3 - n // 6, stages, ordered=True),
        "at": pd.Timestamp("2024-03-09 12:00", tz="America/New_York") + pd.to_timedelta(2 * n, unit="h"),
        "dose": (n / 10 + 0.2).astype("float32"),
        "half": (n / 10 + 0.2).astype("float16"),
        "account": [Decimal(10**30 + int(i) // 3) for i in n],
        "share": [Decimal(f"0.{i + 10}0000000000000000") for i in n],
        "digest": [bytes([0xFF, 65 + i // 3]) for i in n],
        "size": [f"{i // 6}.5" for i in n],
        "depth": np.where(n < 3, -999, n),
        "y": y,
    },
)
frame.index = list(n // 2)
frame.to_parquet(folder / "pandas.parquet", row_group_size=16)
frame[["dose", "y"]].rename_axis("visit").to_parquet(folder / "named-index.parquet")


def write_workbook(name, columns, merges=()):
    book = openpyxl.Workbook()
    sheet = book.active
    for place, (title, (code, cells)) in enumerate({**columns, "y": ("General", y)}.items(), 1):
        sheet.cell(1, place, title)
        for row, cell in enumerate(cells, 2):
            sheet.cell(row, place, cell).number_format = code
    for cells in merges:
        sheet.merge_cells(cells)
    book.save(folder / name)


days = [dt.date(2023, 1, 1) + dt.timedelta(9 * int(i)) for i in n]
write_workbook(
    "formats.xlsx",
    {
        "ward": ("General", ["ABCDEFGH"[i // 3] for i in n]),
        "percent": ("0.0%", n / 40),
        "pasted": ("0%", [f"{4 * i}%" if i % 5 == 0 else i / 25 for i in n]),
        "lap": ("mm:ss", (200 + 5 * n) / 86400),
        "arrived": ("h:mm", (400 + 25 * n) / 1440),
        "shift": ("[h]:mm", (5 + 3 * n) / 24),
        "running": ("[h]:mm", (900 + 99 * n) / 24),
        "zip": ("00000", 1002 + n // 3 * 17),
        "posted": ("yyyymmdd", days),
    },
    merges=["A2:A5", "A10:A12"],
)

# LibreOffice flags the 1904 calendar with "true", where Excel writes "1".
write_workbook("1904.xlsx", {"ordered": ("yyyy-mm-dd", days)})
with zipfile.ZipFile(folder / "1904.xlsx") as archive:
    parts = {name: archive.read(name) for name in archive.namelist()}
parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(b"<workbookPr", b'<workbookPr date1904="true"')
with zipfile.ZipFile(folder / "1904.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
    for name, part in parts.items():
        archive.writestr(name, part)

pd.DataFrame(
    {
        "temp": np.where(n < 3, -999, 15.5 + n),
        "price": [f"¥{100 * i}" if i % 4 else f"${100 * i}" for i in n],
        "family": ["136A" if i == 4 else 2 * i for i in n],
        "percent": [f"{2.5 * i}%" for i in n],
        "lap": [f"{(200 + 5 * i) // 60:02}:{(200 + 5 * i) % 60:02}" for i in n],
        "y": y,
    }
).to_csv(folder / "values.csv", index=False)

firms = ["Oak, Ash and Elm" if i in (4, 17) else ["Birch", "Pine"][i // 3 % 2] for i in n]
lines = [f"{firm},{label},{i}.5\n" for firm, i, label in zip(firms, n, y)]
(folder / "shifted.csv").write_text("firm,y,rate\n" + "".join(lines))
