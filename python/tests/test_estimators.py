import inspect
import json
import pickle
import sqlite3
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pytest
from conftest import sample
from sklearn.base import clone
from sklearn.datasets import load_diabetes, load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import copse
from copse import Tree, TreeClassifier, TreeRegressor


def expected_failures(estimator):
    if estimator.learner == "cart":
        return {}
    reason = "MetaTree asks how many rows speak for a split, and a row of weight 3 is still one row."
    return {"check_sample_weight_equivalence_on_dense_data": reason}


@parametrize_with_checks(
    [TreeClassifier(), TreeRegressor(), TreeClassifier("cart"), TreeRegressor("cart")],
    expected_failed_checks=expected_failures,
    xfail_strict=True,
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def nodes_of(fitted):
    return json.loads(fitted.to_json())["nodes"]


def learners_of(kind):
    literal, _ = inspect.signature(kind).parameters["learner"].annotation.__args__
    return [kind(learner) for learner in literal.__args__]


@pytest.mark.parametrize("estimator", learners_of(TreeClassifier) + learners_of(TreeRegressor), ids=repr)
def test_every_learner_fits_a_frame_as_it_is(estimator, penguins):
    rows = penguins.dropna(subset="Body Mass (g)")
    target = "Species" if isinstance(estimator, TreeClassifier) else "Body Mass (g)"
    X, y = rows.drop(columns=target), rows[target]
    assert estimator.fit(X, y).score(X, y) > 0.75
    assert json.loads(estimator.to_json())["learner"] == estimator.learner


@pytest.mark.parametrize("kind", [TreeClassifier, TreeRegressor])
def test_the_library_knows_and_checks_every_parameter(kind):
    X, y = load_iris(return_X_y=True)
    owners = ["cart", "tao-oblique", "id3", "c45", "c50", "gosdt", "oc1", "co2", "oct"]

    def refusal(learner, name):
        with pytest.raises(copse.InputError) as caught:
            kind(learner).set_params(**{name: [[]]}).fit(X, y)
        return str(caught.value)

    for name in kind().get_params().keys() - {"learner", "read"}:
        messages = []
        for learner in owners:
            try:
                messages.append(refusal(learner, name))
                break
            except pytest.fail.Exception:
                continue  # That learner lacks the option.
        assert messages and "There is no option" not in messages[0], name


def test_works_in_a_pipeline_and_a_search_over_processes():
    X, y = load_iris(return_X_y=True)
    grid = {"treeclassifier__max_depth": [1, 3], "treeclassifier__learner": ["cart", "metatree"]}
    pipeline = make_pipeline(StandardScaler(), TreeClassifier())
    serial, parallel = (
        GridSearchCV(pipeline, grid, cv=3, n_jobs=jobs, error_score="raise").fit(X, y) for jobs in (1, 2)
    )
    assert serial.best_params_["treeclassifier__max_depth"] == 3
    assert parallel.cv_results_["mean_test_score"].tolist() == serial.cv_results_["mean_test_score"].tolist()
    copy = pickle.loads(pickle.dumps(parallel))
    assert (copy.predict_proba(X) == parallel.predict_proba(X)).all()
    assert clone(TreeClassifier("gosdt", lambda_=0.1)).lambda_ == 0.1


def test_depth_is_two_by_default_and_none_is_any_depth():
    X, y = load_diabetes(return_X_y=True)
    leaves = lambda **settings: (len(nodes_of(TreeRegressor("cart", **settings).fit(X, y))) + 1) // 2  # noqa: E731
    assert (leaves(), leaves(max_leaves=9)) == (4, 9)
    assert leaves(max_depth=None) > 300


def test_the_goal_is_accuracy_until_another_is_given():
    random = np.random.default_rng(0)
    X = random.normal(size=(2000, 2))
    y = (random.random(2000) < np.where(X[:, 0] > 1, 0.25, 0.01)).astype(int)
    assert inspect.signature(TreeClassifier).parameters["goal"].default == "accuracy"
    assert TreeClassifier("cart", max_depth=1).fit(X, y).predict(X).sum() == 0
    for aim in ({"costs": {1: 10}}, {"min_recall": 0.7, "positive": 1}, {"goal": None}):
        assert TreeClassifier("cart", max_depth=1, **aim).fit(X, y).predict(X)[y == 1].mean() >= 0.7


def test_pandas_and_polars_keep_their_types():
    weather = sample("seattle-weather.csv", parse_dates=["date"])
    X = pd.DataFrame(
        {
            "date": weather["date"],
            "wind": pd.cut(weather["wind"], [0, 2, 4, 99], labels=["calm", "breeze", "gale"]),
            "rain": weather["precipitation"].astype("Float64").mask(weather.index % 7 == 0),
            "zone": pd.Categorical(weather.index % 3),
            "warm": weather["temp_max"] > 15,
        }
    )
    fitted = TreeClassifier("cart", max_depth=6).fit(X, weather["weather"])
    columns = {column["name"]: column for column in json.loads(fitted.to_json())["columns"]}
    assert [column["type"] for column in columns.values()] == [
        "date",
        "category",
        "number",
        "category",
        "category",
    ]
    assert columns["wind"]["ordered"] and columns["wind"]["levels"] == ["calm", "breeze", "gale"]

    polars = pl.from_pandas(X.astype({"zone": str})).cast(
        {"zone": pl.Categorical, "wind": pl.Enum(["calm", "breeze", "gale"])}
    )
    other = TreeClassifier("cart", max_depth=6).fit(polars, pl.Series("weather", weather["weather"].tolist()))
    assert nodes_of(other) == nodes_of(fitted)
    assert (fitted.predict(polars) == fitted.predict(X)).all()


@pytest.mark.parametrize("dtype", ["float64", "float32", "Float64", "int64", "object"])
def test_each_training_row_is_predicted_in_its_own_leaf(dtype):
    X = pd.DataFrame({" size ": [1, 2, 3, 4, -999] * 20, "age": [5, 3, 8, 1, -999] * 20}).astype(dtype)
    X = X / 10 if "loat32" in dtype else X
    y = np.array([10.0, 20, 30, 40, 50] * 20)
    for name in X:
        assert (TreeRegressor("cart", max_depth=None).fit(X[[name]], y).predict(X[[name]]) == y).all()


@pytest.mark.parametrize("classes", [["N/A", "a", "A"], [-999, 1, 2], [True, False], [10.0, 2.0]])
def test_classes_come_back_as_they_were_given(classes):
    y = np.array(classes * 10)
    X = np.array(list(range(len(classes))) * 10).reshape(-1, 1)
    fitted = TreeClassifier("cart").fit(X, y)
    assert fitted.predict(X).tolist() == y.tolist() and fitted.predict(X).dtype == y.dtype
    assert (fitted.classes_[fitted.predict_proba(X).argmax(axis=1)] == y).all()


def test_a_class_that_weighs_nothing_keeps_its_column():
    X, y = load_iris(return_X_y=True)
    shares = TreeClassifier("cart").fit(X, y, sample_weight=y != 1).predict_proba(X)
    assert (shares[:, 1] == 0).all() and (shares[y == 2, 2] == 1).all()


def test_exports_predict_what_the_estimator_does(penguins):
    X = penguins.drop(columns="Species")
    fitted = TreeClassifier(max_depth=3).fit(X, penguins["Species"])
    database = sqlite3.connect(":memory:")
    X.to_sql("data", database)
    assert [row[0] for row in database.execute(fitted.to_sql("sqlite"))] == fitted.predict(X).tolist()
    assert (Tree.from_json(fitted.to_json()).predict(penguins) == fitted.predict(X)).all()
    assert "Gentoo" in fitted.to_rules() and "Gentoo" in fitted.to_svg("dark")
    assert "<img" in fitted._repr_mimebundle_()["text/html"]
    assert "TreeClassifier" in TreeClassifier()._repr_mimebundle_()["text/html"]
    assert len(nodes_of(fitted.tree_.edit(penguins, prune=True))) == 1


def test_errors_and_warnings_are_pythons(penguins):
    X, y = penguins.drop(columns="Species"), penguins["Species"]
    with pytest.raises(ValueError, match='maxDepth must be a whole number from 0, "none"'):
        TreeClassifier(max_depth=-1).fit(X, y)
    with pytest.raises(ValueError, match="needs a column named"):
        TreeClassifier("cart", max_depth=1).fit(X, y).tree_.predict(X[["Sex"]])
    with warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always")
        TreeClassifier("cart", lambda_=0.1).fit(X, y)
    [idle] = [each for each in heard if '"lambda" had no effect' in str(each.message)]
    assert idle.category is copse.CopseWarning and idle.filename == __file__
