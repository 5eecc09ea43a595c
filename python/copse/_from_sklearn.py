"""Hands a scikit-learn tree's arrays to src/python/sklearn.ts."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils import check_array, check_consistent_length, column_or_1d
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.validation import check_is_fitted

from ._estimators import checked_weights
from ._frames import as_frame, doubles, is_frame, label_of, labels, names_of, numbered, unused_name
from ._process import InputError, call, without_none
from ._tree import Tree


def from_sklearn(
    tree: Any,
    X: Any = None,
    y: Any = None,
    sample_weight: Any = None,
    *,
    feature_names: Sequence[str] | None = None,
    target: str | None = None,
) -> Tree:
    """A Copse tree that predicts exactly what a fitted scikit-learn tree does.

    With the `X`, `y` and `sample_weight` that it was fitted on, its splits are drawn with their charts.
    """
    if not isinstance(tree, DecisionTreeClassifier | DecisionTreeRegressor):
        raise TypeError(
            f"from_sklearn takes a DecisionTreeClassifier or Regressor, not {type(tree).__name__}."
        )
    check_is_fitted(tree)
    if tree.n_outputs_ != 1:
        raise InputError(f"A Copse tree predicts one column, and this one predicts {tree.n_outputs_}.")
    if np.any(getattr(tree, "is_categorical_", False)):
        raise InputError("This tree has categorical splits, which from_sklearn cannot read.")
    if (X is None) != (y is None) or (X is None and sample_weight is not None):
        raise InputError("For charts, give both X and y.")

    fitted_names = getattr(tree, "feature_names_in_", None)
    known = fitted_names if feature_names is None else feature_names
    if known is None and is_frame(X):
        known = names_of(as_frame(X))
    names = numbered(tree.n_features_in_) if known is None else [str(name) for name in known]
    if len(names) != tree.n_features_in_:
        raise InputError(f"The tree has {tree.n_features_in_} features, and {len(names)} names were given.")
    target = target or getattr(y, "name", None)
    classes = getattr(tree, "classes_", None)
    is_weighted = (tree.tree_.weighted_n_node_samples != tree.tree_.n_node_samples).any()
    fitted: dict[str, Any] = {
        "target": unused_name(str(target or "target"), names),
        "columns": names,
        "classes": [] if classes is None else [label_of(value) for value in classes],
        "nodes": _nodes(tree),
    } | ({"weight": unused_name("sample_weight", names)} if is_weighted else {})

    rows = None
    if X is not None:
        X = X[list(fitted_names)] if is_frame(X) and fitted_names is not None else X
        rows = _rows(tree, fitted, X, column_or_1d(y), sample_weight)
    held = call("fromSklearn", fitted=fitted, frame=rows)
    return Tree(held, classes, names, known is not None, bool(target))


def _nodes(tree: Any) -> list[dict[str, Any]]:
    arrays = tree.tree_
    # Only for squared error is the impurity a variance.
    has_variance = tree.criterion in ("squared_error", "friedman_mse")
    fields = {
        "left": arrays.children_left,
        "right": arrays.children_right,
        "column": arrays.feature,
        "threshold": np.where(np.isinf(arrays.threshold), None, arrays.threshold.astype(object)),
        "missingGoesLeft": arrays.missing_go_to_left != 0,
        "rows": arrays.n_node_samples,
        "weight": arrays.weighted_n_node_samples,
        "value": arrays.value[:, 0],
        "deviation": np.sqrt(np.maximum(arrays.impurity, 0)) if has_variance else None,
    }
    lists = {name: values.tolist() for name, values in without_none(fields).items()}
    return [dict(zip(lists, node, strict=True)) for node in zip(*lists.values(), strict=True)]


def _rows(tree: Any, fitted: dict[str, Any], X: Any, y: Any, sample_weight: Any) -> dict[str, Any]:
    check_consistent_length(X, y, sample_weight)
    X = check_array(X, dtype=np.float64, ensure_all_finite="allow-nan")
    if X.shape[1] != tree.n_features_in_:
        raise InputError(f"The tree has {tree.n_features_in_} features, but X has {X.shape[1]}.")
    plain = [doubles(name, values) for name, values in zip(fitted["columns"], X.T, strict=True)]
    name = fitted["target"]
    plain.append(labels(name, *np.unique(y, return_inverse=True)) if fitted["classes"] else doubles(name, y))
    if "weight" in fitted:
        weights = compute_sample_weight(getattr(tree, "class_weight", None), y)
        weights *= 1 if sample_weight is None else checked_weights(sample_weight)
        plain.append(doubles(fitted["weight"], weights))
    return {"rows": len(X), "plain": plain}
