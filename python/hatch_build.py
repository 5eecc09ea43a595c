"""Builds the package's JavaScript, which takes Node. Installing the finished wheel does not."""

import shutil
import subprocess
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildJavaScript(BuildHookInterface):
    def initialize(self, version, build_data):
        checkout = Path(self.root).parent
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError(
                "Building Copse from its source needs Node.js and npm. A built wheel does not."
            )
        subprocess.run([npm, "run", "setup"], cwd=checkout, check=True)
        subprocess.run([npm, "exec", "--no", "tsx", "scripts/build-python.ts"], cwd=checkout, check=True)
        build_data["force_include"][str(checkout / "LICENSE")] = "copse/LICENSE"
