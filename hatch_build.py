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
    def dependencies(self) -> list[str]:
        """The installer puts these into the build's own environment, apart from the user's versions."""
        if _known_obstacle():
            return []
        lines = Path(self.root, "site-requirements.txt").read_text("utf-8").splitlines()
        return [line for line in lines if line and not line.startswith("#")]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        obstacle = _known_obstacle() or _build_site(self.root)
        if obstacle is None:
            # Only now, so that what an earlier build left behind doesn't ship with newer code.
            build_data["artifacts"].append("pysrc/urlchips/site/dist")
        elif _is_required():
            raise SystemExit(f"The site of urlchips can't be built, as {obstacle}.")
        else:
            self.app.display_warning(
                f"warning: urlchips is built without its site, as {obstacle}. The command and the API "
                "work, apart from `site`, `serve` and widgets."
            )


def _is_required() -> bool:
    return bool(os.environ.get("URLCHIPS_REQUIRE_SITE"))


def _known_obstacle() -> str | None:
    if not shutil.which("npm"):
        return "it needs Node 20 or later, with npm"
    if os.environ.get("PRE_COMMIT") and not _is_required():
        return "a pre-commit hook has no use for it"
    return None


def _build_site(root: str) -> str | None:
    """What stood in the way, if anything."""
    npm = shutil.which("npm") or "npm"  # Windows needs its whole name.
    if subprocess.run([npm, "ci", "--include=dev", "--ignore-scripts"], cwd=root).returncode:
        return "`npm ci` failed"
    if subprocess.run([sys.executable, "-m", "urlchips.site.build"], cwd=Path(root, "pysrc")).returncode:
        return "its build failed (it needs Node 20 or later, and the libraries in site-requirements.txt)"
    return None
