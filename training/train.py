"""Trains the network for the jobs that a folder of examples is for: teaching, or proposing and judging.

    python training/train.py --examples .cache/teaching --out .cache/teaching/run

It uses CUDA where there is one. Run the same command again to resume from the last checkpoint.
"""

import argparse
import math
import time
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor, nn

from data import Examples
from model import Config
from searching import Searching
from teaching import Teaching

CHECKPOINT_STEPS = 500
WARM_UP_SHARE = 0.03


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("--examples", type=Path, required=True)
    add("--out", type=Path, required=True)
    add("--steps", type=int, default=12000)
    add("--batch", type=int, default=16)
    add("--rate", type=float, default=3e-3)
    add("--seed", type=int, default=0)
    add("--width", type=int, default=Config.width)
    add("--layers", type=int, default=Config.layers)
    add("--no-attention", action="store_true")
    return parser.parse_args()


def rate_at(step: int, steps: int) -> float:
    """A short linear warm-up, then a cosine to zero."""
    return min(1.0, (step + 1) / (WARM_UP_SHARE * steps)) * 0.5 * (1 + math.cos(math.pi * step / steps))


def trainee_for(config: Config, examples: Examples) -> nn.Module:
    return Searching(config) if "regret" in examples.shapes else Teaching(config)


def main() -> None:
    flags = parse_flags()
    device = "cuda" if torch.cuda.is_available() else "cpu"
    examples = Examples(flags.examples, device=device)
    torch.manual_seed(flags.seed)
    torch.set_flush_denormal(True)
    config = Config(examples.channels, flags.width, flags.layers, attention=not flags.no_attention)
    model = trainee_for(config, examples).to(device)
    optimiser = torch.optim.AdamW(model.parameters(), lr=flags.rate, weight_decay=0.01, fused=True)
    dealer = torch.Generator().manual_seed(flags.seed)

    path = flags.out / "checkpoint.pt"
    first_step = 0
    if path.exists():
        saved = torch.load(path, map_location="cpu")
        if saved["config"] != asdict(config):
            raise SystemExit(f"{path} holds a different network. Choose another --out.")
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        dealer.set_state(saved["dealer"])
        first_step = saved["step"]
    flags.out.mkdir(parents=True, exist_ok=True)
    weights = sum(parameter.numel() for parameter in model.parameters())
    print(f"{weights} parameters, {len(examples)} examples, {device}, from step {first_step}", flush=True)

    shortfalls: list[Tensor] = []
    for step in range(first_step, flags.steps):
        for group in optimiser.param_groups:
            group["lr"] = flags.rate * rate_at(step, flags.steps)
        batch = examples.batch(torch.randint(len(examples), (flags.batch,), generator=dealer))
        losses, shortfall = model(batch)
        optimiser.zero_grad()
        losses.mean().backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0, error_if_nonfinite=True)
        optimiser.step()
        shortfalls.append(shortfall.detach().mean())

        if (step + 1) % CHECKPOINT_STEPS == 0 or step + 1 == flags.steps:
            state = {
                "config": asdict(config),
                "model": model.state_dict(),
                "optimiser": optimiser.state_dict(),
                "dealer": dealer.get_state(),
                "step": step + 1,
            }
            torch.save(state, path.with_suffix(".part"))
            path.with_suffix(".part").replace(path)
            points = 100 * torch.stack(shortfalls).mean()
            print(
                f"step {step + 1}: {points:.3f} points short, {time.process_time():.0f} s of CPU", flush=True
            )
            shortfalls.clear()


if __name__ == "__main__":
    main()
