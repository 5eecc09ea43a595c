"""Trains the network to propose cuts from the cheap evidence, and to judge their plans."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from data import Batch
from model import MASKED, Config, Transformer

FINALISTS = 16
IMITATION = 0.004  # The weight of the cross-entropy beside the regret.


class Searching(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.propose, self.judge = Transformer(config), Transformer(config)
        surveyed = [not name.startswith(("plan", "nextAccuracy")) for name in config.channels["cuts"]]
        self.surveyed = nn.Buffer(torch.tensor(surveyed).float(), persistent=False)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """For each example, the loss, and the regret of the choice that the network would make."""
        cuts, node, regret = batch["cuts"], batch["node"], batch["regret"]
        live = cuts[..., -1].flatten(1)
        proposals = self.propose(cuts * self.surveyed, node)[:, :-1, 0] + (1 - live) * MASKED
        slots = proposals.topk(FINALISTS, dim=1).indices
        finalists = cuts.flatten(1, 2).take_along_dim(slots[..., None], dim=1)[:, :, None]
        allowed = F.pad(live.gather(1, slots), (0, 1), value=1)
        logits = self.judge(finalists, node)[..., 0] + (1 - allowed) * MASKED
        regrets = torch.cat([regret.gather(1, slots), regret[:, -1:]], dim=1)

        # The proposer only imitates, which keeps every promising kind of cut among the finalists.
        log_chosen = logits.log_softmax(dim=1)
        loss = (log_chosen.exp() * regrets).sum(dim=1) + IMITATION * (
            imitation(log_chosen, regrets, allowed, 0.015)
            + imitation(proposals.log_softmax(dim=1), regret[:, :-1], live, 0.004)
        )
        return loss, regrets.gather(1, logits.argmax(dim=1, keepdim=True))[:, 0]


def imitation(log_chosen: Tensor, regret: Tensor, live: Tensor, tolerance: float) -> Tensor:
    """The cross-entropy against every choice whose regret is within about `tolerance` of the least."""
    return -((-regret / tolerance + (1 - live) * MASKED).softmax(dim=1) * log_chosen).sum(dim=1)
