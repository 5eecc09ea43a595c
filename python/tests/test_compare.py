import json
import pickle
import subprocess
from dataclasses import asdict

import polars as pl
import pytest
from conftest import CHECKOUT, sample
from sklearn.datasets import load_wine

import copse

TABLES = {
    "Species": lambda: sample("penguins.json"),
    "weather": lambda: sample("seattle-weather.csv", parse_dates=["date"]),
    "health": lambda: sample("gapminder-health-income.csv"),
    "Miles_per_Gallon": lambda: sample("cars.json").astype({"Year": "datetime64[s]"}),
    "target": lambda: load_wine(as_frame=True).frame,
}


@pytest.mark.parametrize("target", TABLES)
def test_gives_the_trees_and_verdict_of_the_command_line(target, tmp_path):
    frame = TABLES[target]()
    frame.to_csv(tmp_path / "table.csv", index=False)
    command = [
        "node",
        CHECKOUT / "lib" / "cli.js",
        "compare",
        tmp_path / "table.csv",
        "--target",
        target,
        "--json",
    ]
    expected = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    result = copse.compare(frame, target=target)
    assert asdict(result.verdict) == expected["verdict"]
    assert result.reference["mean"] == expected["reference"]["mean"]
    for line, theirs in zip(result.standings.itertuples(), expected["standings"], strict=True):
        assert (line.learner, line.mean, line.test_score) == (
            theirs["learner"],
            theirs["mean"],
            theirs["testScore"],
        )
        assert json.loads(result.trees[line.learner].to_json())["nodes"] == theirs["tree"]["nodes"]


def test_takes_polars_and_gives_classes_back_in_their_own_type():
    frame = load_wine(as_frame=True).frame
    result = copse.compare(
        pl.from_pandas(frame), target="target", learners=["cart"], max_depth=3, reference=False
    )
    tree = pickle.loads(pickle.dumps(result)).trees["cart"]
    assert (tree.predict(frame) == frame["target"]).mean() > 0.9
    assert result.reference is None


def test_a_label_stays_text(penguins):
    name = '<b id="x">&amp;'
    frame = penguins.assign(Species=penguins["Species"].replace({"Adelie": name}))
    result = copse.compare(
        frame, "Species", learners=["cart"], positive=name, min_recall=0.9, reference=False
    )
    assert name in result.verdict.text + result.verdict.evidence
    assert "<b " not in result._repr_html_() and "&lt;b" in result._repr_html_()


def test_bad_input_is_named(penguins):
    with pytest.raises(TypeError, match="'depth'"):
        copse.compare(penguins, target="Species", depth=3)
    with pytest.raises(ValueError, match='There is no column named "kind"'):
        copse.compare(penguins, target="kind")
    with pytest.raises(ValueError, match="a frame or a 2D array"):
        copse.compare("penguins.csv")
    with pytest.raises(ValueError, match='no reading option "missing"'):
        copse.compare(penguins, read={"missing": False})
    with pytest.warns(copse.CopseWarning, match="id3 failed"):
        result = copse.compare(penguins, "Body Mass (g)", learners=["cart", "id3"], reference=False)
    assert list(result.failures) == ["id3"]
