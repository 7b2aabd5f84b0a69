"""The README and the pages of docs/, as tests read them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCS = sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob("docs/**/*.md"))
PAGES = ["README.md", "CONTRIBUTING.md", *DOCS]


def read(page):
    return (ROOT / page).read_text("utf-8")


def blocks(page, language):
    """The contents of the page's fenced blocks in that language."""
    fences = re.findall(r"(?ms)^(`{3,})(\w+)\n(.*?)^\1$", read(page))
    return [content for _, named, content in fences if named == language]


def rows(page, *header):
    """The cells of each row, in all of the page's tables whose header starts so."""
    found = []
    for table in re.findall(r"(?m)(?:^\|.*\n)+", read(page)):
        head, _, *body = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines())
        found += body * (head[: len(header)] == list(header))
    return found


def quoted(cell):
    return re.findall(r"`([^`]+)`", cell)
