"""Times the Python package beside scikit-learn, transfers included: python bench/python/speed.py"""

import os
import time
from statistics import median

import pandas as pd
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.tree import DecisionTreeClassifier

import copse

ROUNDS = 7


def race(name, ours, theirs):
    """They take turns, so that a busy machine slows both. The first round warms up, and is shown apart."""
    times = {ours: [], theirs: []}
    for _ in range(ROUNDS + 1):
        for work, taken in times.items():
            started = time.perf_counter()
            work()
            taken.append(1000 * (time.perf_counter() - started))
    a, b = (median(taken[1:]) for taken in times.values())
    print(f"| {name} | {a:,.0f} | {b:,.0f} | {a / b:.2f} | {times[ours][0]:,.0f} |")


X, y = make_classification(1_000_000, 20, n_informative=15, random_state=0)
frame = pd.DataFrame(X).add_prefix("x")
train = frame[:100_000], y[:100_000]
ours, theirs = copse.TreeClassifier("cart", max_depth=8), DecisionTreeClassifier(max_depth=8, random_state=0)

clone(ours).fit(frame[:100], y[:100])  # Starts the process.
print(f"Load before: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores\n")
print("| Work | Copse, ms | scikit-learn, ms | Ratio | Copse's first call, ms |")
print("| --- | ---: | ---: | ---: | ---: |")
race("Fit 100,000 x 20, depth 8", lambda: ours.fit(*train), lambda: theirs.fit(*train))
race("Predict 1,000,000 rows", lambda: ours.predict(frame), lambda: theirs.predict(frame))
race("Their probabilities", lambda: ours.predict_proba(frame), lambda: theirs.predict_proba(frame))
bare = [clone(each).fit(X[:100_000], y[:100_000]) for each in (ours, theirs)]
race("Predict from a NumPy array", lambda: bare[0].predict(X), lambda: bare[1].predict(X))
used = len({feature for feature in theirs.tree_.feature if feature >= 0})
agreed = (ours.predict(frame) == theirs.predict(frame)).mean()
print(f"\nscikit-learn's tree uses {used} columns, and the two agree on {agreed:.2%} of the rows.")
