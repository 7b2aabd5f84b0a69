"""A browser, and a file server that gzips as static hosts do, on a line of a given speed."""

import gzip
import mimetypes
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.support import chromium
from tests.support.driving import Tool
from urlchips.site import hosting

_CHUNK = 32_768


@cache
def _gzipped(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), 6)


class Line:
    """All connections share its bandwidth."""

    def __init__(self) -> None:
        self.bits_a_second: float | None = None
        self.sent: dict[str, int] = {}
        self._free_at, self._lock = 0.0, threading.Lock()

    def wait_for(self, size: int) -> None:
        if self.bits_a_second:
            with self._lock:
                # A late wake-up must not count as an idle line.
                self._free_at = max(self._free_at, time.monotonic() - 0.01) + 8 * size / self.bits_a_second
                delay = self._free_at - time.monotonic()
            time.sleep(max(delay, 0))


@contextmanager
def served(folder: Path, line: Line) -> Iterator[str]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            file = folder / (self.path[1:] + "index.html" * self.path.endswith("/"))
            if not file.is_file():
                self.send_error(404)
                return
            body, kind = _gzipped(file), hosting.Handler.extensions_map.get(file.suffix)
            line.sent[self.path] = len(body)
            self.send_response(200)
            self.send_header("Content-Type", kind or mimetypes.guess_type(file)[0] or "text/plain")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "max-age=600")  # as GitHub Pages has it
            self.end_headers()
            for at in range(0, len(body), _CHUNK):
                line.wait_for(len(chunk := body[at : at + _CHUNK]))
                self.wfile.write(chunk)

        def log_message(self, *_: object) -> None:
            pass

    with hosting.Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@contextmanager
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**chromium.launch_options())


@contextmanager
def running_tool() -> Iterator[Tool]:
    with served(hosting.built(), Line()) as site, browser() as running:
        page = running.new_page(service_workers="block")
        page.set_default_timeout(600_000)
        yield Tool(page).visit(site).load_bundles()
