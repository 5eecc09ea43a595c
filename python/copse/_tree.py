"""One fitted tree, whatever made it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._frames import as_frame, camel_case, doubles, is_frame, label_of, names_of, parquet
from ._process import call, without_none

Dialect = Literal["sqlite", "duckdb", "postgres", "mysql", "spark"]
Format = Literal["rules", "sql", "js", "python", "dot", "mermaid", "json"]


class Exports:
    """What a tree and a fitted estimator both give."""

    def _fitted(self) -> "Tree":
        raise NotImplementedError

    def export(
        self,
        format: Format,
        *,
        dialect: Dialect | None = None,
        details: bool = False,
        keep: Sequence[str] | None = None,
    ) -> str:
        """The tree as words, as code that predicts what it does, or as the source of a diagram."""
        options = without_none({"dialect": dialect, "details": details, "keep": keep})
        return str(call("export", tree=self._fitted()._held, format=format, options=options))

    def to_rules(self) -> str:
        """A rule for each leaf, in plain words."""
        return self.export("rules")

    def to_sql(
        self, dialect: Dialect | None = None, *, details: bool = False, keep: Sequence[str] | None = None
    ) -> str:
        """A query over a table named `data`. `details` adds leaves and probabilities, and `keep` columns."""
        return self.export("sql", dialect=dialect, details=details, keep=keep)

    def to_json(self) -> str:
        """The file that the app, the command line and `Tree.from_json` open."""
        return str(self._fitted()._held["json"])

    def to_svg(self, theme: Literal["light", "dark"] = "light", title: str | None = None) -> str:
        """A picture that stands alone."""
        options = without_none({"theme": theme, "title": title})
        return str(call("draw", tree=self._fitted()._held, options=options))


@dataclass(frozen=True, eq=False, repr=False)
class Tree(Exports):
    """A Copse tree. Get one from an estimator's `tree_`, `compare`, `from_sklearn` or `Tree.from_json`."""

    _held: dict[str, Any]
    # The target's values as the user had them, such as integers. A saved tree has only their text.
    _values: NDArray[Any] | None = None
    # The columns that it was fitted on. They name an array's, and without `_has_names` a frame's too.
    _inputs: Sequence[str] | None = None
    _has_names: bool = True
    _has_target_name: bool = True

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls(call("load", json=text))

    @cached_property
    def _saved(self) -> Any:
        return json.loads(self._held["json"])

    @cached_property
    def classes(self) -> NDArray[Any]:
        """In the order of `predict_proba`'s columns. Empty for regression."""
        texts = self._saved["classes"]
        places = {
            label_of(value): place for place, value in enumerate([] if self._values is None else self._values)
        }
        if self._values is None or not places.keys() >= set(texts):
            return np.array(texts, dtype=object)
        return self._values[[places[text] for text in texts]]

    def predict(self, X: Any) -> NDArray[Any]:
        """A class, number or date for each row. A frame's columns go by name, and an array's by place."""
        values = np.frombuffer(self._predict(X, shares=False))
        if self._saved["task"] == "classification":
            return self.classes[values.astype(np.intp)]
        return values.astype("datetime64[ms]") if self._saved["target"]["type"] == "date" else values

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """For each row, its leaf's share of each of `classes`."""
        found = self._predict(X, shares=True)
        by_leaf = np.frombuffer(found["byLeaf"]).reshape(-1, len(self.classes))
        return by_leaf.take(np.frombuffer(found["leaves"], np.int32), axis=0)

    def edit(self, frame: Any, **edit: Any) -> "Tree":
        """A changed copy, counted on a frame with the target: `edit(frame, at=[0], prune=True)`."""
        edit = {name: camel_case(value) if isinstance(value, dict) else value for name, value in edit.items()}
        if edit.get("label") is not None:
            edit["label"] = label_of(edit["label"])
        rows = {"rows": len(frame), "parquet": parquet(as_frame(frame)), "plain": []}
        held = call("edit", json=self.to_json(), frame=rows, edit=edit)
        return Tree(held, self._values, self._inputs, self._has_names, self._has_target_name)

    def _predict(self, X: Any, shares: bool) -> Any:
        inputs = self._inputs or [
            column["name"] for column in self._saved["columns"] if "formula" not in column
        ]
        frame = as_frame(X, None if is_frame(X) and self._has_names else inputs)
        needs = {need["name"]: need["plain"] for need in self._held["needs"]}
        plain, others = [], names_of(frame)
        # Only the columns that the tree uses need travel, and plain numbers need no reading.
        if needs.keys() <= set(others):
            numbers = {name: _numbers(frame[name]) for name, is_plain in needs.items() if is_plain}
            plain = [doubles(name, values) for name, values in numbers.items() if values is not None]
            others = [name for name in needs if numbers.get(name) is None]
        rows = {"rows": len(frame), "plain": plain} | ({"parquet": parquet(frame, others)} if others else {})
        return call("predict", json=self.to_json(), frame=rows, shares=shares)

    def _fitted(self) -> "Tree":
        return self

    def __repr__(self) -> str:
        leaves = sum("split" not in node for node in self._saved["nodes"])
        return (
            f"<copse.Tree for {self._saved['target']['name']!r}: {self._saved['learner']}, {leaves} leaves>"
        )

    def _repr_html_(self) -> str:
        return str(call("pictures", trees=[{"tree": self._held}]))


def _numbers(column: Any) -> NDArray[Any] | None:
    """None unless it holds doubles or whole numbers. A narrower float is read as a short decimal."""
    kind = str(column.dtype if isinstance(column, pd.Series) else column.type)
    is_plain = kind in ("float64", "double") or kind.removeprefix("u") in ("int8", "int16", "int32", "int64")
    return column.to_numpy() if is_plain else None
