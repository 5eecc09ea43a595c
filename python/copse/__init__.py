"""Copse's decision trees in Python. The app's own code does the work, in a process of its own."""

from ._compare import Comparison, Verdict, compare
from ._estimators import TreeClassifier, TreeRegressor
from ._from_sklearn import from_sklearn
from ._process import CopseWarning, InputError
from ._tree import Tree

__all__ = [
    "Comparison",
    "CopseWarning",
    "InputError",
    "Tree",
    "TreeClassifier",
    "TreeRegressor",
    "Verdict",
    "compare",
    "from_sklearn",
]
