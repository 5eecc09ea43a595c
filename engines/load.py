"""python3 load.py LOADER: reads [[path, sources], ...] as JSON, and prints what each source gives."""

import csv
import json
import sys
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import pandas as pd
from pyspark.sql import SparkSession

Runner = Callable[[str], list[list[Any]]]


def on_rows(rows: Iterable[Any]) -> Runner:
    kept = list(rows)

    def flatten(answer: object) -> list[Any]:
        return (
            [leaf for part in answer.values() for leaf in flatten(part)]
            if isinstance(answer, dict)
            else [answer]
        )

    def run(source: str) -> list[list[Any]]:
        module: dict[str, Any] = {}
        exec(source, module)
        return [flatten(module["predict"](row)) for row in kept]

    return run


def with_csv(path: str) -> Runner:
    with open(path, newline="", encoding="utf-8") as file:
        return on_rows(csv.DictReader(file))


def with_pandas(path: str) -> Runner:
    return on_rows(row for _, row in pd.read_csv(path).iterrows())


def with_typed_pandas(path: str) -> Runner:
    frame = pd.read_csv(path, dtype_backend="numpy_nullable")
    if "paid" in frame:
        frame["seen"] = pd.to_datetime(frame["seen"])
        frame["paid"] = pd.to_datetime(frame["paid"], utc=True).dt.tz_convert("America/Lima")
    return on_rows(row for _, row in frame.iterrows())


@cache
def spark() -> SparkSession:
    builder = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
    return (
        builder.config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .getOrCreate()
    )


def with_spark(path: str) -> Runner:
    spark().read.csv(path, header=True, inferSchema=True, escape='"').createOrReplaceTempView("data")
    return lambda source: [list(row) for row in spark().sql(source).collect()]


def outcome(run: Runner, source: str) -> list[list[Any]] | str:
    try:
        return run(source)
    except Exception as error:
        return str(error)


def main() -> None:
    load = {"csv": with_csv, "pandas": with_pandas, "pandas-typed": with_typed_pandas, "spark": with_spark}[
        sys.argv[1]
    ]
    results = []
    for path, sources in json.load(sys.stdin):
        run = load(path)
        results.append([outcome(run, source) for source in sources])
    print(json.dumps(results))


if __name__ == "__main__":
    main()
