"""LicketySPLIT, for licketysplit.ts: reads a task a line, and prints all their predictions."""

import json
import sys

import numpy as np
from licketysplit import LicketySPLITClassifier, ThresholdGuessBinarizer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline

# The best of eight values from 0 to 0.02, at depth 3 on the tables of data/train with 1,000 rows or more.
# It scored 0.4 points above the default of 0.01.
LAMBDA_LEAF = 0.003


def predictions(task: dict) -> list[list[int]]:
    train, test = (np.array(task[side], dtype=np.float64).T for side in ("train", "test"))
    # Its labels must count up from 0, and a sample may lack a class.
    classes, labels = np.unique(task["labels"], return_inverse=True)
    # The binarizer is set as in the package's README. It refuses missing values, so they are filled and marked.
    encoder = make_pipeline(
        SimpleImputer(strategy="median", add_indicator=True),
        ThresholdGuessBinarizer(column_elimination=False),
    )
    train, test = encoder.fit_transform(train, labels), encoder.transform(test)
    # `depth_budget` counts the tests on a path, as Copse's depth does.
    trees = (LicketySPLITClassifier(depth_budget=d, lambda_leaf=LAMBDA_LEAF) for d in task["depths"])
    return [classes[tree.fit(train, labels).predict(test)].tolist() for tree in trees]


print(json.dumps([predictions(json.loads(line)) for line in sys.stdin]))
