"""The built site: where it is, copying it out, and serving it on this machine."""

import errno
import html
import re
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import urljoin

from urlchips.codec.encoding import encode
from urlchips.limits import Refusal
from urlchips.tools import PAGES, surroundings

BUILT = Path(__file__).parent / "dist"
_USUAL_PORT = 8000


def built() -> Path:
    if not (BUILT / "sw.js").exists():
        raise Refusal("site-missing")
    return BUILT


def write_site(folder: Path, url: str | None = None) -> None:
    """Nothing in `folder` is deleted. Pages come last, so that they never ask for a missing file."""
    site = encode(url or "", "uri", keep_escapes=True).rstrip("/") + "/"
    has_manual = (folder / surroundings.MANUAL / "index.html").is_file()
    files = [path for path in built().rglob("*") if path.is_file()]
    for source in sorted(files, key=lambda path: (path.name == "sw.js", path.parent.name != "assets")):
        path = source.relative_to(BUILT)
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        if source.name == "index.html":
            page, place = source.read_text("utf-8"), path.as_posix().removesuffix("index.html")
            page = _with_address(page, site + place) if url else page
            (folder / path).write_text(_with_manual(page, place) if has_manual else page, "utf-8")
        elif source.name == "sw.js" and has_manual:
            # A browser renews the pages that it has stored only when this file changes.
            (folder / path).write_bytes(source.read_bytes() + b"// with the manual\n")
        else:
            shutil.copyfile(source, folder / path)
    if url:
        (folder / "sitemap.xml").write_text(_sitemap(site), "utf-8")


def _with_address(page: str, address: str) -> str:
    """Search engines take canonical and `hreflang` links only with a whole URL."""
    alternate = r'(<link rel="alternate" [^>]*href=")([^"]*)'
    page = re.sub(alternate, lambda link: link[1] + html.escape(urljoin(address, link[2])), page)
    return page.replace("</title>", f'</title>\n    <link rel="canonical" href="{html.escape(address)}">', 1)


def _with_manual(page: str, place: str) -> str:
    guide, (_, lang) = '<article class="guide">', PAGES[place]
    return page.replace(guide, str(surroundings.manual(lang, "../" * place.count("/"))) + guide, 1)


def _sitemap(site: str) -> str:
    entries = "".join(f"  <url><loc>{html.escape(site + path)}</loc></url>\n" for path in PAGES)
    root = '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{root}\n{entries}</urlset>\n'


def write_widget_files(folder: Path) -> None:
    """What a host of `<url-chips>` needs: no pages, and no service worker."""
    shutil.copytree(built() / "assets", folder / "assets", dirs_exist_ok=True)
    for name in ("embed.js", "embed.css", "licences.txt"):
        shutil.copyfile(BUILT / name, folder / name)


class Handler(SimpleHTTPRequestHandler):
    # What the system says about these differs from one machine to the next.
    extensions_map: ClassVar = {  # type: ignore[misc]
        ".js": "text/javascript",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
    }

    def end_headers(self) -> None:
        is_hashed = "/assets/" in getattr(self, "path", "")
        self.send_header("Cache-Control", "max-age=31536000, immutable" if is_hashed else "no-cache")
        self.send_header("Access-Control-Allow-Origin", "*")  # so that local pages can embed it
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:  # noqa: A002, ANN401
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser that hangs up mid-file is no news."""


def server(port: int | None = None) -> Server:
    handler = partial(Handler, directory=str(built()))
    try:
        return Server(("127.0.0.1", _USUAL_PORT if port is None else port), handler)
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return Server(("127.0.0.1", 0), handler)
        raise Refusal("port", port=str(port or _USUAL_PORT), reason=error.strerror) from None
