"""Records what scikit-learn and SciPy answer on generated cases, for src/evaluate's tests.

python scripts/oracles/metrics.py
"""

import json
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import scipy
import sklearn
from numpy.typing import NDArray
from scipy import stats
from sklearn import metrics

OUT = Path(__file__).parents[2] / "src/evaluate/fixtures/metrics.json"
Case = dict[str, Any]
rng = np.random.default_rng(0)


def random_weights(rows: int) -> NDArray[np.float64]:
    """From 0.2 to 5,000, evenly in their logarithm."""
    return np.exp(rng.uniform(np.log(0.2), np.log(5000), rows)).round(2)


def classification(
    name: str, rows: int, shares: list[float], leaves: int, weighted: bool = False
) -> Case:
    """Rows fall in a few leaves, as they do in a tree, so that many scores are tied."""
    classes = len(shares)
    # In 64ths, which are exact and add up to 1.
    probabilities = (
        rng.multinomial(64, rng.dirichlet(np.array(shares) * classes + 0.01, leaves))
        / 64
    )
    leaf = rng.integers(leaves, size=rows)
    odds = (probabilities[leaf] + 0.05) * (np.array(shares) > 0)
    actual = np.array([rng.choice(classes, p=row / row.sum()) for row in odds])
    predicted = probabilities.argmax(axis=1)[leaf]
    w = random_weights(rows) if weighted else np.ones(rows)
    areas = [
        metrics.roc_auc_score(actual == c, probabilities[leaf, c], sample_weight=w)
        for c in np.unique(actual)
    ]
    # The figures for one class are for the first, against the rest.
    is_first, flagged = actual == 0, predicted == 0
    cost = metrics.zero_one_loss(
        actual, predicted, normalize=False, sample_weight=w * (1 + 4 * is_first)
    )
    false_alarm_rate, recall, _ = metrics.roc_curve(
        is_first, probabilities[leaf, 0], sample_weight=w, drop_intermediate=False
    )
    return {
        "name": name,
        "actual": actual.tolist(),
        "weights": w.tolist() if weighted else None,
        "leaf": leaf.tolist(),
        "probabilities": probabilities.tolist(),
        "accuracy": metrics.accuracy_score(actual, predicted, sample_weight=w),
        "balancedAccuracy": metrics.balanced_accuracy_score(
            actual, predicted, sample_weight=w
        ),
        "f1": metrics.f1_score(actual, predicted, average="macro", sample_weight=w),
        # What multi_class="ovr" computes, which itself refuses a class that has no rows.
        "auc": np.mean(areas),
        "recall": metrics.recall_score(is_first, flagged, sample_weight=w),
        "precision": metrics.precision_score(
            is_first, flagged, zero_division=0, sample_weight=w
        ),
        "specificity": metrics.recall_score(
            ~is_first, ~flagged, zero_division=0, sample_weight=w
        ),
        "cost": cost / w.sum(),
        "roc": [false_alarm_rate.tolist(), recall.tolist()]
        if 0 < is_first.sum() < rows
        else [[], []],
        "confusion": metrics.confusion_matrix(
            actual, predicted, labels=range(classes), sample_weight=w
        ).tolist(),
    }


def regression(
    name: str,
    actual: NDArray[np.float64],
    predicted: NDArray[np.float64],
    weighted: bool = False,
) -> Case:
    w = random_weights(len(actual)) if weighted else np.ones(len(actual))
    return {
        "name": name,
        "actual": actual.tolist(),
        "weights": w.tolist() if weighted else None,
        "predicted": predicted.tolist(),
        "rmse": metrics.root_mean_squared_error(actual, predicted, sample_weight=w),
        "mae": metrics.mean_absolute_error(actual, predicted, sample_weight=w),
        "rSquared": metrics.r2_score(actual, predicted, sample_weight=w),
    }


def wilson(right: int, rows: int) -> Case:
    interval = stats.binomtest(right, rows).proportion_ci(method="wilson")
    return {"right": right, "rows": rows, "low": interval.low, "high": interval.high}


def paired(folds: int, lead: float, test_to_train: float) -> Case:
    """The plain one-sample t-test, with its standard error widened as Nadeau and Bengio give."""
    differences = rng.normal(lead, 0.02, folds).round(4)
    error = stats.sem(differences) * np.sqrt(1 + folds * test_to_train)
    low, high = stats.t.interval(0.95, folds - 1, differences.mean(), error)
    p = 2 * stats.t.sf(abs(differences.mean()) / error, folds - 1)
    return {
        "differences": differences.tolist(),
        "testToTrain": test_to_train,
        "p": p,
        "low": low,
        "high": high,
    }


def friedman(tables: int, skills: list[float]) -> Case:
    scores = rng.normal(skills, 0.02, (tables, len(skills))).round(
        2
    )  # Rounding makes ties.
    result = stats.friedmanchisquare(*scores.T)
    ranks = stats.rankdata(-scores, axis=1).mean(axis=0)
    z = (ranks[1:] - ranks[0]) / np.sqrt(len(skills) * (len(skills) + 1) / (6 * tables))
    return {
        "scores": scores.tolist(),
        "meanRanks": ranks.tolist(),
        "statistic": result.statistic,
        "p": result.pvalue,
        "unadjusted": (2 * stats.norm.sf(abs(z))).tolist(),
    }


def main() -> None:
    warnings.filterwarnings("ignore", "y_pred contains classes not in y_true")
    values = rng.normal(50, 10, 40).round(2)
    noise = rng.normal(0, 4, 40).round(2)
    fixture = {
        "versions": {"scikit-learn": sklearn.__version__, "scipy": scipy.__version__},
        "classification": [
            classification("two even classes", 60, [0.5, 0.5], 4),
            classification("a rare class", 120, [0.93, 0.07], 6),
            classification("one leaf", 30, [0.6, 0.4], 1),
            classification("more classes than leaves", 150, [1 / 9] * 9, 4),
            classification("a class with no rows", 50, [0.5, 0, 0.3, 0.2], 7),
            classification("few ties", 40, [0.4, 0.3, 0.3], 40),
            classification("weights", 80, [0.7, 0.3], 6, weighted=True),
            classification(
                "weights and four classes", 120, [0.4, 0.3, 0.2, 0.1], 9, weighted=True
            ),
        ],
        "regression": [
            regression("a fair fit", values, values + noise),
            regression("worse than the mean", values, values[::-1]),
            regression("a large offset", values + 1e9, values + noise + 1e9),
            regression("a constant, hit", np.full(4, 2.5), np.full(4, 2.5)),
            regression("a constant, missed", np.full(4, 2.5), np.full(4, 3.0)),
            regression("weights", values, values + noise, weighted=True),
            regression(
                "weights and a large offset",
                values + 1e9,
                values + noise + 1e9,
                weighted=True,
            ),
        ],
        "wilson": [
            wilson(0, 10),
            wilson(10, 10),
            wilson(1, 3),
            wilson(97, 103),
            wilson(5100, 10000),
        ],
        "paired": [
            paired(25, 0.03, 0.25),
            paired(10, 0, 0.25),
            paired(2, -0.01, 1),
            paired(100, 0.08, 1 / 9),
        ],
        "friedman": [
            friedman(8, [0.8, 0.8, 0.79]),
            friedman(40, [0.85, 0.82, 0.8, 0.8, 0.78]),
        ],
    }
    OUT.write_text(json.dumps(fixture, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
