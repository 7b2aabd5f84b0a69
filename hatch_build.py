"""Builds the site into the package, so that whoever installs the wheel needs no Node."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        npm = shutil.which("npm")
        if npm is None:
            raise SystemExit("Building urlchips from source needs Node 20 or later, with npm.")
        subprocess.run([npm, "ci", "--include=dev", "--ignore-scripts"], cwd=self.root, check=True)
        subprocess.run(
            [sys.executable, "-m", "urlchips.site.build"], cwd=Path(self.root, "pysrc"), check=True
        )
