"""Native ConTree: python native_contree.py MATRIX ROWS DEPTH"""

import sys

from pycontree import ConTree
from timing import load_matrix, report

path, rows, depth = sys.argv[1:]
features, labels = load_matrix(path, int(rows))
tree = ConTree()


def fit() -> str:
    global tree
    tree = ConTree(max_depth=int(depth)).fit(features, labels)
    return ""


report(fit, repeats=15, outcome_after=lambda: f"objective {(tree.predict(features) != labels).mean():.6f}")
