"""scikit-learn's random forest, for forest.ts: reads a task a line, and prints each one's predictions and time."""

import json
import sys
import time

import numpy as np
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor


def answer(task: dict) -> dict:
    train, test = (np.array(task[side], dtype=np.float64).T for side in ("train", "test"))
    forest = RandomForestClassifier if task["task"] == "classification" else RandomForestRegressor
    started = time.process_time()
    predicted = forest(random_state=0).fit(train, task["target"]).predict(test)
    return {"predicted": predicted.tolist(), "seconds": time.process_time() - started}


print(json.dumps([answer(json.loads(line)) for line in sys.stdin]))
