"""Where a link holds a user name or a password. Those may be any text, so nothing in one proves damage."""

from urlchips.codec.sets import compiled
from urlchips.url.parts import Span, Url

_LONGEST, _LONGEST_VALUE = 300, 100  # characters that are looked at
# Also where the parts show none: without a scheme, or with a raw `/`, `?` or `#` in the password.
_BEFORE_HOST = r"""(?x)
    (?! (?i: mailto ) : ) (?: [\w+.:-]+ :// )?+
    [^\s:/?\#\[]* :
    (?! [0-9]* (?: %l*[disuv] )* [/?\#] )   # a port, perhaps to be filled in
    (?P<password>
        (?: (?! [?&] [\w.-]+ = ) [^\s@] )*+
        (?: @ [^\s@/=]*+ (?=@) )*+          # a raw `@` in it
    ) @
"""
_IN_PARAMETER = r"(?i)(?:pass(?:wor[dt]|wd|phrase)?|pwd?|secret)=[^&#]*\Z"


def password_span(text: str, start: int = 0) -> Span | None:
    """Of the link that starts there, whatever marks the password holds."""
    typed = compiled(_BEFORE_HOST).match(text, start, start + _LONGEST)
    return typed.span("password") if typed else None


def is_in_sign_in(url: Url, at: int) -> bool:
    """Whether that place is before the host, or in the value of a parameter such as `password`."""
    start = url.extent[0]
    if url.get("username") is not None and at < url.span("host")[0]:
        return True
    password = password_span(url.text, start)
    if password and at < password[1]:
        return True
    return bool(compiled(_IN_PARAMETER).search(url.text, max(start, at - _LONGEST_VALUE), at))
