"""The names of campaign tags, and which of them a wrong name stands for."""

import re
from functools import lru_cache

from urlchips.codec.decoding import decode
from urlchips.patterns import regex
from urlchips.url.splice import between

# All that Google Analytics reads, without their `utm_`.
KEYS = (
    "source", "medium", "campaign", "term", "content",
    "id", "source_platform", "creative_format", "marketing_tactic",
)  # fmt: skip
# Translations and short forms. Beside the right name, one of these is a company's own tag.
_OTHER_WORDS = {
    "source": "quelle herkunft fuente fonte origem bron src",
    "medium": "media medio meio med",
    "campaign": "kampagne campagne campagna campana campaña campanha kampania kampanj camp cmp",
    "term": "begriff suchbegriff termino término",
    "content": "inhalt contenu contenido contenuto conteudo inhoud",
}
# Words in their own right, though a slip away from a key.
_WORDS = ("course", "team", "perm", "context", "contest", "consent", "convent")
# Not `mtm_`, `itm_` or `stm_`, which other tools read.
_NAME = regex(r"\s*(?:(?P<utm>utm)|umt|tum|utn|uttm|u[tm](?=_))(?P<key>[\w\s.-]{2,40})")
_SEPARATORS = regex(r"[\s_.-]")
_BY_LETTERS = {key.replace("_", ""): key for key in KEYS}
_BY_OTHER_WORD = {word: key for key, words in _OTHER_WORDS.items() for word in words.split()}
_LONGEST = 200
START = r"(?i:ut[mnt_]|um[t_]|tum)"  # of any name that is a tag or stands for one


def plain(typed: str) -> str:
    return decode(typed[:_LONGEST], "form")


def may_be_tag(typed: str) -> bool:
    return bool(re.match(START, plain(typed).lstrip()))


@lru_cache(maxsize=1024)
def spelt(name: str) -> str | None:
    """The tag that `name` spells, rightly or not."""
    match = _NAME.fullmatch(name.lower())
    letters = _SEPARATORS.sub("", match["key"]) if match else ""
    key = _BY_LETTERS.get(letters)
    # With a digit, as in `utm_content2`, it is a second tag of the kind.
    if not key and match and match["utm"] and letters.isalpha() and letters not in _WORDS:
        key = next((key for right, key in _BY_LETTERS.items() if _is_slip(letters, right)), None)
    return key and f"utm_{key}"


def reworded(name: str) -> str | None:
    """The tag that `name` has another word for."""
    match = _NAME.fullmatch(name.lower())
    key = _BY_OTHER_WORD.get(_SEPARATORS.sub("", match["key"])) if match and match["utm"] else None
    return key and f"utm_{key}"


def _is_slip(typed: str, right: str) -> bool:
    """One letter is wrong, missing or extra, or the right ones are out of order."""
    change = between(right, typed)
    is_one_letter = change.end - change.start <= 1 and len(change.text) <= 1
    return len(right) > 2 and (is_one_letter or sorted(typed) == sorted(right))
