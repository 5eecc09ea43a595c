"""Exports a checkpoint to ONNX, with PyTorch's answer on two examples for the parity tests.

python training/export.py --run .cache/run --examples .cache/examples --out public/models/metatree.onnx
"""

import argparse
import json
from pathlib import Path

import numpy as np
import onnxruntime
import torch

from data import Examples, Inputs, Layout
from model import Config, MetaTree

TOLERANCE = 1e-4
GRID_AXES = {0: "nodes", 1: "columns", 2: "cuts"}


def load_model(run: Path) -> MetaTree:
    saved = torch.load(run / "checkpoint.pt", map_location="cpu")
    model = MetaTree(Config(**{**saved["config"], "layout": Layout(**saved["config"]["layout"])}))
    model.load_state_dict(saved["model"])
    return model.eval()


def small_inputs(examples: Examples) -> Inputs:
    """A node of each task, cut down so that a software GPU can run them in seconds."""
    tasks = examples.batch(torch.arange(len(examples))).inputs.task
    is_regression = tasks[:, examples.layout.channels["task"].index("regression")]
    cuts, live, columns, *rest = examples.batch(
        torch.stack([is_regression.argmin(), is_regression.argmax()])
    ).inputs
    return Inputs(
        cuts[:, :3, :8].contiguous(), live[:, :3, :8].contiguous(), columns[:, :3].contiguous(), *rest
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--run", type=Path, default=Path(".cache/run"))
    parser.add_argument("--examples", type=Path, default=Path(".cache/examples"))
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--layers", type=int, help="read the split out after only this many layers")
    flags = parser.parse_args()

    model = load_model(flags.run)
    if flags.layers is not None:
        del model.blocks[flags.layers :]
    inputs = small_inputs(Examples(flags.examples, shard_limit=1))
    flags.out.parent.mkdir(parents=True, exist_ok=True)
    # The older exporter at opset 17 gives a graph that runs wholly on WebGPU, and embeds no local paths.
    torch.onnx.export(
        model,
        tuple(inputs),
        flags.out,
        dynamo=False,
        opset_version=17,
        input_names=list(Inputs._fields),
        output_names=["logits"],
        dynamic_axes={
            "cuts": GRID_AXES,
            "live": GRID_AXES,
            "columns": {0: "nodes", 1: "columns"},
            "node": {0: "nodes"},
            "task": {0: "nodes"},
            "logits": {0: "nodes", 1: "outputs"},
        },
    )

    with torch.no_grad():
        logits = model(*inputs).numpy()
    feeds = {name: tensor.numpy() for name, tensor in inputs._asdict().items()}
    error = np.abs(onnxruntime.InferenceSession(flags.out).run(None, feeds)[0] - logits).max()
    if not error <= TOLERANCE:
        raise SystemExit(f"The export differs from PyTorch by {error}.")
    parity = {
        "inputs": {name: {"dims": x.shape, "data": x.ravel().tolist()} for name, x in feeds.items()},
        "logits": logits.ravel().tolist(),
    }
    flags.out.with_suffix(".parity.json").write_text(json.dumps(parity, separators=(",", ":")) + "\n")
    print(f"Wrote {flags.out}: {flags.out.stat().st_size} bytes, within {error:.1e} of PyTorch")


if __name__ == "__main__":
    main()
