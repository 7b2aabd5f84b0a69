"""The styles and scripts of the pages and of the widget, and the service worker."""

import json

from urlchips.messages import LANGUAGES, say
from urlchips.site.build.folder import Folder
from urlchips.site.build.node import bundle
from urlchips.tools import WIDGET_TOOLS, frame, links, tab_class
from urlchips.tools.state import State

FAILURES = ("wasm", "storage", "file", "other")


def add_page_files(folder: Folder) -> None:
    folder.add_asset("page.css", bundle("static/styles/page.css"))
    script = bundle(
        "static/scripts/page.js",
        RUNTIME=folder.hashed["runtime.js"],
        LANGUAGES=LANGUAGES,
        LINK_KEYS=links.KEYS,
    )
    folder.add_asset("page.js", script)


def add_widget_files(folder: Folder) -> None:
    """Host pages name these three, so they carry no hash."""
    styles = bundle("static/styles/widget.css")
    folder.add("embed.css", styles)
    script = bundle(
        "static/scripts/embed.js",
        RUNTIME=folder.hashed["runtime.js"],
        STYLES=folder.add_asset("styles.js", f"export default {json.dumps(styles.decode())}".encode()),
        LINK_KEYS=[key for key in links.KEYS if key not in ("other", "do")],
        SHELLS={lang: {name: shell(name, lang) for name in WIDGET_TOOLS} for lang in LANGUAGES},
        MESSAGES={
            lang: {key: say(f"start.{key}", lang) for key in ("touch", "loading", *FAILURES)}
            for lang in LANGUAGES
        },
    )
    folder.add("embed.js", script)
    folder.add("embed-resize.js", bundle("static/scripts/embed-resize.js", "--format=iife"))


def shell(name: str, lang: str) -> str:
    return frame.unanswered(State(tab_class(name)(), lang, compact=True))


def add_service_worker(folder: Folder, build_id: str) -> None:
    files = {
        path.removesuffix("index.html"): folder.integrity(path) if path.startswith("assets/") else ""
        for path in folder.files
    }
    folder.add("sw.js", bundle("static/scripts/sw.js", "--format=iife", BUILD=build_id, FILES=files))
