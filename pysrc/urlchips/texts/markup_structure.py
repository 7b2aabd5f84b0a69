"""What `html.parser` and Expat make of a text, for reading it back."""

from html.parser import HTMLParser
from xml.parsers import expat

from urlchips.codec.sets import SURROGATE
from urlchips.patterns import regex
from urlchips.texts.read_back import Malformed, Part, Piece

_DOCUMENT = regex(r"<\?xml\s|<!DOCTYPE")


class _Html(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[Piece] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.pieces += [f"<{tag}", *(f"{name}={value}" for name, value in attrs)]

    def handle_endtag(self, tag: str) -> None:
        self.pieces.append(f"</{tag}")

    def handle_data(self, data: str) -> None:
        self.pieces.append(data)

    def handle_comment(self, data: str) -> None:
        self.pieces.append(Part(data, html) if data.startswith("[if ") else data)

    handle_pi = handle_data


def html(text: str) -> list[Piece]:
    """`close` isn't called, as older Pythons take quadratic time for it. They also fail on `<![`."""
    parser = _Html()
    parser.feed(text.replace("<![", "<!_"))
    return [*parser.pieces, parser.rawdata]


def xml(text: str) -> list[Piece]:
    """A fragment counts too. No entity is expanded or fetched."""
    text = SURROGATE.sub("\ufffd", text).lstrip("\ufeff")
    above = text[: len(text) - len(text.lstrip())].count("\n")
    pieces: list[Piece] = []
    run: list[str] = []  # of characters, which come in bits

    def add(*new: str) -> None:
        pieces.extend(["".join(run), *new])
        run.clear()

    parser = expat.ParserCreate()
    parser.UseForeignDTD(True)  # `&nbsp;` may be defined there.
    parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
    parser.StartElementHandler = lambda name, given: add(f"<{name}", *map("=".join, given.items()))
    parser.EndElementHandler = lambda name: add(f"</{name}")
    parser.CharacterDataHandler, parser.DefaultHandler = run.append, add
    try:
        parser.Parse(text.lstrip() if _DOCUMENT.search(text, 0, 2000) else f"<_>{text.lstrip()}</_>", True)
    except expat.ExpatError as error:
        raise Malformed(above + error.lineno) from None
    return pieces
