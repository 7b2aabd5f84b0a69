"""Secrets in a cURL command's arguments, each read free of the shell's quoting."""

import re
from collections.abc import Generator, Iterator

from urlchips.checks.rules.secrets.search import is_stand_in, secrets_in
from urlchips.checks.rules.secrets.tables import Kind
from urlchips.patterns import regex
from urlchips.redaction import values
from urlchips.redaction.hits import Hit, Search, hit, lifted, moved, of_secrets
from urlchips.requests.curl_options import Argument, command_at

_SECRET: dict[str, Kind] = {
    **dict.fromkeys(("pass", "proxy-pass", "tlspassword", "proxy-tlspassword"), "password"),
    "oauth2-bearer": "token",
}
_SIGN_INS = ("user", "proxy-user", "cert", "proxy-cert")
_ONE_PAIR = ("form", "form-string", "data-urlencode", "url-query", "variable")
_QUERIES = ("url", "data", "data-raw", "data-ascii", "data-binary", "referer", "proxy")
_SIGN_IN = regex(r"(?P<user>(?:[A-Za-z]:\\)?[^:\r\n]*+)(?::(?P<password>[^\r\n]*+))?")
_HEADER = regex(r"(?s)\s*+(?P<name>[^:\s]++)\s*+:\s*+(?P<value>.*)")
_PAIR = regex(r'(?s)(?P<name>[^=]++)=(?P<quote>"(?=.*"\Z))?(?P<value>.*)(?(quote)")')


def search(text: str, start: re.Match[str], inside: Search) -> Generator[Hit, None, int]:
    """It returns where the command ends. Words after its last option may be a sentence's, and are left."""
    arguments = [each for each in command_at(text, start).arguments if each.option.value.is_closed]
    first_url = next((each for each in arguments if each.name == "url"), None)
    while arguments and arguments[-1].name == "url" and arguments[-1] is not first_url:
        arguments.pop()
    for argument in arguments:
        filled_in = [(each.start, each.end) for each in argument.option.value.expansions]
        for found in lifted([*_by_option(argument), *inside(argument.value.text)], argument.value, text):
            if not any(start <= found.start and found.end <= end for start, end in filled_in):
                yield found
    return arguments[-1].option.value.end if arguments else start.end()


def _by_option(argument: Argument) -> Iterator[Hit]:
    option, text = argument.name, argument.value.text
    if option in _SECRET and not is_stand_in(text):
        yield hit(text, 0, len(text), _SECRET[option], argument.option.flag)
    elif option in _SIGN_INS and (sign_in := _SIGN_IN.match(text)):
        # Many an API takes its key as the user's name, with no password or a filler.
        is_key = option == "user" and len(sign_in["password"] or "") <= 1 and len(sign_in["user"]) >= 16
        part, flag = "user" if is_key else "password", argument.option.flag
        if sign_in[part] and not is_stand_in(sign_in[part]):
            yield hit(text, *sign_in.span(part), "key" if is_key else "password", flag)
    elif option == "cookie" and "=" in text:
        yield from values.cookies(text)
    elif pair := (option.endswith("header") and _HEADER.match(text)) or (
        option in _ONE_PAIR and _PAIR.match(text)
    ):
        yield from moved(values.under(pair["name"], pair["value"]), pair.start("value"))
    elif option in _QUERIES and not text.lstrip().startswith(("{", "[", "<", "--")):
        yield from of_secrets(text, secrets_in(text))
