"""scikit-learn's entropy tree with a least leaf, for ranking.ts: reads a task a line, and prints all their risks."""

import json
import sys

import numpy as np
from sklearn.tree import DecisionTreeClassifier


def risks(task: dict) -> list[list[float]]:
    train, test = (np.array(task[side], dtype=np.float64).T for side in ("train", "test"))
    rare = np.array(task["labels"]) == np.bincount(task["labels"]).argmin()
    least = int(np.clip((len(train) + len(test)) // 70, 5, 28))
    trees = (
        DecisionTreeClassifier(criterion="entropy", min_samples_leaf=least, max_depth=depth, random_state=0)
        for depth in task["depths"]
    )
    return [tree.fit(train, rare).predict_proba(test)[:, 1].tolist() for tree in trees]


print(json.dumps([risks(json.loads(line)) for line in sys.stdin]))
