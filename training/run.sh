#!/usr/bin/env bash
# Makes the shipped model from nothing. Run it again to resume.
#   bash training/run.sh
# Needs `npm ci`, and the environment of training/environment.yml on PATH.
set -euo pipefail
cd "$(dirname "$0")/.."
teaching=.cache/teaching search=.cache/search

npx tsx training/examples/write.ts --out $teaching --shards 40
python training/train.py --examples $teaching --out $teaching/run --steps 10000 --batch 8
python training/export.py --examples $teaching --out $teaching/teacher.onnx $teaching/run

npx tsx training/examples/write.ts --out $search --shards 60 --teacher $teaching/teacher.onnx
python training/train.py --examples $search --out $search/run --steps 20000 --batch 32
python training/export.py --examples $search --out public/models/metatree.onnx $teaching/run $search/run
