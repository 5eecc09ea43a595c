#!/usr/bin/env bash
# Lints and type-checks training/, then takes a few steps from examples to an export that the learner runs.
# Needs the environment of training/environment.yml on PATH.
set -euo pipefail
cd "$(dirname "$0")"
ruff check .
ruff format --check .
mypy .
ruff check --config pyproject.toml ../engines
cd ..

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
npx tsx training/examples/write.ts --out "$work/examples" --shards 1 --shard-size 40
python training/train.py --examples "$work/examples" --out "$work/run" --steps 4
python training/train.py --examples "$work/examples" --out "$work/run" --steps 8 | grep "from step 4"
python training/score.py --examples "$work/examples" "$work/run"
python training/export.py --examples "$work/examples" --run "$work/run" --out "$work/model.onnx"
npx tsx bench/accuracy/xor.ts --draws 2 --model "$work/model.onnx" | grep "^| model on fresh rows"
bash training/paper/check.sh
