"""Reads the shards that examples/write.ts writes, and deals them out in batches."""

import json
from dataclasses import dataclass
from math import prod
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor


@dataclass(frozen=True)
class Layout:
    """The grid's size, and the names of each input's channels in the order that the TypeScript wrote."""

    columns: int
    cuts: int
    channels: dict[str, list[str]]


class Inputs(NamedTuple):
    cuts: Tensor  # (B, columns, cuts, channels)
    live: Tensor  # (B, columns, cuts): 1 for a candidate, 0 for padding
    columns: Tensor  # (B, columns, channels)
    node: Tensor  # (B, channels)
    task: Tensor  # (B, channels)


class Batch(NamedTuple):
    inputs: Inputs
    regret: Tensor  # (B, columns * cuts + 1): the best held-out value less each output's


class Examples:
    """Every example in a folder, held in a device's memory as float16."""

    def __init__(self, folder: Path, shard_limit: int | None = None, device: str = "cpu") -> None:
        shards = sorted(folder.glob("shard-*.f32"))[:shard_limit]
        if not shards:
            raise SystemExit(f"There are no examples in {folder}. Run training/examples/write.ts first.")
        self.layout = layout = Layout(**json.loads((folder / "layout.json").read_text()))
        self._shapes = [
            (layout.columns, layout.cuts, len(layout.channels["cuts"])),
            (layout.columns, layout.cuts),
            (layout.columns, len(layout.channels["columns"])),
            (len(layout.channels["node"]),),
            (len(layout.channels["task"]),),
            (layout.columns * layout.cuts + 1,),
        ]
        self._sizes = [prod(shape) for shape in self._shapes]
        values = [
            torch.from_numpy(np.fromfile(shard, dtype=np.float32)).to(device).half() for shard in shards
        ]
        self._records = torch.cat(values).view(-1, sum(self._sizes))

    def __len__(self) -> int:
        return len(self._records)

    def batch(self, indices: Tensor) -> Batch:
        parts = self._records[indices].float().split(self._sizes, dim=1)
        *inputs, regret = (p.reshape(-1, *shape) for p, shape in zip(parts, self._shapes, strict=True))
        return Batch(Inputs(*inputs), regret)
