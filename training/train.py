"""Trains the network on the examples that examples/write.ts wrote.

    python training/train.py --examples .cache/examples --out .cache/run

It uses CUDA where there is one. Run the same command again to resume from the last checkpoint.
"""

import argparse
import math
import time
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor

from data import Batch, Examples
from model import Config, MetaTree

CHECKPOINT_STEPS = 500
WARM_UP_SHARE = 0.03


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("--examples", type=Path, default=Path(".cache/examples"))
    add("--out", type=Path, default=Path(".cache/run"))
    add("--steps", type=int, default=12000)
    add("--batch", type=int, default=16)
    add("--rate", type=float, default=3e-3)
    add("--seed", type=int, default=0)
    add("--width", type=int, default=Config.width)
    add("--layers", type=int, default=Config.layers)
    add("--imitation", type=float, default=0.004, help="weight of the cross-entropy beside the regret")
    add("--no-attention", action="store_true")
    add("--hide", nargs="*", default=[], help="zero the evidence channels with these words in their names")
    return parser.parse_args()


def rate_at(step: int, steps: int) -> float:
    """A short linear warm-up, then a cosine to zero."""
    return min(1.0, (step + 1) / (WARM_UP_SHARE * steps)) * 0.5 * (1 + math.cos(math.pi * step / steps))


def loss_of(logits: Tensor, batch: Batch, imitation: float) -> Tensor:
    """The regret expected under the network's own choices, steadied by imitating every good candidate."""
    regret = batch.regret
    live = torch.nn.functional.pad(batch.inputs.live.flatten(1), (0, 1), value=1)
    wanted = (-regret / 0.015).masked_fill(live == 0, -math.inf).softmax(dim=1)
    log_chosen = logits.log_softmax(dim=1)
    return (log_chosen.exp() * regret - imitation * wanted * log_chosen).sum(dim=1).mean()


def main() -> None:
    flags = parse_flags()
    device = "cuda" if torch.cuda.is_available() else "cpu"
    examples = Examples(flags.examples, device=device)
    channels = [name for part in ("cuts", "node", "task") for name in examples.layout.channels[part]]
    for word in flags.hide:
        if not any(word in name.lower() for name in channels):
            raise SystemExit(f'No channel has "{word}" in its name. They are {", ".join(channels)}.')
    torch.manual_seed(flags.seed)
    config = Config(
        examples.layout, flags.width, flags.layers, attention=not flags.no_attention, hidden=flags.hide
    )
    model = MetaTree(config).to(device)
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

    regrets: list[Tensor] = []
    for step in range(first_step, flags.steps):
        for group in optimiser.param_groups:
            group["lr"] = flags.rate * rate_at(step, flags.steps)
        batch = examples.batch(torch.randint(len(examples), (flags.batch,), generator=dealer))
        logits = model(*batch.inputs)
        optimiser.zero_grad()
        loss_of(logits, batch, flags.imitation).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0, error_if_nonfinite=True)
        optimiser.step()
        regrets.append(batch.regret.gather(1, logits.argmax(dim=1, keepdim=True)).mean())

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
            regret = 100 * torch.stack(regrets).mean()
            print(
                f"step {step + 1}: regret {regret:.3f} points, {time.process_time():.0f} s of CPU", flush=True
            )
            regrets.clear()


if __name__ == "__main__":
    main()
