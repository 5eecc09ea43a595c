"""Prepares a table in pandas, for prepared.test.ts, and prints the files as JSON."""

import json
import sys

import numpy as np
import pandas as pd

path, job = sys.argv[1], json.load(sys.stdin)
frame = pd.read_csv(path, keep_default_na=False, na_values=[""])
derived = frame.assign(**{name: frame.eval(text, engine="python") for name, text in job["derive"].items()})
counts = frame.groupby([*job["by"], "target"], dropna=False).size().reset_index(name="people")
files = {
    "where": frame.query(job["where"], engine="python"),
    "derive": derived.replace([np.inf, -np.inf], np.nan),
    "counts": counts,
    "expanded": counts.loc[counts.index.repeat(counts["people"])].drop(columns="people"),
}
print(json.dumps({name: table.to_csv(index=False) for name, table in files.items()}))
