#!/usr/bin/env bash
# Builds the wheel, installs it in a fresh environment, and lints, type-checks and tests it. Then installs the last
# commit from its git URL. Needs Node, Python 3.11 or later, and Chromium.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

rm -rf python/dist
npm run build:python
npm run build:library # The tests compare Python with the command line.
python3 -m venv "$work/env"
export PATH="$work/env/bin:$PATH"
pip install --quiet --no-compile --requirement python/requirements.txt python/dist/*.whl

cd python
ruff check --config pyproject.toml . ../bench/python
ruff format --config pyproject.toml --check . ../bench/python
mypy copse

# From here on, only an installed package can be imported.
cd "$work"
pytest --quiet -p no:cacheprovider "$checkout/python"

pip uninstall --quiet --yes copse
pip install --quiet "git+file://$checkout#subdirectory=python"
pytest --quiet -p no:cacheprovider "$checkout/python/tests/test_docs.py"
