"""The web-platform-tests, as functions that list failures. They run in CPython and in the built page."""

import re

from urlchips.url import browser

# The suite expects U+3E8AC to be unassigned. The tables of `idna` are newer, and have it as valid.
IDNA_EXCEPTIONS = ["\U0003e8ac\u3002\u0729\u3002\ucbd95", "\U0003e8ac\u3002\u0729\u3002\u110d\u1173\u11ac5"]


def url_failures(cases):
    def passes(case):
        reading = browser.read(case["input"], case["base"])
        if reading is None or case.get("failure"):
            return reading is None and case.get("failure")
        return all(case.get(name, value) == value for name, value in reading._asdict().items())

    return [case["input"] for case in cases if not passes(case)]


def host_failures(cases):
    def converted(name):
        reading = browser.read(f"https://{name}/x")
        return reading and reading.host

    # As the suite's own runner does, this leaves out the empty name, which can't be put into a URL.
    cases = [case for case in cases if case["input"]]
    escaped = [re.sub("[/?#]", lambda m: f"%{ord(m[0]):X}", case["input"]) for case in cases]
    return [c["input"] for c, name in zip(cases, escaped, strict=True) if converted(name) != c["output"]]
