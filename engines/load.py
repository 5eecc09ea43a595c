"""python3 load.py LOADER: reads [[path, delimiter, sources], ...] as JSON, and prints the answers."""

import csv
import json
import sys
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import pandas as pd
from pyspark.sql import SparkSession

Runner = Callable[[str], list[list[Any]]]


def flatten(answer: object) -> list[Any]:
    if isinstance(answer, dict):
        return [leaf for part in answer.values() for leaf in flatten(part)]
    return [answer]


def runner(answers: Callable[[Any], Iterable[Any]]) -> Runner:
    def run(source: str) -> list[list[Any]]:
        module: dict[str, Any] = {}
        exec(source, module)
        return [flatten(answer) for answer in answers(module["predict"])]

    return run


def with_csv(path: str, delimiter: str) -> Runner:
    with open(path, newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter=delimiter))
    return runner(lambda predict: map(predict, rows))


def with_pandas(path: str, delimiter: str) -> Runner:
    frame = pd.read_csv(path, sep=delimiter)
    return runner(lambda predict: frame.apply(predict, axis=1))


def with_frame(path: str, delimiter: str) -> Runner:
    frame = pd.read_csv(path, sep=delimiter)
    return runner(lambda predict: predict(frame))


def with_typed_pandas(path: str, delimiter: str) -> Runner:
    decimal, thousands = (",", ".") if delimiter == ";" else (".", None)
    frame = pd.read_csv(
        path, sep=delimiter, decimal=decimal, thousands=thousands, dtype_backend="numpy_nullable"
    )
    if "paid" in frame:
        frame["seen"] = pd.to_datetime(frame["seen"])
        frame["paid"] = pd.to_datetime(frame["paid"], utc=True).dt.tz_convert("America/Lima")
    return runner(lambda predict: predict(frame))


@cache
def spark() -> SparkSession:
    builder = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
    return (
        builder.config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .getOrCreate()
    )


def with_spark(path: str, delimiter: str) -> Runner:
    frame = spark().read.csv(path, sep=delimiter, header=True, inferSchema=True, escape='"')
    frame.createOrReplaceTempView("data")
    return lambda source: [list(row) for row in spark().sql(source).collect()]


def outcome(run: Runner, source: str) -> list[list[Any]] | str:
    try:
        return run(source)
    except Exception as error:
        return str(error)


def main() -> None:
    load = {
        "csv": with_csv,
        "pandas": with_pandas,
        "pandas-frame": with_frame,
        "pandas-typed": with_typed_pandas,
        "spark": with_spark,
    }[sys.argv[1]]
    results = []
    for path, delimiter, sources in json.load(sys.stdin):
        run = load(path, delimiter)
        results.append([outcome(run, source) for source in sources])
    print(json.dumps(results))


if __name__ == "__main__":
    main()
