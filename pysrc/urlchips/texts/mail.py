"""Links in the text and HTML parts of a mail, to be read only: writing one would encode its part anew."""

import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_string
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.message import Message

from urlchips.limits import Refusal
from urlchips.patterns import regex
from urlchips.quoting.escaping import Escaping, Freed
from urlchips.texts import markup, plain
from urlchips.texts.link import Gap, Link, inside
from urlchips.url.scan.starts import starts

_QUOTED_PRINTABLE = Escaping(
    regex(r"=[ \t]*\r?\n|=[0-9A-Fa-f]{2}"),
    lambda escape: "" if escape.endswith("\n") else chr(int(escape[1:], 16)),
)
_ENCODED, _AS_IT_IS = ("base64", "quoted-printable"), ("", "7bit", "8bit", "binary")
_PART_HEADER = regex(r"(?im)^Content-Transfer-Encoding: *(?:base64|quoted-printable)")
# RFC 3676: a line that ends in a space goes on in the next, if both are quoted equally deep.
_FLOWED = Escaping(regex(r"(?<!^--)(?<!\n--) \r?\n>*+ ?"), lambda _: "")
_BEFORE_ANOTHER_DEPTH = regex(r"(?m)^(>*+)(.*) (?=\r?\n(?!\1(?!>)))")
# No format counts these as links, but whoever looks into a mail must know of them.
_SCRIPT = regex(r"""(?i)\b(?:href|src|action) *= *["']? *(javascript:|vbscript:|data:(?!image/(?!svg)))""")
_MOST_PARAMETERS = 200


class _Part(Message):
    def set_raw(self, name: str, value: str) -> None:
        """`email` takes quadratic time for a header's parameters."""
        if name.lower().startswith("content-") and value.count(";") > _MOST_PARAMETERS:
            raise Refusal("mail-header", name=name[:60], limit=_MOST_PARAMETERS)
        super().set_raw(name, value)


def find(text: str) -> Iterator[Link | Gap]:
    text = re.sub("[\ud800-\udfff]", "\ufffd", text)  # `email` would take them for bytes of its own
    try:
        parts = list(message_from_string(text, _Part).walk())
    except RecursionError:
        raise Refusal("mail-depth") from None
    done = 0
    for part in parts:
        start = done
        if not part.is_multipart():
            raw = str(part.get_payload())
            start = max(text.find(raw, done), done)
            done = start + len(raw)
            # One whose parts can't be told apart is read as a text, for what that is worth.
            if part.get_content_maintype() in ("text", "multipart"):
                yield from _in_part(part, raw, start)
            elif raw.strip():
                yield Gap("attachment", start, _name(part))
        if _is_broken(part):
            yield Gap("broken-mail", start)


def _is_broken(part: Message) -> bool:
    """Once its body has been decoded. Text outside all parts may be one whose boundary was damaged."""
    if part.is_multipart():
        outside = f"{part.preamble or ''}\n{part.epilogue or ''}"
        return bool(part.defects or _PART_HEADER.search(outside) or list(starts(outside)))
    is_unknown = _transfer(part) not in _ENCODED + _AS_IT_IS
    has_more_parts = _transfer(part) in _AS_IT_IS and _PART_HEADER.search(str(part.get_payload()))
    return bool(part.defects or is_unknown or has_more_parts)


def _name(part: Message) -> str:
    name = part.get_filename() or part.get_content_type()
    with suppress(HeaderParseError, LookupError, ValueError):
        return str(make_header(decode_header(name[:1000])))
    return name


def _transfer(part: Message) -> str:
    return str(part.get("Content-Transfer-Encoding", "")).strip().lower()


def _in_part(part: Message, raw: str, start: int) -> Iterator[Link | Gap]:
    transfer = _transfer(part)
    body = _decoded(part, raw) if transfer in _ENCODED else raw
    source = Freed(raw, _QUOTED_PRINTABLE if transfer == "quoted-printable" else Escaping())
    yield from (Gap("script", start, found[1].lower()) for found in _SCRIPT.finditer(body))
    at = 0
    for link in markup.find(body) if part.get_content_subtype() == "html" else _in_words(part, body):
        if isinstance(link, Gap):
            yield link._replace(start=start)
            continue
        # Base64 hides the place, so its links are all at the part's start.
        written = re.split("[^ -~]", body[link.start : link.end], maxsplit=1)[0]
        found = -1 if transfer == "base64" else source.text.find(written, at)
        first, at = (found, found + len(written)) if found >= 0 else (at, at)
        first, last = source.start(first), max(source.start(first), source.end(at))
        yield link._replace(start=start + first, end=start + last, locked="mail")


def _in_words(part: Message, body: str) -> Iterator[Link]:
    """Without `delsp`, the space at a flowed line's end is the text's own, and ends a link."""
    is_flowed = [str(part.get_param(name)).lower() for name in ("format", "delsp")] == ["flowed", "yes"]
    body = _BEFORE_ANOTHER_DEPTH.sub("\\1\\2\t", body) if is_flowed else body
    for link in inside(body, 0, len(body), _FLOWED if is_flowed else Escaping(), plain.find):
        # Mail programs write a link with a label as `label<link>`.
        label = re.search(r"[^\s<>]+(?=<\Z)", body[max(link.start - 300, 0) : link.start])
        yield link._replace(label=label[0]) if label else link


def _decoded(part: Message, raw: str) -> str:
    import webencodings

    if _transfer(part) == "quoted-printable":  # A server may pad a line, which `email` doesn't undo.
        part.set_payload(re.sub(r"=[ \t]++(?=\r?\n)", "=", raw))
    data = part.get_payload(decode=True)
    charset = webencodings.lookup(part.get_content_charset("utf-8")) or webencodings.UTF8
    text: str = webencodings.decode(data, charset, "replace")[0]
    return text
