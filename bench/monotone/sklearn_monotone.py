"""scikit-learn's CART with directions, for run.ts: reads a task a line, and prints all their risks."""

import json
import sys

import numpy as np
from sklearn.tree import DecisionTreeClassifier


def risks(task: dict) -> list[float]:
    train, test = (np.array(task[side], dtype=np.float64).T for side in ("train", "test"))
    tree = DecisionTreeClassifier(monotonic_cst=task["signs"], max_depth=task["depth"], random_state=0)
    return tree.fit(train, task["labels"]).predict_proba(test)[:, 1].tolist()


print(json.dumps([risks(json.loads(line)) for line in sys.stdin]))
