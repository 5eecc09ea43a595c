from pathlib import Path

import pandas as pd
import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
SAMPLES = CHECKOUT / "node_modules" / "vega-datasets" / "data"


def sample(name, **options):
    """One of the public tables that the app's samples come from."""
    return (pd.read_json if name.endswith(".json") else pd.read_csv)(SAMPLES / name, **options)


@pytest.fixture
def penguins():
    return sample("penguins.json")
