import json
import re
import sqlite3

import numpy as np
import pandas as pd
import pytest
from conftest import sample
from sklearn import datasets
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import copse


def bundled(name):
    return getattr(datasets, f"load_{name}")(return_X_y=True, as_frame=True)


def public(name, target, *categories):
    frame = sample(name).dropna(subset=target)
    numbers = frame.drop(columns=target).select_dtypes("number")
    return pd.concat(
        [numbers, *(pd.get_dummies(frame[each], prefix=each) for each in categories)], axis=1
    ), frame[target]


TABLES = {
    "iris": (DecisionTreeClassifier, lambda: bundled("iris")),
    "wine": (DecisionTreeClassifier, lambda: bundled("wine")),
    "cancer": (DecisionTreeClassifier, lambda: bundled("breast_cancer")),
    "digits": (DecisionTreeClassifier, lambda: bundled("digits")),
    "diabetes": (DecisionTreeRegressor, lambda: bundled("diabetes")),
    "penguins": (DecisionTreeClassifier, lambda: public("penguins.json", "Species", "Island", "Sex")),
    "cars": (DecisionTreeRegressor, lambda: public("cars.json", "Miles_per_Gallon", "Origin")),
    "movies": (DecisionTreeRegressor, lambda: public("movies.json", "IMDB Rating", "MPAA Rating")),
    "weather": (DecisionTreeClassifier, lambda: public("seattle-weather.csv", "weather")),
    "birds": (DecisionTreeClassifier, lambda: public("birdstrikes.csv", "Wildlife Size", "Phase of flight")),
}


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("holes", [0, 0.15])
def test_agrees_on_every_row_of_a_real_table(name, holes):
    kind, load = TABLES[name]
    X, y = load()
    random = np.random.default_rng(0)
    with_holes = X.astype(float).mask(random.random(X.shape) < 0.15)
    # Grown in full on every second row, so that the others fall on and near its thresholds.
    fitted = kind(random_state=0).fit((with_holes if holes else X)[::2], y[::2])
    tree = copse.from_sklearn(fitted)
    for rows in (X, with_holes, with_holes.astype(np.float32)):
        assert (tree.predict(rows) == fitted.predict(rows)).all()
        if kind is DecisionTreeClassifier:
            np.testing.assert_allclose(tree.predict_proba(rows), fitted.predict_proba(rows), atol=1e-12)


@pytest.mark.parametrize("scale", [1e-30, 1e-3, 1, 1e9])
def test_agrees_on_the_doubles_beside_each_threshold_even_in_sql(scale):
    X = np.random.default_rng(1).normal(size=(60, 1)) * scale
    fitted = DecisionTreeRegressor().fit(X, np.arange(60))
    tree = copse.from_sklearn(fitted)
    ours = [node["split"]["threshold"] for node in json.loads(tree.to_json())["nodes"] if "split" in node]
    cuts = np.array([*ours, *fitted.tree_.threshold])
    near = np.concatenate([cuts, np.nextafter(cuts, np.inf), np.nextafter(cuts, -np.inf)]).reshape(-1, 1)
    assert (tree.predict(near) == fitted.predict(near)).all()
    database = sqlite3.connect(":memory:")
    pd.DataFrame(near, columns=["x0"]).to_sql("data", database)
    assert [row[0] for row in database.execute(tree.to_sql())] == fitted.predict(near).tolist()


def test_keeps_weights_and_a_best_first_order():
    X, y = bundled("wine")
    weights = np.linspace(0, 3, len(y))
    fitted = DecisionTreeClassifier(max_leaf_nodes=6, class_weight={0: 5}).fit(X, y, sample_weight=weights)
    tree = copse.from_sklearn(fitted, X, y, weights)
    np.testing.assert_allclose(tree.predict_proba(X), fitted.predict_proba(X))
    assert tree.to_svg().count("<path") > copse.from_sklearn(fitted).to_svg().count("<path")


def test_prints_short_thresholds_that_route_alike():
    X, y = bundled("iris")
    fitted = DecisionTreeClassifier(max_depth=2).fit(X[["petal length (cm)"]], y)
    cuts = lambda tree: set(re.findall(r"≤ ([\d.]+)", tree.to_rules()))  # noqa: E731
    # In 32 bits, 2.45 lies above the first threshold, so it must not be printed.
    assert cuts(copse.from_sklearn(fitted)) == {"2.4499998", "4.75"}
    assert cuts(copse.from_sklearn(fitted, X, y)) == {"2.4", "4.75"}


def test_gets_charts_from_its_own_rows_only():
    X, y = bundled("iris")
    fitted = DecisionTreeClassifier(max_depth=2).fit(X, y)
    bare, charted = copse.from_sklearn(fitted), copse.from_sklearn(fitted, X, y)
    assert charted.to_svg().count("<path") > bare.to_svg().count("<path")
    with pytest.warns(copse.CopseWarning, match="no charts"):
        other = copse.from_sklearn(fitted, X[::2], y[::2])
    assert (other.predict_proba(X) == bare.predict_proba(X)).all()


def test_a_tree_of_medians_gets_its_deviations_from_the_rows():
    X, y = bundled("diabetes")
    fitted = DecisionTreeRegressor(criterion="absolute_error", max_depth=2).fit(X, y)
    with pytest.warns(copse.CopseWarning, match="no deviations"):
        copse.from_sklearn(fitted)
    root = json.loads(copse.from_sklearn(fitted, X, y).to_json())["nodes"][0]
    assert (root["prediction"], root["deviation"]) == (y.median(), pytest.approx(y.std(ddof=0)))


def test_joins_a_comparison_only_on_a_named_test_set():
    X, y = bundled("breast_cancer")
    frame = X.assign(benign=y)
    fitted = DecisionTreeClassifier(max_depth=4, random_state=0).fit(X[::2], y[::2])
    settings = {"trees": {"mine": fitted}, "learners": ["cart"], "reference": False}
    result = copse.compare(frame[::2], "benign", test=frame[1::2], **settings)
    assert result.standings.set_index("learner").loc["mine", "test_score"] == fitted.score(X[1::2], y[1::2])
    assert list(result.trees) == ["cart", "mine"]
    with pytest.raises(ValueError, match="name a test set"):
        copse.compare(frame, "benign", **settings)


def test_refuses_what_is_not_one_fitted_tree():
    X, y = bundled("iris")
    with pytest.raises(TypeError, match="RandomForestClassifier"):
        copse.from_sklearn(RandomForestClassifier(2).fit(X, y))
    with pytest.raises(ValueError, match="not fitted"):
        copse.from_sklearn(DecisionTreeClassifier())
    with pytest.raises(ValueError, match="predicts 4"):
        copse.from_sklearn(DecisionTreeRegressor().fit(X, X))
