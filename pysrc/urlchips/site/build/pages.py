"""The HTML pages and manifests. The first paint comes from the views that the live page uses."""

import json
from string import Template

from markupsafe import Markup, escape

from urlchips.messages import LANGUAGES, catalogue, say
from urlchips.site.build.folder import SOURCE, Folder, short_hash
from urlchips.site.build.scripts import FAILURES, shell
from urlchips.tools.actions import starting
from urlchips.tools.frame import tool
from urlchips.tools.sharing import language_folder
from urlchips.views.html import join, tag

_BUILD = "BUILD-ID"


def add_pages(folder: Folder) -> str:
    """Returns the build's id, a hash of all files, which each page carries too."""
    pages = {}
    for lang in LANGUAGES:
        here, values = language_folder(lang), _values(folder, lang)
        pages[f"{here}index.html"] = _filled("index.html", values, tool=tool(starting("", lang)))
        pages[f"{here}embed.html"] = _filled("static/embed.html", values, tool=Markup(shell("encode", lang)))
        folder.add(f"{here}manifest.webmanifest", _manifest(folder, lang))
    worker = (SOURCE / "static/scripts/sw.js").read_bytes()
    build_id = short_hash(b"".join([*folder.files.values(), *map(str.encode, pages.values()), worker]))
    for path, page in pages.items():
        folder.add(path, page.replace(_BUILD, build_id))
    return build_id


def _filled(template: str, values: dict[str, str], **more: str) -> Markup:
    text = (SOURCE / template).read_text("utf-8")
    return Markup(Template(text).substitute({name: escape(value) for name, value in (values | more).items()}))


def _site(lang: str) -> str:
    return "../" if language_folder(lang) else "./"


def _values(folder: Folder, lang: str) -> dict[str, str]:
    site = _site(lang)

    def asset(name: str) -> str:
        return site + folder.path(name)

    pages = {other: site + language_folder(other) for other in LANGUAGES}
    values = {key.replace(".", "_"): text for key, text in catalogue(lang).items() if key.startswith("page.")}
    modules, files = ("runtime.js", "pyodide.js", "pyscript.js"), ("python.wasm", "stdlib.gzip", "app.gzip")
    values |= {
        "lang": lang,
        "build": _BUILD,
        "site": site,
        "logo": asset("icon.svg"),
        "touch_icon": asset("icon-192.png"),
        "styles": asset("page.css"),
        "script": asset("page.js"),
        "preloads": join(
            (tag("link", rel="modulepreload", href=asset(name)) for name in modules),
            (
                tag("link", rel="preload", href=asset(name), crossorigin=True, **{"as": "fetch"})
                for name in files
            ),
        ),
        "alternates": join(
            tag("link", rel="alternate", hreflang=other, href=page)
            for other, page in (pages | {"x-default": site}).items()
        ),
        "languages": join(
            tag("a", say("page.language", other), href=page, hreflang=other, lang=other)
            for other, page in pages.items()
            if other != lang
        ),
        "start": _start(lang),
        "guide": Markup((SOURCE / f"static/guide/{lang}.html").read_text("utf-8")),
    }
    return values | {"head": _filled("static/head.html", values)}


def _start(lang: str) -> Markup:
    """The progress of the start, and what the start-up script says if it fails or never arrives."""
    loading = say("start.loading", lang)
    retry = tag("a", say("start.retry", lang), href="", data_reload=True)
    return tag(
        "div.start",
        tag("progress", value=0, aria_label=loading),
        tag("span.loading", loading),
        tag("p.failure", tag("span", say("start.file", lang), role="alert"), retry),
        **{f"data_{key}": say(f"start.{key}", lang) for key in (*FAILURES, "handover")},
    )


def _manifest(folder: Folder, lang: str) -> str:
    icons = [
        {"src": _site(lang) + folder.path(f"icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "name": "urlchips",
        "short_name": "urlchips",
        "description": say("page.tagline", lang),
        "lang": lang,
        "start_url": "./",
        "scope": _site(lang),
        "display": "standalone",
        "background_color": "#f6f5f1",
        "theme_color": "#1d2233",
        "icons": [icon | {"type": "image/png"} for icon in icons],
    }
    return json.dumps(manifest, indent=1, ensure_ascii=False)
