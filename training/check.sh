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
teaching=$work/teaching search=$work/search
npx tsx training/examples/write.ts --out "$teaching" --shards 1 --shard-size 20
python training/train.py --examples "$teaching" --out "$teaching/run" --steps 4 --batch 2
python training/export.py --examples "$teaching" --out "$work/teacher.onnx" "$teaching/run"

npx tsx training/examples/write.ts --out "$search" --shards 1 --shard-size 40 --teacher "$work/teacher.onnx"
python training/train.py --examples "$search" --out "$search/run" --steps 4
python training/train.py --examples "$search" --out "$search/run" --steps 8 | grep "from step 4"
python training/score.py --examples "$search" "$search/run"
python training/export.py --examples "$search" --out "$work/model.onnx" "$teaching/run" "$search/run"
npx tsx bench/accuracy/xor.ts --draws 2 --model "$work/model.onnx" | grep "^| model on fresh rows"
bash training/paper/check.sh
