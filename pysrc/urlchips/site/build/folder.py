"""The site's files, in memory until all are made. Assets get their content's hash in their name."""

import base64
import hashlib
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[4]
NODE_MODULES = SOURCE / "node_modules"


class Folder:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.hashed: dict[str, str] = {}  # an asset's plain name, and its name in assets/

    def add(self, path: str, content: str | bytes) -> None:
        self.files[path] = content.encode() if isinstance(content, str) else content

    def add_asset(self, name: str, content: bytes) -> str:
        stem, _, suffix = name.rpartition(".")
        self.hashed[name] = f"{stem}.{short_hash(content)}.{suffix}"
        self.add(self.path(name), content)
        return self.hashed[name]

    def path(self, name: str) -> str:
        return f"assets/{self.hashed[name]}"

    def integrity(self, path: str) -> str:
        return "sha256-" + base64.b64encode(hashlib.sha256(self.files[path]).digest()).decode()

    def write(self, target: Path) -> None:
        for path, content in self.files.items():
            (target / path).parent.mkdir(parents=True, exist_ok=True)
            (target / path).write_bytes(content)


def short_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def guide(tool: str, lang: str) -> str:
    return (SOURCE / f"static/guide/{lang}/{tool}.html").read_text("utf-8")
