"""What makes the site an app: its name and icons, its shortcuts, and its place in the share sheet."""

import json

from urlchips.messages import say
from urlchips.site.build.folder import Folder
from urlchips.tools import FIRST, TOOLS, page_path

SHARE = "share"  # Only the service worker answers there.
_SHORTCUTS = ("clean", "decode", "parse", "list")
_SHARED_FILES = "text/* message/rfc822 application/json application/xml .har .log .md .eml .csv .xlsx".split()


def manifest(folder: Folder, lang: str) -> str:
    """Browsers tell an installed app by its `id`, or without one by its `start_url`.

    An `id` is read from the origin, and we don't know the site's path. So it has none, and `start_url`, like
    the manifest's own address, must never change.
    """
    site = "../" * page_path(FIRST, lang).count("/") or "./"
    icons = [
        {
            "src": site + folder.path(f"icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for size in (192, 512)
        for use in ("any", "maskable")
    ]
    shortcuts = [
        {"name": say(f"page.{tool}.heading", lang), "url": TOOLS[tool].folder, "icons": icons[:1]}
        for tool in _SHORTCUTS
    ]
    # With GET, what is shared would stand in an address.
    fields = {
        "title": "title",
        "text": "text",
        "url": "url",
        "files": [{"name": "file", "accept": _SHARED_FILES}],
    }
    content = {
        "name": "urlchips",
        "short_name": "urlchips",
        "description": say("page.tagline", lang),
        "lang": lang,
        "start_url": "./",
        "scope": site,
        "display": "standalone",
        "background_color": "#f6f5f1",
        "theme_color": "#1d2233",
        "icons": icons,
        "shortcuts": shortcuts,
        "share_target": {
            "action": SHARE,
            "method": "POST",
            "enctype": "multipart/form-data",
            "params": fields,
        },
    }
    return json.dumps(content, indent=1, ensure_ascii=False)
