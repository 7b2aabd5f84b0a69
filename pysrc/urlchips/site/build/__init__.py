"""Builds the site from a checkout. It needs Node, so a wheel carries the result instead of this code."""

import shutil
from pathlib import Path

from urlchips.site.build import pages, scripts
from urlchips.site.build.folder import NODE_MODULES, SOURCE, Folder
from urlchips.site.build.licences import notices
from urlchips.site.build.runtime import add_runtime


def build(target: Path) -> None:
    if not (NODE_MODULES / "pyodide").is_dir():
        raise SystemExit("The site's build tools are missing. Run `npm ci` first.")
    folder = Folder()
    add_runtime(folder)
    for icon in sorted((SOURCE / "static/icons").iterdir()):
        folder.add_asset(icon.name, icon.read_bytes())
    scripts.add_page_files(folder)
    scripts.add_widget_files(folder)
    folder.add("licences.txt", notices())
    build_id = pages.add_pages(folder)
    scripts.add_service_worker(folder, build_id)
    folder.add(".nojekyll", "")
    shutil.rmtree(target, ignore_errors=True)
    folder.write(target)
