"""Redacting one input, which may be a link, a sentence or a whole request."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from urlchips import requests
from urlchips.checks.rules.secrets import secrets_of
from urlchips.checks.subject import Setting, Subject
from urlchips.patterns import regex
from urlchips.redaction.hiding import Redaction, named, redaction
from urlchips.redaction.hits import Hit, of_secrets
from urlchips.redaction.search import search
from urlchips.redaction.survey import Survey, finished, surveying
from urlchips.url.splice import apply_all

_WORDS = regex(r"\A\s*+[^\s=/]++\s++\S|(?<!;) [\w.-]++=")  # before the first link or pair, or between two
_HAS_STRUCTURE = regex(r"""\A\s*+[\[{]\s*+[\[{"']|\S\s*?[\r\n]\s*+\S+ """)


def without_secrets(
    subject: Subject, hide: Collection[str], restore: Collection[str], flipped: frozenset[str]
) -> tuple[str, Redaction]:
    survey = _surveyed(subject.text, subject.setting, tuple(hide))
    done = redaction(survey, flipped | named(survey, restore))
    text = apply_all(subject.text, done.splices)
    if text != subject.text and not (restore or flipped or _has_structure(text)):
        # Hiding a raw password can change how the rest of a link reads.
        text = without_secrets(Subject(text, subject.setting), (), (), flipped)[0]
    return text, done


@lru_cache(maxsize=2)
def _surveyed(text: str, setting: Setting, hide: tuple[str, ...]) -> Survey:
    return finished(surveying(text, _hits(Subject(text, setting)), hide))


def _has_structure(text: str) -> bool:
    return requests.may_be_one(text) or bool(_HAS_STRUCTURE.search(text[:2000]))


def _hits(subject: Subject) -> Iterator[Hit]:
    """Read as one link, a value may hold spaces and quotes. Amid words or in JSON, those end it."""
    text = subject.text
    is_one = not (_has_structure(text) or subject.extent.around == "text" or _WORDS.search(text))
    if is_one:
        yield from of_secrets(text, secrets_of(subject))
    if not is_one or not re.fullmatch(r"""https?://[^\s"'<>]*+""", text):
        yield from search(text)
