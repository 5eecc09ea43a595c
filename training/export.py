"""Exports checkpoints as one ONNX file, with PyTorch's answers on two examples for the parity tests.

python training/export.py --examples .cache/search --out public/models/metatree.onnx TEACHING_RUN [SEARCH_RUN]

Without a search's run, the file can only teach, which is enough to write a search's examples.
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from torch import Tensor

from data import Examples
from model import JOBS, Config, MetaTree

TOLERANCE = 1e-4


def load_model(runs: list[Path], layers: int | None) -> MetaTree:
    saved = [torch.load(run / "checkpoint.pt", map_location="cpu") for run in runs]
    weights = {name: tensor for each in saved for name, tensor in each["model"].items()}
    jobs = [
        {name.removeprefix(f"{job}."): tensor for name, tensor in weights.items() if name.startswith(job)}
        for job in JOBS
    ]
    config = Config(**saved[0]["config"])
    if layers is not None:
        config = replace(config, layers=layers)
    return MetaTree(config, [job for job in jobs if job]).eval()


def small_inputs(examples: Examples) -> tuple[Tensor, Tensor]:
    """A node of each task, cut down so that a software GPU can run them in seconds."""
    nodes = examples.batch(torch.arange(len(examples)))["node"]
    is_regression = nodes[:, examples.channels["node"].index("regression")]
    batch = examples.batch(torch.stack([is_regression.argmin(), is_regression.argmax()]))
    return batch["cuts"][:, :3, :8].contiguous(), batch["node"]


def fold_constants(path: Path) -> None:
    """Copse opens a small model without the optimiser, which is slow to compile."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(path)
    onnxruntime.InferenceSession(path.read_bytes(), options)
    model = onnx.load(path)
    if any(node.op_type == "Cast" for node in model.graph.node):
        raise SystemExit("The graph has a Cast, which makes onnxruntime-web slow to open it.")
    del model.opset_import[1:]  # onnxruntime lists all of its own, though none is used.
    onnx.save(model, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("runs", type=Path, nargs="+")
    parser.add_argument("--examples", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--layers", type=int, help="keep only the first layers, to see what the rest add")
    flags = parser.parse_args()

    model = load_model(flags.runs, flags.layers)
    cuts, node = small_inputs(Examples(flags.examples, shard_limit=1))
    flags.out.parent.mkdir(parents=True, exist_ok=True)
    # The older exporter at opset 17 gives a graph that runs wholly on WebGPU, and embeds no local paths.
    torch.onnx.export(
        model,
        (cuts, node, torch.tensor(0)),
        flags.out,
        dynamo=False,
        opset_version=17,
        input_names=["cuts", "node", "job"],
        output_names=["outputs"],
        dynamic_axes={
            "cuts": {0: "nodes", 1: "columns", 2: "cuts"},
            "node": {0: "nodes"},
            "outputs": {0: "nodes", 1: "tokens"},
        },
    )
    fold_constants(flags.out)

    session = onnxruntime.InferenceSession(flags.out)
    feeds = {"cuts": cuts.numpy(), "node": node.numpy()}
    with torch.no_grad():
        outputs = [model(cuts, node, job).numpy() for job in torch.arange(len(model.stacks[0]))]
    exported = [session.run(None, {**feeds, "job": np.array(job)})[0] for job in range(len(outputs))]
    error = np.abs(np.subtract(exported, outputs)).max()
    if not error <= TOLERANCE:
        raise SystemExit(f"The export differs from PyTorch by {error}.")
    parity = {
        "inputs": {name: {"dims": x.shape, "data": x.ravel().tolist()} for name, x in feeds.items()},
        "outputs": [each.ravel().tolist() for each in outputs],
    }
    flags.out.with_suffix(".parity.json").write_text(json.dumps(parity, separators=(",", ":")) + "\n")
    print(f"Wrote {flags.out}: {flags.out.stat().st_size} bytes, within {error:.1e} of PyTorch")


if __name__ == "__main__":
    main()
