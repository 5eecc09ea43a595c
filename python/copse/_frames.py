"""Frames and settings, in the forms that the process takes. See src/python/frames.ts."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray
from scipy.sparse import issparse

from ._process import InputError, without_none


def is_frame(data: Any) -> bool:
    return hasattr(data, "columns") and hasattr(data, "shape")


def as_frame(data: Any, names: Sequence[str] | None = None) -> pd.DataFrame | pa.Table:
    """A pandas or Polars frame, an Arrow table or an array. With `names`, its columns get those in order."""
    if issparse(data):
        raise TypeError("Copse takes dense data, not sparse. Use X.toarray().")
    if not is_frame(data):
        array = np.asarray(data, dtype=None if hasattr(data, "__array__") else object)
        if array.ndim != 2:
            raise InputError(
                f"The data must be a frame or a 2D array, not {type(data).__name__} {array.shape}."
            )
        data = pd.DataFrame(_by_column(array), columns=numbered(array.shape[1]), copy=False).infer_objects()
    if names is not None and len(names) != data.shape[1]:
        raise InputError(f"The tree takes {len(names)} columns in order, but the data has {data.shape[1]}.")
    if isinstance(data, pd.DataFrame):
        frame = data.copy(deep=False)
        frame.columns = pd.Index(names or [str(name) for name in data.columns])
    else:
        frame = data.to_arrow() if hasattr(data, "to_arrow") else pa.table(data)
        frame = frame.rename_columns(list(names)) if names else frame
    if len(set(names_of(frame))) < frame.shape[1]:
        raise InputError("Two columns have the same name. Rename one.")
    return frame


def _by_column(array: NDArray[Any]) -> NDArray[Any]:
    """In column order. A few rows at a time stay in the processor's cache, which a whole array does not."""
    if array.flags.f_contiguous:
        return array
    copy = np.empty_like(array, order="F")
    for start in range(0, len(array), 1024):
        copy[start : start + 1024] = array[start : start + 1024]
    return copy


def numbered(count: int) -> list[str]:
    return [f"x{place}" for place in range(count)]


def names_of(frame: pd.DataFrame | pa.Table) -> list[str]:
    return list(frame.columns if isinstance(frame, pd.DataFrame) else frame.column_names)


def unused_name(wanted: str, names: Sequence[str]) -> str:
    return wanted if wanted not in {name.strip() for name in names} else unused_name(f"{wanted}_", names)


def parquet(frame: pd.DataFrame | pa.Table, names: Sequence[str] | None = None) -> memoryview:
    """These columns or all of them, without any index."""
    names = names_of(frame) if names is None else list(names)
    if isinstance(frame, pd.DataFrame):
        frame = pa.Table.from_pandas(frame[names].apply(_storable), preserve_index=False)
    sink = pa.BufferOutputStream()
    pq.write_table(
        frame.select(names), sink, compression="none", use_dictionary=_labelled(frame), write_statistics=False
    )
    return memoryview(sink.getvalue())


def _labelled(table: pa.Table) -> list[str]:
    return [field.name for field in table.schema if not pa.types.is_primitive(field.type)]


def _storable(column: "pd.Series[Any]") -> "pd.Series[Any]":
    """Parquet has no mixed columns, and keeps only categories of text as categories."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.cat.rename_categories(label_of)
    if isinstance(column.dtype, pd.SparseDtype):
        return pd.Series(np.asarray(column), index=column.index)
    if column.dtype == object and pd.api.types.infer_dtype(column) in ("mixed", "mixed-integer"):
        return column.map(str, na_action="ignore")
    return column


def doubles(name: str, values: Any) -> dict[str, Any]:
    return {"name": name, "bytes": np.ascontiguousarray(values, dtype=np.float64).data}


def labels(name: str, classes: NDArray[Any], codes: NDArray[Any]) -> dict[str, Any]:
    levels = [label_of(value) for value in classes]
    return {"name": name, "levels": levels, "bytes": np.ascontiguousarray(codes, dtype=np.int32).data}


def label_of(value: Any) -> str:
    """A class as Copse would read it from a file."""
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    return str(value)


def camel_case(options: Mapping[str, Any] | None) -> dict[str, Any]:
    """Python's names as the library's. None leaves an option to its default."""
    given = without_none(options or {})
    return {re.sub(r"_(.?)", lambda found: found[1].upper(), name): value for name, value in given.items()}


def library_options(settings: Mapping[str, Any]) -> dict[str, Any]:
    given = dict(settings)
    # As in scikit-learn, None is any depth.
    depth = given.pop("max_depth", "default")
    if depth != "default":
        given["max_depth"] = "none" if depth is None else depth
    if isinstance(given.get("costs"), Mapping):
        given["costs"] = {label_of(label): cost for label, cost in given["costs"].items()}
    if given.get("positive") is not None:
        given["positive"] = label_of(given["positive"])
    return camel_case(given)
