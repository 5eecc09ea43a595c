"""Reads the shards that examples/write.ts writes, and deals them out in batches."""

import json
from math import prod
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

Channels = dict[str, list[str]]
"""The names of each input's channels, in the order that the TypeScript wrote."""

Batch = dict[str, Tensor]
"""The parts of some records, by the names that examples/write.ts gives them."""


class Examples:
    """Every example in a folder, held in a device's memory as float16."""

    def __init__(self, folder: Path, shard_limit: int | None = None, device: str = "cpu") -> None:
        shards = sorted(folder.glob("shard-*.f32"))[:shard_limit]
        if not shards:
            raise SystemExit(f"There are no examples in {folder}. Run training/examples/write.ts first.")
        layout = json.loads((folder / "layout.json").read_text())
        self.channels: Channels = layout["channels"]
        self.shapes: dict[str, list[int]] = layout["parts"]
        self._sizes = [prod(shape) for shape in self.shapes.values()]
        values = [
            torch.from_numpy(np.fromfile(shard, dtype=np.float32)).clamp(-1e4, 1e4).to(device).half()
            for shard in shards
        ]
        self._records = torch.cat(values).view(-1, sum(self._sizes))

    def __len__(self) -> int:
        return len(self._records)

    def batch(self, indices: Tensor) -> Batch:
        parts = self._records[indices].float().split(self._sizes, dim=1)
        return {
            name: part.reshape(-1, *shape)
            for part, (name, shape) in zip(parts, self.shapes.items(), strict=True)
        }
