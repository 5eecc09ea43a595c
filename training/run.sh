#!/usr/bin/env bash
# Makes the shipped model from nothing: examples, training, export. Run it again to resume.
#   bash training/run.sh [flags for train.py]
# Needs `npm ci`, and the environment of training/environment.yml on PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

npx tsx training/examples/write.ts --shards 50
python training/train.py "$@"
python training/export.py --out public/models/metatree.onnx
