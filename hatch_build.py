"""Builds the site into the package, so that whoever installs the wheel needs no Node.

Where that can't be done the package goes without it, as the command and the API don't need it.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        is_required = bool(os.environ.get("URLCHIPS_REQUIRE_SITE"))
        obstacle = _build_site(self.root, is_required=is_required)
        if obstacle is None:
            # Only now, so that what an earlier build left behind doesn't ship with newer code.
            build_data["artifacts"].append("pysrc/urlchips/site/dist")
        elif is_required:
            raise SystemExit(f"The site of urlchips can't be built, as {obstacle}.")
        else:
            self.app.display_warning(
                f"warning: urlchips is built without its site, as {obstacle}. The command and the API "
                "work, apart from `site`, `serve` and widgets."
            )


def _build_site(root: str, *, is_required: bool) -> str | None:
    """What stood in the way, if anything."""
    npm = shutil.which("npm")
    if npm is None:
        return "it needs Node 20 or later, with npm"
    if os.environ.get("PRE_COMMIT") and not is_required:
        return "a pre-commit hook has no use for it"
    if subprocess.run([npm, "ci", "--include=dev", "--ignore-scripts"], cwd=root).returncode:
        return "`npm ci` failed"
    if subprocess.run([sys.executable, "-m", "urlchips.site.build"], cwd=Path(root, "pysrc")).returncode:
        return "its build failed (it needs Node 20 or later)"
    return None
