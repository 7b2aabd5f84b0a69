"""A plain file server, with no special headers, that tests can watch, break and stop."""

import threading
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

from urlchips.site import hosting


class Served:
    def __init__(self, folder, headers=None):
        self.folder = Path(folder)
        self.requests = []
        self.missing = set()  # A path that holds one of these gets a 404.
        self.gate = threading.Event()  # While it is cleared, Python's binary doesn't arrive.
        self.gate.set()
        served = self

        class Handler(SimpleHTTPRequestHandler):
            def __init__(self, *args):
                super().__init__(*args, directory=str(folder))

            def do_GET(self):
                served.requests.append(self.path)
                if self.path.endswith(".wasm"):
                    served.gate.wait(60)
                if any(part in self.path for part in served.missing):
                    self.send_error(404)
                else:
                    super().do_GET()

            def end_headers(self):
                for name, value in (headers or {}).items():
                    self.send_header(name, value)
                super().end_headers()

            def log_message(self, *args):
                pass

        self._server = hosting.Server(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def with_site(self, path="tools/urls/"):
        """Put a copy of the site under `path`, and return its address."""
        hosting.write_site(self.folder / path)
        return f"{self.origin}/{path}"

    def stop(self):
        self.gate.set()
        self._server.shutdown()
        self._server.server_close()
