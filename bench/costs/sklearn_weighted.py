"""scikit-learn's weighted CART, for run.ts: reads a task a line, and prints all their predictions."""

import json
import sys

import numpy as np
from sklearn.tree import DecisionTreeClassifier


def predictions(task: dict) -> list[list[int]]:
    train, test = (np.array(task[side], dtype=np.float64).T for side in ("train", "test"))
    weights, depths = dict(enumerate(task["costs"])), task["depths"]
    trees = (DecisionTreeClassifier(class_weight=weights, max_depth=d, random_state=0) for d in depths)
    return [tree.fit(train, task["labels"]).predict(test).tolist() for tree in trees]


print(json.dumps([predictions(json.loads(line)) for line in sys.stdin]))
