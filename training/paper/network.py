"""The paper's network: a token for each cell of a labelled table, and a logit for splitting at that cell.

Modules and settings bear the names that they have in the authors' checkpoint, so that it loads as it is.
"""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from model import MASKED

ROWS, COLUMNS, CLASSES = 256, 10, 10
ROTARY_BASE = 10_000


@dataclass(frozen=True)
class Config:
    """The defaults are the authors' full size, 151 million parameters."""

    hidden_size: int = 768
    intermediate_size: int = 3072
    num_hidden_layers: int = 12
    num_attention_heads: int = 12
    # The paper has positional biases at the input only. The later checkpoint adds them to each layer.
    layer_biases: bool = True


class Axis(NamedTuple):
    """What attention needs to know of the T rows, or the T columns, that it runs along."""

    cos: Tensor  # (B, 1, T, head width / 2): the rotary embedding of each position
    sin: Tensor
    live: Tensor  # (B, T): 1 for a key that may be attended to


class RMSNorm(nn.Module):
    """Written out because nn.RMSNorm does not export at opset 17."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.ones(width))

    def forward(self, x: Tensor) -> Tensor:
        return x * torch.rsqrt((x * x).mean(-1, keepdim=True) + 1e-6) * self.weight


class GatedMLP(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.gate_proj = nn.Linear(config.hidden_size, config.intermediate_size, bias=False)
        self.up_proj = nn.Linear(config.hidden_size, config.intermediate_size, bias=False)
        self.down_proj = nn.Linear(config.intermediate_size, config.hidden_size, bias=False)

    def forward(self, x: Tensor) -> Tensor:
        return self.down_proj(F.silu(self.gate_proj(x)) * self.up_proj(x))


class Attention(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        width, self.heads = config.hidden_size, config.num_attention_heads
        self.head_width = width // self.heads
        self.q_proj, self.k_proj, self.v_proj, self.o_proj = (
            nn.Linear(width, width, bias=False) for _ in range(4)
        )

    def forward(self, x: Tensor, axis: Axis) -> Tensor:
        """Each of the (B, groups) sequences in x attends within itself."""
        batch, groups, length, _ = x.shape

        def by_head(projected: Tensor) -> Tensor:  # (B, groups * heads, T, head width)
            split = projected.reshape(-1, length, self.heads, self.head_width).transpose(1, 2)
            return split.reshape(batch, -1, length, self.head_width)

        def rotated(vectors: Tensor) -> Tensor:
            first, second = vectors.split(self.head_width // 2, dim=-1)
            return torch.cat(
                [first * axis.cos - second * axis.sin, second * axis.cos + first * axis.sin], dim=-1
            )

        query, key = rotated(by_head(self.q_proj(x))), rotated(by_head(self.k_proj(x)))
        mask = ((1 - axis.live) * MASKED)[:, None, None, :]
        mixed = F.scaled_dot_product_attention(query, key, by_head(self.v_proj(x)), attn_mask=mask)
        joined = mixed.reshape(batch * groups, self.heads, length, self.head_width).transpose(1, 2)
        return self.o_proj(joined.reshape(x.shape))


class PositionalBiases(nn.Module):
    """A base for the modules that learn a vector for each column and for each row's position."""

    def add_biases(self, width: int) -> None:
        self.emb_bias = nn.Parameter(torch.zeros(COLUMNS, width))
        self.pos_bias = nn.Parameter(torch.zeros(ROWS, width))

    def biased(self, h: Tensor, positions: Tensor) -> Tensor:
        return h + self.emb_bias + F.embedding(positions, self.pos_bias)[:, :, None]


class Layer(PositionalBiases):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.has_biases = config.layer_biases
        if self.has_biases:
            self.add_biases(config.hidden_size)
        self.input_layernorm = RMSNorm(config.hidden_size)
        self.self_row_attn = Attention(config)
        self.self_column_attn = Attention(config)
        self.post_attention_layernorm = RMSNorm(config.hidden_size)
        self.mlp = GatedMLP(config)

    def forward(self, h: Tensor, positions: Tensor, rows: Axis, columns: Axis) -> Tensor:
        u = self.input_layernorm(h)  # (B, n, columns, width)
        if self.has_biases:
            u = self.biased(u, positions)
        down = self.self_row_attn(u.transpose(1, 2), rows).transpose(1, 2)
        h = h + down + self.self_column_attn(u, columns)
        return h + self.mlp(self.post_attention_layernorm(h))


class Stack(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.layers = nn.ModuleList(Layer(config) for _ in range(config.num_hidden_layers))
        self.norm = RMSNorm(config.hidden_size)
        pairs = config.hidden_size // config.num_attention_heads // 2
        angles = torch.outer(torch.arange(ROWS).float(), ROTARY_BASE ** -(torch.arange(pairs) / pairs))
        self.cos = nn.Buffer(angles.cos(), persistent=False)
        self.sin = nn.Buffer(angles.sin(), persistent=False)

    def forward(self, h: Tensor, positions: Tensor, row_mask: Tensor, column_mask: Tensor) -> Tensor:
        rows = Axis(
            F.embedding(positions, self.cos)[:, None], F.embedding(positions, self.sin)[:, None], row_mask
        )
        columns = Axis(self.cos[:COLUMNS], self.sin[:COLUMNS], column_mask)
        for layer in self.layers:
            h = layer(h, positions, rows, columns)
        return self.norm(h)


class PaperNetwork(PositionalBiases):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        self.add_biases(config.hidden_size)
        self.linear_proj = nn.Linear(1, config.hidden_size)
        self.class_proj = nn.Linear(CLASSES, config.hidden_size)
        self.x_mlp = GatedMLP(config)
        self.model = Stack(config)
        self.classifier = nn.Linear(config.hidden_size, 1)

    def forward(
        self, z: Tensor, y: Tensor, positions: Tensor, row_mask: Tensor, column_mask: Tensor
    ) -> Tensor:
        """Standardised z (B, n, columns) and one-hot y (B, n, classes) give logits shaped like z."""
        cells = self.linear_proj(z[..., None]) + self.class_proj(y)[:, :, None]  # (B, n, columns, width)
        h = self.model(self.x_mlp(self.biased(cells, positions)), positions, row_mask, column_mask)
        return self.classifier(h)[..., 0]


def node_inputs(x: Tensor, labels: Tensor, members: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
    """The network's inputs for the rows of x (B, rows, columns) where members (B, rows) is true.

    Other rows cannot change a node's logits, so only as many rows are kept as the largest node has.
    """
    positions = members.long().argsort(dim=1, descending=True, stable=True)[:, : int(members.sum(1).max())]
    row_mask = members.gather(1, positions).float()
    values, live = x.take_along_dim(positions[..., None], dim=1), row_mask[..., None]
    count = live.sum(1, keepdim=True).clamp(min=1)
    offsets = (values - values[:, :1]) * live  # Exactly zero where a column is constant in the node.
    centred = (offsets - offsets.sum(1, keepdim=True) / count) * live
    z = centred / (centred.square().sum(1, keepdim=True) / count).sqrt().clamp(min=1e-30)
    y = F.one_hot(labels.gather(1, positions), CLASSES).float()
    return z, y, positions, row_mask, x.ne(0).any(dim=1).float()
