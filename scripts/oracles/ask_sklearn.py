"""Fits scikit-learn's trees for regenerate.ts: a JSON list of jobs in, a JSON list of answers out."""

import json
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
import sklearn
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

LEAF = -1


def preorder(tree: Any, node: int) -> Iterator[Any]:
    """A tree grown best first numbers its nodes in the order of their making."""
    if tree.children_left[node] == LEAF:
        yield 0
        return
    threshold = None if np.isinf(tree.threshold[node]) else tree.threshold[node]
    yield [int(tree.feature[node]), threshold, 1 - int(tree.missing_go_to_left[node])]
    yield from preorder(tree, tree.children_left[node])
    yield from preorder(tree, tree.children_right[node])


def answer(job: dict[str, Any]) -> dict[str, Any]:
    features = np.array(job["columns"], dtype=np.float64).T  # JSON's null becomes NaN.
    target = np.array(job["target"])
    weights = job.get("weights")
    kind = DecisionTreeRegressor if job["regression"] else DecisionTreeClassifier
    settings = job["settings"]
    if "costs" in job:
        settings["class_weight"] = dict(enumerate(job["costs"]))
    estimator = kind(random_state=0, **settings)
    tree = estimator.fit(features, target, weights).tree_

    alphas = estimator.cost_complexity_pruning_path(features, target, weights).ccp_alphas[1:]
    late = np.unique(alphas.round(9))[-5:]
    alpha = float(late[:2].mean())
    small = kind(random_state=0, ccp_alpha=alpha, **settings).fit(features, target, weights).tree_
    is_leaf = small.children_left == LEAF
    impurity = (small.impurity * small.weighted_n_node_samples)[is_leaf].sum()
    return {
        "nodes": list(preorder(tree, 0)),
        "alphas": [float(f"{value:.9g}") for value in alphas if value > 1e-12],
        "pruned": {"alpha": alpha, "leaves": int(is_leaf.sum()), "impurity": impurity},
    }


json.dump(
    {"version": sklearn.__version__, "answers": [answer(job) for job in json.load(sys.stdin)]}, sys.stdout
)
