"""The ways in which links get damaged, to measure repair by. The benchmarks report the full figures."""

import json
import random
import re
from urllib.parse import quote, unquote

from tests import shared
from urlchips.checks.repair import repair


def _component(text):
    return quote(text, safe="")


def _in_value(change):
    return lambda url, value, pick: url.replace(value, change(value))


def _windows(data):
    return "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in data)


def _invisible(url, value, pick):
    at = pick.randrange(1, len(url))
    return url[:at] + pick.choice("\u200b\u200e\ufeff\xad\u2060\n") + url[at:]


def _defanged(url, value, pick):
    return re.sub(r"^http(s?://[^/?#]*)", lambda start: "hxxp" + start[1].replace(".", "[.]"), url)


KINDS = {
    "double encoding": _in_value(_component),
    "triple encoding": _in_value(lambda value: _component(_component(value))),
    "whole link encoded": lambda url, value, pick: _component(url),
    "mojibake": _in_value(lambda value: _component(_windows(unquote(value).encode()))),
    "HTML escapes": lambda url, value, pick: url.replace("&", pick.choice(["&amp;", "&#038;", "&amp;amp;"])),
    "JSON escapes": lambda url, value, pick: (
        json.dumps(url, ensure_ascii=False)[1:-1].replace("/", r"\/").replace("&", r"\u0026")
    ),
    "defanged": _defanged,
    "raw spaces": _in_value(lambda value: value.replace("%20", " ")),
    "stray percent": lambda url, value, pick: url.replace("off=30%25", "off=30%"),
    "white space around": lambda url, value, pick: (
        pick.choice(["", " ", "\t"]) + url + pick.choice(" \n\xa0")
    ),
    "invisible character": _invisible,
    "raw password": lambda url, value, pick: url.replace("s%23c%2Fr%3Ft", "s#c/r?t"),
}


def restored_share(kind, step=1):
    """Of the real URLs that need no repair themselves, each given a non-ASCII value with a space."""
    urls = [url for url in shared.real_urls()[::step] if repair(url) == url]
    pick, restored = random.Random(2), 0
    for url, phrase in zip(urls, shared.phrases(len(urls)), strict=True):
        value = _component(phrase)
        healthy = shared.with_parameter(url, f"off=30%25&q={value}")
        if kind == "raw password":
            healthy = healthy.replace("://", "://app:s%23c%2Fr%3Ft@", 1)
        damaged = KINDS[kind](healthy, value, pick)
        restored += damaged != healthy and repair(damaged) == healthy
    return restored / len(urls)


def changed_though_undamaged():
    return [url for url in shared.real_urls() if "&amp;" not in url and repair(url) != url]
