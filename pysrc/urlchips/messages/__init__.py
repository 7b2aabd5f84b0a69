"""Every sentence the product says, one JSON catalogue for each language."""

import json
import pkgutil
from functools import cache

LANGUAGES = ("en", "de")


@cache
def catalogue(lang: str) -> dict[str, str]:
    messages: dict[str, str] = json.loads(pkgutil.get_data(__name__, f"{lang}.json") or b"")
    return messages


def language(tag: str) -> str:
    """The catalogue for a language tag or a locale, such as `de-DE` or `de_AT.UTF-8`. Else English."""
    if tag in LANGUAGES:
        return tag
    if not isinstance(tag, str):
        raise TypeError(f"lang must be a str, not {type(tag).__name__}")
    primary = tag.lower().replace("_", "-").partition(".")[0].partition("-")[0]
    return primary if primary in LANGUAGES else LANGUAGES[0]


def number(value: int, lang: str) -> str:
    return f"{value:,}".replace(",", catalogue(lang)["thousands"])


def say(key: str, lang: str = "en", /, **args: object) -> str:
    """The message `key` as plain text. With `count=1`, its `.one` form is used if it has one.

    An argument that can `explain` itself, such as a `Phrase`, does so in the same language.
    """
    messages = catalogue(lang)
    if not args:
        return messages[key]
    template = messages.get(f"{key}.one", messages[key]) if args.get("count") == 1 else messages[key]
    return template.format_map({name: _worded(value, lang) for name, value in args.items()})


def _worded(value: object, lang: str) -> object:
    if type(value) is int:
        return number(value, lang)
    return value.explain(lang) if hasattr(value, "explain") else value


class Phrase(str):
    """A message key among a finding's details, translated along with the finding."""

    __slots__ = ()

    def explain(self, lang: str) -> str:
        return say(self, lang)


def say_or(key: str, lang: str, fallback: str = "") -> str:
    """For a message that a record of some table may or may not have."""
    return catalogue(lang).get(key, fallback)
