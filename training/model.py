"""Copse's MetaTree network: a token for each cut, pooled by column, and attention across the columns."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from data import Channels

JOBS = ("teach", "propose", "judge")
OUTPUTS = 3
MASKED = -1e4
OUTPUT_SCALE = 4.0  # The best policy is sharp, and a small head is slow to grow that large by itself.


@dataclass(frozen=True)
class Config:
    channels: Channels
    width: int = 32
    layers: int = 2
    attention: bool = True


class Block(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.width, self.attends = config.width, config.attention
        self.project = nn.Linear(self.width, 2 * self.width, bias=False)
        self.up = nn.Linear(self.width, 2 * self.width)
        self.down = nn.Linear(2 * self.width, self.width, bias=False)

    def forward(self, h: Tensor, mask: Tensor) -> Tensor:
        if self.attends:
            # With one head, the keys' and the output's projections fold into the other two.
            keys = F.layer_norm(h, [self.width])
            queries, values = self.project(keys).split(self.width, dim=-1)
            h = h + (queries @ keys.transpose(1, 2) * self.width**-0.5 + mask).softmax(dim=-1) @ values
        return h + self.down(F.silu(self.up(F.layer_norm(h, [self.width]))))


class Embedding(nn.Module):
    """Turns raw evidence into tokens. It is part of the graph, so that the app sends only the raw numbers."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        of_cut, of_node, self.width = config.channels["cuts"], config.channels["node"], config.width
        self.gain_count = sum(name.endswith("Gain") for name in of_cut)  # The gains come first.
        self.plain_count = len(of_cut) - self.gain_count
        self.share = of_cut.index("leftShare")
        self.log_rows, self.depth, self.gini = map(of_node.index, ["logRows", "depthLeft", "gini"])
        self.centre = nn.Buffer(torch.tensor([4.0 * ("Rows" in name) for name in of_node]), persistent=False)
        self.depths = nn.Buffer(torch.arange(1.0, 5.0), persistent=False)
        self.of_cut = nn.Linear(len(of_cut) + 2 * self.gain_count + 2, self.width, bias=False)
        self.of_node = nn.Sequential(
            nn.Linear(len(of_node) + len(self.depths), 2 * self.width),
            nn.SiLU(),
            nn.Linear(2 * self.width, 3 * self.width),
        )

    def forward(self, cuts: Tensor, node: Tensor) -> tuple[Tensor, Tensor]:
        """The cuts' tokens, and the node's."""
        context = node[:, None, None, :]
        rows = torch.exp(context[..., self.log_rows : self.log_rows + 1])
        gini = context[..., self.gini : self.gini + 1] + 0.01
        gains, plain = cuts.split([self.gain_count, self.plain_count], dim=-1)
        # A teacher's numbers can lie far outside those of a node that barely varies, and its gains with them.
        gains = gains.clamp(-1, 1)

        # Each gain enters three ways: against the node's impurity, which is what one leaf would lose; in
        # units of its sampling noise; and in those units against the best of the node.
        best = gains.amax(dim=(1, 2), keepdim=True)
        smaller_side = 0.5 - (cuts[..., self.share : self.share + 1] - 0.5).abs()
        in_noise = [
            gains * (0.15 * rows / gini),
            (gains - best) * (4 * rows / gini).sqrt(),
            smaller_side * (rows / 8),
        ]
        features = [
            gains * (2 / gini),
            2 * F.softsign(torch.cat(in_noise, dim=-1)),
            4 * smaller_side - 1,
            plain,
        ]

        # The task, the rows and the teacher's skill decide which evidence to trust, so they scale it too.
        depth = F.relu(1 - (context[..., self.depth : self.depth + 1] - self.depths).abs())  # one-hot
        about_node = self.of_node(torch.cat([0.5 * (context - self.centre), depth], dim=-1))
        shift, scale, token = about_node.split(self.width, dim=-1)
        return F.relu(self.of_cut(torch.cat(features, dim=-1)) * (1 + scale) + shift), token[:, 0]


class Transformer(nn.Module):
    """The network for one job. The three have the same shape, and weights of their own."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.width = width = config.width
        self.embedding = Embedding(config)
        self.pool = nn.Linear(2 * width, width)
        self.blocks = nn.ModuleList(Block(config) for _ in range(config.layers))
        self.of_cut = nn.Linear(width, width, bias=False)
        self.of_column = nn.Linear(width, width)
        self.cut_head = nn.Linear(width, OUTPUTS)
        self.node_head = nn.Linear(width, OUTPUTS)
        for head in (self.cut_head, self.node_head):
            head.weight.data *= 0.2

    def forward(self, cuts: Tensor, node: Tensor) -> Tensor:
        """Returns (B, columns * cuts + 1, OUTPUTS): the outputs of each cut, then those of the node."""
        live = cuts[..., -1:]
        tokens, node_token = self.embedding(cuts, node)
        tokens = tokens * live
        counts = live.sum(dim=2)
        columns = self.pool(torch.cat([tokens.sum(dim=2) / counts.clamp(min=1), tokens.amax(dim=2)], dim=-1))
        h = torch.cat([node_token, columns], dim=1)
        mask = F.pad(F.relu(1 - counts).transpose(1, 2) * MASKED, (1, 0))
        for block in self.blocks:
            h = block(h, mask)
        h = F.layer_norm(h, [self.width])
        of_cuts = self.cut_head(F.relu(self.of_cut(tokens) + self.of_column(h[:, 1:, None])))
        return OUTPUT_SCALE * torch.cat([of_cuts.flatten(1, 2), self.node_head(h[:, :1])], dim=1)


class MetaTree(nn.Module):
    """One graph for all the jobs, so that a runtime loads and compiles it once. `job` picks the weights."""

    def __init__(self, config: Config, jobs: list[dict[str, Tensor]]) -> None:
        super().__init__()
        self.transformer = Transformer(config)
        self.names = list(self.transformer.state_dict())
        # Matrices are stored as ONNX multiplies by them, which saves it a transpose at every run.
        self.stacks = nn.ParameterList(torch.stack([job[name].t() for job in jobs]) for name in self.names)

    def forward(self, cuts: Tensor, node: Tensor, job: Tensor) -> Tensor:
        for name, stack in zip(self.names, self.stacks, strict=True):
            # The exporter cannot trace torch.func.functional_call, which would do this.
            layer, _, part = name.rpartition(".")
            self.transformer.get_submodule(layer)._parameters[part] = stack[job].t()
        outputs: Tensor = self.transformer(cuts, node)
        return outputs
