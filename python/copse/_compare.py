"""Compares the learners on one frame."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
import pandas as pd

from ._frames import as_frame, camel_case, library_options, names_of, parquet
from ._from_sklearn import from_sklearn
from ._process import call, warn, without_none
from ._settings import CompareSettings
from ._tree import Exports, Tree


@dataclass(frozen=True)
class Verdict:
    """Which learner's tree to use, and whether its lead is real. `pick` is None if there is none."""

    kind: str
    pick: str | None
    alternative: str | None
    text: str
    evidence: str
    cautions: list[str]
    leaks: list[str]

    def __str__(self) -> str:
        return self.text


class Comparison:
    """What `compare` gives. In a notebook, it shows the live trees."""

    standings: pd.DataFrame
    """A row for each learner, best first. Trees of your own follow, with a test score only."""
    verdict: Verdict
    trees: dict[str, Tree]
    """By learner, or by name. A tree that is edited in a notebook joins them, as "CART (edited)"."""
    target: str
    metric: str
    baseline: dict[str, Any]
    """The scores of always giving one answer."""
    reference: dict[str, Any] | None
    """The scores of a forest."""
    failures: dict[str, str]

    def __init__(
        self, result: Any, values: Any, own: dict[str, Tree], rows: dict[str, memoryview], save_rows: bool
    ) -> None:
        lines = result["standings"] + [
            line | {"learner": line["name"], "title": line["name"]} for line in result["own"]
        ]
        columns = ["learner", "mean", "low", "high", "test_score"]
        figures = pd.DataFrame([_figures(line) for line in lines])
        self.standings = figures.reindex(columns=list(dict.fromkeys([*columns, *figures.columns])))
        self.verdict = Verdict(**result["verdict"])
        self.trees = {line["learner"]: Tree(line["tree"], values) for line in result["standings"]} | own
        self.target, self.metric = result["target"], result["metric"]
        self.baseline = _figures(result["baseline"])
        self.reference = _figures(result["reference"]) if "reference" in result else None
        self.failures = {failure["learner"]: failure["error"] for failure in result["failures"]}
        self._captions = {
            line["learner"]: {"title": line["title"], "note": line.get("note")} for line in lines
        }
        self._verdict_html: str = result["verdictHtml"]
        printed = [{"name": line["name"], "tree": line["tree"]} for line in result["own"]]
        self._element = {"attributes": result["attributes"], "trees": printed}
        self._rows = {name: bytes(file) for name, file in rows.items()}
        self._values, self._save_rows = values, save_rows

    def _pictures(self) -> str:
        printed = {each["name"]: {"printed": {"tree": each["tree"]}} for each in self._element["trees"]}
        trees = [
            {"tree": printed.get(name, {}) | tree._held}
            | without_none(self._captions.get(name, {"title": name}))
            for name, tree in self.trees.items()
        ]
        return str(call("pictures", trees=trees))

    def __repr__(self) -> str:
        return f"{self.verdict.text}\n{self.standings.to_string(index=False)}"

    def _repr_html_(self) -> str:
        return self._verdict_html + self._pictures()

    def _ipython_display_(self) -> None:
        from ._widget import display_in_jupyter

        display_in_jupyter(self)

    def _display_(self) -> Any:
        from ._widget import for_marimo

        return for_marimo(self)


def compare(
    frame: Any,
    target: str | None = None,
    *,
    test: Any = None,
    trees: Mapping[str, Any] | None = None,
    read: Mapping[str, Any] | None = None,
    save_rows: bool = False,
    **settings: Unpack[CompareSettings],
) -> Comparison:
    """Cross-validates the learners on a pandas or Polars frame, as the app and the command line do.

    `test` is a second frame to score on. `trees` names Copse or scikit-learn trees to score on it too.
    With `save_rows`, a notebook's saved widgets hold the rows, and so stay live without a kernel.
    """
    for name in settings.keys() - CompareSettings.__annotations__.keys():
        raise TypeError(f"compare() got an unexpected keyword argument {name!r}")
    table = as_frame(frame)
    rows = {"src": parquet(table)} | ({} if test is None else {"test": parquet(as_frame(test))})
    own = {
        name: tree._fitted() if isinstance(tree, Exports) else from_sklearn(tree)
        for name, tree in (trees or {}).items()
    }
    result = call(
        "compare",
        frame={"rows": len(table), "parquet": rows["src"], "plain": []},
        read=camel_case(read) or None,
        test=rows.get("test"),
        options=library_options({**settings, "target": target}),
        own=[
            {"name": name, "json": tree.to_json(), "lacksTarget": not tree._has_target_name}
            for name, tree in own.items()
        ],
    )
    for failure in result["failures"]:
        warn(f"{failure['learner']} failed: {failure['error']}")
    values = None
    if result["task"] == "classification" and result["target"] in names_of(table):
        column = table[result["target"]]
        values = np.array(
            (column.dropna() if isinstance(column, pd.Series) else column.drop_null()).unique().tolist()
        )
    return Comparison(result, values, own, rows, save_rows)


def _figures(line: dict[str, Any]) -> dict[str, Any]:
    """One standing as a flat row, in Python's spelling."""
    rates = {
        name: rate and rate["value"] for name, rate in line.get("rates", {}).items() if name != "positive"
    }
    flat = line | (line.get("interval") or {}) | {f"test_{name}": rate for name, rate in rates.items()}
    return {
        re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", name): np.nan if value is None else value
        for name, value in flat.items()
        if name not in ("interval", "rates", "tree", "name", "title", "note")
    }
