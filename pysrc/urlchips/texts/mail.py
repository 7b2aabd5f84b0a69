"""Links in the text and HTML parts of a mail, to be read only: writing one would encode its part anew."""

import re
from collections.abc import Iterator
from email import message_from_string
from email.message import Message

from urlchips.limits import Refusal
from urlchips.texts import markup, plain
from urlchips.texts.escaping import Escaping, Freed
from urlchips.texts.link import Link

_QUOTED_PRINTABLE = Escaping(
    re.compile(r"=[ \t]*\r?\n|=[0-9A-Fa-f]{2}"),
    lambda escape: "" if escape.endswith("\n") else chr(int(escape[1:], 16)),
)


def find(text: str) -> Iterator[Link]:
    text = re.sub("[\ud800-\udfff]", "\ufffd", text)  # `email` would take them for bytes of its own
    try:
        parts = [part for part in message_from_string(text).walk() if part.get_content_maintype() == "text"]
    except RecursionError:
        raise Refusal("mail-depth") from None
    done = 0
    for part in parts:
        raw = str(part.get_payload())
        start = max(text.find(raw, done), done)
        done = start + len(raw)
        transfer = str(part.get("Content-Transfer-Encoding", "")).strip().lower()
        body = _decoded(part) if transfer in ("base64", "quoted-printable") else raw
        links = markup.find(body) if part.get_content_subtype() == "html" else plain.find(body)
        source = Freed(raw, _QUOTED_PRINTABLE if transfer == "quoted-printable" else Escaping())
        at = 0
        for link in links:
            # Base64 hides the place, so its links are all at the part's start.
            written = re.split("[^ -~]", body[link.start : link.end], maxsplit=1)[0]
            found = -1 if transfer == "base64" else source.text.find(written, at)
            first, at = (found, found + len(written)) if found >= 0 else (at, at)
            first, last = source.start(first), max(source.start(first), source.end(at))
            yield link._replace(start=start + first, end=start + last, locked="mail")


def _decoded(part: Message) -> str:
    import webencodings

    data = part.get_payload(decode=True)
    charset = webencodings.lookup(part.get_content_charset("utf-8")) or webencodings.UTF8
    text: str = webencodings.decode(data, charset, "replace")[0]
    return text
