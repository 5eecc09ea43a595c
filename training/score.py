"""Compares checkpoints on examples that they were not trained on.

    python training/score.py --examples .cache/validation RUN [RUN ...]

A teacher falls short by the held-out variance that it leaves, and a search by its regret: the held-out
value lost against the best cut in hindsight. Only differences mean much. It takes seconds, where whole trees
take minutes.
"""

import argparse
from pathlib import Path

import torch
from torch import Tensor

from data import Examples
from model import Config
from train import trainee_for


@torch.no_grad()
def shortfalls_of(run: Path, examples: Examples) -> Tensor:
    """For each example, in points."""
    saved = torch.load(run / "checkpoint.pt", map_location="cpu")
    model = trainee_for(Config(**saved["config"]), examples)
    model.load_state_dict(saved["model"])
    return 100 * torch.cat([model(examples.batch(some))[1] for some in torch.arange(len(examples)).split(32)])


def kinds_of(examples: Examples) -> dict[str, Tensor]:
    """Which examples belong to each task, and to each number of levels left."""
    nodes = examples.batch(torch.arange(len(examples)))["node"]
    figures = dict(zip(examples.channels["node"], nodes.T, strict=True))
    numbers, ranking = figures["regression"] > 0, figures["ranking"] > 0
    depths = {f"depth {depth:.0f}": figures["depthLeft"] == depth for depth in figures["depthLeft"].unique()}
    return {"classes": ~numbers & ~ranking, "ranking": ranking, "numbers": numbers, **depths}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("runs", type=Path, nargs="+")
    parser.add_argument("--examples", type=Path, required=True)
    flags = parser.parse_args()

    examples = Examples(flags.examples)
    kinds = {kind: members for kind, members in kinds_of(examples).items() if members.any()}
    results = [shortfalls_of(run, examples) for run in flags.runs]
    for run, points in zip(flags.runs, results, strict=True):
        change = points - results[0]
        against = f"{change.mean():+.3f} ± {change.std() / len(change) ** 0.5:.3f} against the first"
        by_kind = ", ".join(f"{kind} {points[members].mean():.3f}" for kind, members in kinds.items())
        print(f"{run.name:16} {points.mean():.3f} ({against}); {by_kind}")


if __name__ == "__main__":
    main()
