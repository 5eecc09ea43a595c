"""scikit-learn estimators. Their parameters are in _settings.py, which is written from the library's."""

from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import check_array, check_consistent_length, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ._frames import (
    as_frame,
    camel_case,
    doubles,
    is_frame,
    labels,
    library_options,
    names_of,
    numbered,
    parquet,
    unused_name,
)
from ._process import InputError, call
from ._settings import ClassifierSettings, RegressorSettings
from ._tree import Exports, Tree


class _TreeEstimator(Exports, BaseEstimator):
    tree_: Tree

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Fits on every row. X is a pandas or Polars frame as it is, or an array."""
        if hasattr(self, "tree_"):
            del self.tree_  # If this fit fails, the earlier tree must not answer for it.
        if y is None:
            raise InputError(f"{type(self).__name__} requires y to be passed, but the target y is None.")
        X = self._checked(X, reset=True)
        has_names = hasattr(self, "feature_names_in_")
        frame = as_frame(X, None if has_names else numbered(X.shape[1]))
        names = names_of(frame)
        given_name = getattr(y, "name", None)
        has_target_name = isinstance(given_name, str) and given_name != ""
        target = unused_name(str(given_name) if has_target_name else "target", names)
        y = column_or_1d(y, warn=True)
        check_consistent_length(X, y, sample_weight)
        if pd.isna(y).any():
            raise InputError("Input y contains NaN or other missing values. Leave those rows out.")

        settings = self.get_params()
        read = camel_case(settings.pop("read"))
        plain = [self._target(target, y, settings)]
        if sample_weight is not None:
            if settings["weight"] is not None:
                raise InputError("Give weight or sample_weight, not both.")
            settings["weight"] = weight = unused_name("sample_weight", [*names, target])
            plain.append(doubles(weight, checked_weights(sample_weight)))
        rows = {"rows": len(frame), "parquet": parquet(frame), "plain": plain}
        held = call("fit", frame=rows, read=read, options=library_options(settings) | {"target": target})
        self.tree_ = Tree(held, getattr(self, "classes_", None), names, has_names, has_target_name)
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        return self._fitted().predict(self._checked(X, reset=False))

    def _target(self, name: str, y: NDArray[Any], settings: dict[str, Any]) -> dict[str, Any]:
        """The target's column. It also adds the task to the settings."""
        raise NotImplementedError

    def _checked(self, X: Any, reset: bool) -> Any:
        if not is_frame(X):
            # A list may mix numbers and text, which NumPy would turn all into text.
            X = pd.DataFrame(X).to_numpy() if isinstance(X, list) and np.ndim(X) == 2 else X
            X = check_array(X, dtype=None, ensure_all_finite=False, ensure_min_samples=1 + reset)
        return validate_data(self, X, reset=reset, skip_check_array=True)

    def _fitted(self) -> Tree:
        check_is_fitted(self)
        return self.tree_

    def __sklearn_is_fitted__(self) -> bool:
        # scikit-learn would take the parameter lambda_ for a sign of fitting.
        return hasattr(self, "tree_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    @property
    def _repr_html_(self) -> Any:
        return self.tree_._repr_html_ if hasattr(self, "tree_") else super()._repr_html_

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if not hasattr(self, "tree_"):
            return super()._repr_mimebundle_(**options)
        return {"text/plain": repr(self), "text/html": self.tree_._repr_html_()}


def checked_weights(sample_weight: Any) -> NDArray[np.float64]:
    weights = np.asarray(sample_weight, dtype=np.float64)
    if weights.ndim != 1 or not np.isfinite(weights).all() or not weights.any():
        raise InputError("sample_weight must have one finite weight for each row, and not all may be zero.")
    return weights


class TreeClassifier(ClassifierSettings, ClassifierMixin, _TreeEstimator):
    """A classification tree from any of Copse's learners: MetaTree of depth 2, unless told otherwise.

    A setting that is None takes the library's default, except that `max_depth=None` is any depth.
    `costs`, `min_recall` and `flag_share` each take the place of `goal="accuracy"`.
    """

    classes_: NDArray[Any]

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """For each row, its leaf's share of each of `classes_`."""
        tree = self._fitted()
        found = tree.predict_proba(self._checked(X, reset=False))
        if np.array_equal(tree.classes, self.classes_):
            return found
        # The tree lacks a class whose rows all weighed nothing, or were filtered out.
        shares = np.zeros((len(found), len(self.classes_)))
        shares[:, np.searchsorted(self.classes_, tree.classes)] = found
        return shares

    def _target(self, name: str, y: NDArray[Any], settings: dict[str, Any]) -> dict[str, Any]:
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        settings["task"] = "classification"
        if self.goal == "accuracy" and any(
            aim is not None for aim in (self.costs, self.min_recall, self.flag_share)
        ):
            settings["goal"] = None
        return labels(name, self.classes_, codes)


class TreeRegressor(RegressorSettings, RegressorMixin, _TreeEstimator):
    """A regression tree from any of Copse's learners that can: MetaTree of depth 2, unless told otherwise.

    A setting that is None takes the library's default, except that `max_depth=None` is any depth.
    """

    def _target(self, name: str, y: NDArray[Any], settings: dict[str, Any]) -> dict[str, Any]:
        settings["task"] = "regression"
        if y.dtype.kind in "mM":
            raise InputError("y holds dates or durations. Turn it into numbers, or use copse.compare.")
        return doubles(name, check_array(y, ensure_2d=False, dtype=np.float64, input_name="y"))
