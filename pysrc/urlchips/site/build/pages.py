"""A page for each tab in each language. The first paint comes from the views that the live page uses."""

from string import Template

from markupsafe import Markup, escape

from urlchips.messages import LANGUAGES, say
from urlchips.site.build.folder import SOURCE, Folder, guide, short_hash
from urlchips.site.build.manifest import manifest
from urlchips.site.build.scripts import CLEAN_SCRIPT, FAILURES, shell
from urlchips.tools import FIRST, PAGES, page_path, surroundings
from urlchips.tools.actions import starting
from urlchips.tools.frame import tool
from urlchips.tools.links import fragment
from urlchips.tools.tab import finished
from urlchips.views.html import join, tag

_BUILD = "BUILD-ID"


def add_pages(folder: Folder) -> str:
    """Returns the build's id, a hash of all files, which each page carries too."""
    pages = {}
    for path, (name, lang) in PAGES.items():
        values, first_paint = _values(folder, name, lang), finished(starting(fragment({"tool": name}), lang))
        pages[f"{path}index.html"] = _filled("index.html", values, tool=tool(first_paint))
        if name == FIRST:
            pages[f"{path}embed.html"] = _filled("static/embed.html", values, tool=Markup(shell(name, lang)))
            folder.add(f"{path}manifest.webmanifest", manifest(folder, lang))
    worker = (SOURCE / "static/scripts/sw.js").read_bytes()
    build_id = short_hash(b"".join([*folder.files.values(), *map(str.encode, pages.values()), worker]))
    for path, page in pages.items():
        folder.add(path, page.replace(_BUILD, build_id))
    return build_id


def _filled(template: str, values: dict[str, str], **more: str) -> Markup:
    text = (SOURCE / template).read_text("utf-8")
    return Markup(Template(text).substitute({name: escape(value) for name, value in (values | more).items()}))


def _values(folder: Folder, name: str, lang: str) -> dict[str, str]:
    site = "../" * page_path(name, lang).count("/") or "./"

    def asset(name: str) -> str:
        return site + folder.path(name)

    pages = {other: site + page_path(name, other) for other in LANGUAGES}
    modules, files = ("runtime.js", "pyodide.js", "pyscript.js"), ("python.wasm", "stdlib.gzip", "app.gzip")
    values: dict[str, str] = {
        "name": name,
        "title": say(f"page.{name}.title", lang),
        "description": say(f"page.{name}.description", lang),
        "noscript": say("page.noscript", lang),
        "manifest": f"{site}{page_path(FIRST, lang)}manifest.webmanifest",
        "lang": lang,
        "build": _BUILD,
        "site": site,
        "logo": asset("icon.svg"),
        "touch_icon": asset("icon-192.png"),
        "styles": asset("page.css"),
        "script": asset(CLEAN_SCRIPT if name == "clean" else "page.js"),
        "preloads": join(
            (tag("link", rel="modulepreload", href=asset(name)) for name in modules),
            (
                tag("link", rel="preload", href=asset(name), crossorigin=True, **{"as": "fetch"})
                for name in files
            ),
        ),
        "alternates": join(
            tag("link", rel="alternate", hreflang=other, href=page)
            for other, page in (pages | {"x-default": pages[LANGUAGES[0]]}).items()
        ),
        "titles": surroundings.titles(name, lang),
        "navigation": surroundings.navigation(name, lang, site),
        "privacy": surroundings.privacy(lang),
        "footer": surroundings.footer(lang, site),
        "start": _start(lang),
        "guide": Markup(guide(name, lang)),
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
        **{f"data_{key}": say(f"start.{key}", lang) for key in (*FAILURES, "handover", "paste")},
    )
