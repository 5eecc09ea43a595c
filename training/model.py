"""Copse's MetaTree network: a token for each candidate split, attention along both axes, a logit for each."""

from dataclasses import dataclass, field

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from data import Layout

MASKED = -1e4  # Minus infinity would give NaN where every key is padding.
LOGIT_SCALE = 4.0  # The best policy is sharp, and a small head is slow to grow that large by itself.


@dataclass(frozen=True)
class Config:
    layout: Layout
    width: int = 32
    layers: int = 2
    heads: int = 2
    attention: bool = True
    # For ablations: evidence channels whose names contain one of these words read as zero.
    hidden: list[str] = field(default_factory=list)


class RMSNorm(nn.Module):
    """Written out because nn.RMSNorm does not export at opset 17."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.ones(width))

    def forward(self, x: Tensor) -> Tensor:
        return x * torch.rsqrt((x * x).mean(-1, keepdim=True) + 1e-6) * self.weight


class Attention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads, self.head_width = heads, width // heads
        self.project = nn.Linear(width, 3 * width, bias=False)
        self.out = nn.Linear(width, width, bias=False)

    def forward(self, x: Tensor, live: Tensor) -> Tensor:
        """Each of the (B, groups) sequences in x attends within itself."""
        length = x.shape[2]
        projected = self.project(x).reshape(-1, length, 3 * self.heads, self.head_width).transpose(1, 2)
        query, key, value = projected.split(self.heads, dim=1)  # (B * groups, heads, length, head width)
        mask = ((1 - live) * MASKED).reshape(-1, 1, 1, length)
        mixed = F.scaled_dot_product_attention(query, key, value, attn_mask=mask)
        return self.out(mixed.transpose(1, 2).reshape(x.shape))


class Block(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        width = config.width
        self.attends = config.attention
        if self.attends:
            self.attention_norm = RMSNorm(width)
            self.along_column = Attention(width, config.heads)
            self.across_columns = Attention(width, config.heads)
        self.feed_norm = RMSNorm(width)
        self.gate = nn.Linear(width, 2 * width, bias=False)
        self.up = nn.Linear(width, 2 * width, bias=False)
        self.down = nn.Linear(2 * width, width, bias=False)

    def forward(self, h: Tensor, live: Tensor) -> Tensor:
        if self.attends:
            u = self.attention_norm(h)  # (B, columns, cuts, width)
            across = self.across_columns(u.transpose(1, 2), live.transpose(1, 2)).transpose(1, 2)
            h = h + self.along_column(u, live) + across
        u = self.feed_norm(h)
        return h + self.down(F.silu(self.gate(u)) * self.up(u))


class Embedding(nn.Module):
    """Turns raw evidence into tokens. It is part of the graph, so that the app sends only the raw numbers."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        channels, width = config.layout.channels, config.width
        of_cut, of_node = channels["cuts"], channels["node"] + channels["task"]
        self.gain_count = sum(name.endswith("Gain") for name in of_cut)  # The gains come first.
        self.share = of_cut.index("leftShare")
        self.log_rows, self.depth, self.gini = map(of_node.index, ["logRows", "depthLeft", "gini"])

        def shown(names: list[str]) -> Tensor:
            return torch.tensor([float(all(word not in n.lower() for word in config.hidden)) for n in names])

        self.cuts_shown, self.node_shown = nn.Buffer(shown(of_cut)), nn.Buffer(shown(of_node))
        self.centre = nn.Buffer(torch.tensor([4.0 if "Rows" in name else 0.0 for name in of_node]))
        self.depths = nn.Buffer(torch.arange(1.0, 5.0))
        self.of_cut = nn.Linear(len(of_cut) + 2 * self.gain_count + 2, 2 * width)
        self.of_column = nn.Linear(len(channels["columns"]), 2 * width, bias=False)
        self.of_node = nn.Sequential(
            nn.Linear(len(of_node) + len(self.depths), 2 * width), nn.SiLU(), nn.Linear(2 * width, 4 * width)
        )
        self.out = nn.Linear(2 * width, width)

    def forward(self, cuts: Tensor, live: Tensor, columns: Tensor, node: Tensor) -> Tensor:
        # A teacher's numbers can lie far outside those of a node that barely varies, and its gains with them.
        cuts, node = cuts.clamp(-1, 1) * self.cuts_shown, node * self.node_shown
        context = node[:, None, None, :]
        root_rows = torch.exp(0.5 * context[..., self.log_rows : self.log_rows + 1])

        # Each gain enters three ways: against the node's impurity, and, in units of its own
        # sampling noise, against the best of the node and the best of its column.
        gains, plain = cuts[..., : self.gain_count], cuts[..., self.gain_count :]
        column_best = (gains + (1 - live[..., None]) * -10).amax(dim=2, keepdim=True)
        node_best = column_best.amax(dim=1, keepdim=True)
        share = cuts[..., self.share : self.share + 1]
        smaller_side = 0.5 - (share - 0.5).abs()
        features = [
            gains / (context[..., self.gini : self.gini + 1] + 0.02),
            squash(3 * root_rows * (gains - node_best)),
            squash(3 * root_rows * (gains - column_best)),
            4 * smaller_side - 1,
            squash(smaller_side * root_rows * root_rows / 8),
            plain,
        ]
        depth = F.relu(1 - (context[..., self.depth : self.depth + 1] - self.depths).abs())  # one-hot
        # The task, the rows and the teacher's skill decide which evidence to trust, so they scale it too.
        shift, scale = self.of_node(torch.cat([0.5 * (context - self.centre), depth], dim=-1)).chunk(2, -1)
        about_column = self.of_column(0.5 * columns)[:, :, None, :]
        about_cut = self.of_cut(torch.cat(features, dim=-1))
        return self.out(F.silu(about_cut * (1 + scale) + (about_column + shift)))


def squash(x: Tensor) -> Tensor:
    """Like tanh, but slower to saturate, and exact on GPUs whose tanh is not."""
    return 2 * x / (1 + x.abs())


class MetaTree(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.embedding = Embedding(config)
        self.blocks = nn.ModuleList(Block(config) for _ in range(config.layers))
        self.norm = RMSNorm(config.width)
        self.score = nn.Linear(config.width, 1)
        self.stop = nn.Sequential(
            nn.Linear(2 * config.width, config.width), nn.SiLU(), nn.Linear(config.width, 1)
        )

    def forward(self, cuts: Tensor, live: Tensor, columns: Tensor, node: Tensor, task: Tensor) -> Tensor:
        """Returns (B, columns * cuts + 1): a logit for each candidate, then one for not splitting."""
        h = self.embedding(cuts, live, columns, torch.cat([node, task], dim=1))
        for block in self.blocks:
            h = block(h, live)
        h, live = self.norm(h).flatten(1, 2), live.flatten(1)  # (B, columns * cuts, width)
        logits = LOGIT_SCALE * self.score(h)[..., 0] * live + (1 - live) * MASKED

        # Stopping is weighed against the favourite splits, from a summary of them and of the whole node.
        favourites = (logits.softmax(dim=1).detach()[..., None] * h).sum(dim=1)
        everything = (live[..., None] * h).sum(dim=1) / live.sum(dim=1, keepdim=True)
        advantage = LOGIT_SCALE * self.stop(torch.cat([favourites, everything], dim=1))
        return torch.cat([logits, logits.amax(dim=1, keepdim=True) + advantage], dim=1)
