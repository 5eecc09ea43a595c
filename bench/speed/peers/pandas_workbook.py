"""pandas with calamine, reading a workbook's first sheet: python pandas_workbook.py FILE"""

import io
import sys
from pathlib import Path

import pandas as pd
import python_calamine  # noqa: F401
from timing import report

content = Path(sys.argv[1]).read_bytes()

report(lambda: f"{len(pd.read_excel(io.BytesIO(content), engine='calamine'))} rows")
