"""Fits scikit-learn's trees for regenerate.ts: a JSON list of jobs in, a JSON list of answers out."""

import json
import sys
from typing import Any

import numpy as np
import sklearn
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

LEAF = -1


def answer(job: dict[str, Any]) -> dict[str, Any]:
    features = np.array(job["columns"], dtype=np.float64).T  # JSON's null becomes NaN.
    target = np.array(job["target"])
    kind = DecisionTreeRegressor if job["regression"] else DecisionTreeClassifier
    estimator = kind(random_state=0, **job["settings"])
    tree = estimator.fit(features, target).tree_
    nodes = [
        0
        if child == LEAF
        else [int(column), None if np.isinf(threshold) else threshold, 1 - int(missing_left)]
        for child, column, threshold, missing_left in zip(
            tree.children_left, tree.feature, tree.threshold, tree.missing_go_to_left, strict=True
        )
    ]

    alphas = estimator.cost_complexity_pruning_path(features, target).ccp_alphas[1:]
    late = np.unique(alphas.round(9))[-5:]
    alpha = float(late[:2].mean())
    small = kind(random_state=0, ccp_alpha=alpha, **job["settings"]).fit(features, target).tree_
    is_leaf = small.children_left == LEAF
    impurity = (small.impurity * small.weighted_n_node_samples)[is_leaf].sum()
    return {
        "nodes": nodes,
        "alphas": [float(f"{value:.9g}") for value in alphas if value > 1e-12],
        "pruned": {"alpha": alpha, "leaves": int(is_leaf.sum()), "impurity": impurity},
    }


json.dump(
    {"version": sklearn.__version__, "answers": [answer(job) for job in json.load(sys.stdin)]}, sys.stdout
)
