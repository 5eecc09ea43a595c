"""Compares checkpoints by their regret on examples that they were not trained on.

    python training/score.py --examples .cache/validation RUN [RUN ...]

Regret is the held-out value lost against the best candidate in hindsight, so only differences mean much.
It takes seconds, where whole trees (bench/accuracy) take minutes.
"""

import argparse
from pathlib import Path

import torch
from torch import Tensor

from data import Examples
from export import load_model


@torch.no_grad()
def regrets_of(run: Path, examples: Examples) -> Tensor:
    """The regret at each node, in points."""
    model = load_model(run)
    batches = map(examples.batch, torch.arange(len(examples)).split(32))
    return 100 * torch.cat(
        [b.regret.gather(1, model(*b.inputs).argmax(1, keepdim=True))[:, 0] for b in batches]
    )


def kinds_of(examples: Examples) -> dict[str, Tensor]:
    """Which nodes belong to each task, and to each number of levels left."""
    inputs, channels = examples.batch(torch.arange(len(examples))).inputs, examples.layout.channels
    figures = dict(
        zip(channels["node"] + channels["task"], torch.cat([inputs.node, inputs.task], 1).T, strict=True)
    )
    numbers, costs = figures["regression"] > 0, figures["logCostSpread"] > 0
    depths = {f"depth {depth:.0f}": figures["depthLeft"] == depth for depth in figures["depthLeft"].unique()}
    return {"classes": ~numbers & ~costs, "costs": costs, "numbers": numbers, **depths}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("runs", type=Path, nargs="+")
    parser.add_argument("--examples", type=Path, required=True)
    flags = parser.parse_args()

    examples = Examples(flags.examples)
    kinds = kinds_of(examples)
    results = [regrets_of(run, examples) for run in flags.runs]
    for run, regrets in zip(flags.runs, results, strict=True):
        change = regrets - results[0]
        against = f"{change.mean():+.3f} ± {change.std() / len(change) ** 0.5:.3f} against the first"
        by_kind = ", ".join(f"{kind} {regrets[nodes].mean():.3f}" for kind, nodes in kinds.items())
        print(f"{run.name:16} {regrets.mean():.3f} ({against}); {by_kind}")


if __name__ == "__main__":
    main()
