"""Trains the network to shape the teacher, through the Gaussian process itself: see teacher/process.ts."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from data import Batch
from model import OUTPUT_SCALE, Config, Transformer

LEAST_NOISE = 0.003


class Teaching(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.regression, self.gini = map(config.channels["node"].index, ["regression", "gini"])
        self.teach = Transformer(config)
        self.teach.cut_head.bias.data = torch.tensor([-5.0, -4.0, -6.0]) / OUTPUT_SCALE
        self.teach.node_head.bias.data = torch.tensor([-1.0, 0.0, 0.0]) / OUTPUT_SCALE

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """For each example, the loss, and the share of the held-out variance that the process leaves."""
        rates = self.teach(batch["cuts"], batch["node"]).clamp(max=8).exp()
        distances = distances_of(rates[:, :-1].unflatten(1, batch["cuts"].shape[1:3]))
        examples = zip(distances, rates[:, -1], batch["node"], batch["train"], batch["heldOut"], strict=True)
        left = torch.stack([self.error_of(*example) for example in examples])
        # A tree gains as much from halving a small error as from trimming a large one.
        return (left + 0.2).log(), left

    def error_of(
        self, distances: Tensor, rates: Tensor, node: Tensor, train: Tensor, held_out: Tensor
    ) -> Tensor:
        train, held_out = train[train[:, 0] > 0], held_out[held_out[:, 0] > 0]
        rows, count = torch.cat([train, held_out]), len(train)
        weights, labels, amounts, bins = rows[:, 0], rows[:, 1].long(), rows[:, 2:3], rows[:, 3:].long()
        targets = amounts * (labels[:, None] == torch.arange(int(labels.max()) + 1, device=rows.device))
        means = weights[:count] @ targets[:count] / weights[:count].sum()

        places = F.one_hot(bins, distances.shape[-1]).float()
        to_bins = torch.bmm(places.transpose(0, 1), -distances).transpose(0, 1).flatten(1)
        near, beside = (to_bins @ places[:count].flatten(1).T).exp().split([count, len(held_out)])
        noise, trust, boldness = rates
        noises = LEAST_NOISE + noise / weights[:count] ** (trust / (1 + trust))
        predicted = means + boldness * (
            beside @ torch.linalg.solve(near + noises.diag(), targets[:count] - means)
        )
        if not node[self.regression]:
            predicted = F.normalize(predicted.clamp(min=0), p=1, dim=1)

        def error(guess: Tensor) -> Tensor:
            return weights[count:] @ (targets[count:] - guess).square().sum(dim=1)

        # The training rows' impurity counts too, so that a few held-out rows that agree cannot inflate this.
        return error(predicted) / (0.8 * error(means) + 0.2 * node[self.gini] * weights[count:].sum() + 1e-6)


def distances_of(rates: Tensor) -> Tensor:
    """(..., bins, 3) rates to the (..., bins, bins) distances between a column's bins."""
    rough, smooth, _ = (rates.cumsum(dim=-2) - rates).unbind(dim=-1)
    apart = rates[..., 2]
    return (
        (rough[..., None] - rough[..., None, :]).abs()
        + (smooth[..., None] - smooth[..., None, :]).square()
        + (apart[..., None] + apart[..., None, :]) * (1 - torch.eye(rates.shape[-2], device=rates.device))
    )
