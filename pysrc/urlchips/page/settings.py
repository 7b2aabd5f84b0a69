"""The stored form of the keep-list and remove-list. Every later release must read every earlier one.

Version 1: `{"version": 1, "keep": ["name", …], "remove": ["name", …]}`
"""

import json

from urlchips.checks.personal import DEFAULTS, Personal

KEY = "urlchips.settings"
VERSION = 1


def read(stored: str | None) -> Personal | None:
    """None for what a later release wrote, which must not be overwritten."""
    try:
        settings = json.loads(stored or "null")
    except ValueError:
        return DEFAULTS
    if not isinstance(settings, dict):
        return DEFAULTS
    if settings.get("version") != VERSION:
        return None
    return Personal.of(_names(settings.get("keep")), _names(settings.get("remove")))


def _names(listed: object) -> list[str]:
    return [name for name in listed if isinstance(name, str)] if isinstance(listed, list) else []


def write(personal: Personal) -> str:
    return json.dumps({"version": VERSION, "keep": sorted(personal.keep), "remove": sorted(personal.remove)})
