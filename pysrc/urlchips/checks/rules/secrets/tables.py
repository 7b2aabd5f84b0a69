"""What gives a secret away: its parameter's name, its own shape, or its place in a path."""

from typing import Literal, NamedTuple

Kind = Literal["password", "token", "key", "signature", "session", "code", "jwt", "email"]
REDACTED = "REDACTED"


class Named(NamedTuple):
    """A parameter that holds a secret. All that is given must hold, and the first rule that does counts."""

    kind: Kind
    name: str  # a pattern for the whole name in lower case, with `_` between its words
    value: str = ""  # a pattern for the start of its decoded value
    beside: str = ""  # a pattern for the name of a parameter that must come with it


class Shape(NamedTuple):
    """A secret under any name, or under none."""

    kind: Kind
    prefix: str  # a pattern that starts with a plain character
    rest: str


class InPath(NamedTuple):
    kind: Kind
    before: str  # a pattern from a slash up to the secret
    value: str


def _random(length: int) -> str:
    """Unlike words, a number or a slug: it mixes letters with digits, or cases, within one run."""
    mixed = r"[0-9][A-Za-z]+[0-9]|[A-Za-z][0-9]+[A-Za-z]|(?:[a-z][A-Z]+[a-z]?){2}[A-Z]|[A-Za-z]{3}[0-9]{3}"
    return rf"(?=[\w+/=.~:*!$-]{{{length}}})(?=[\w+/=.~:*!$-]{{0,200}}?(?:{mixed}))"


_ANY = "(?:.*_)?"
_PASSWORD = "(?:password|passwd|passphrase|passwort|kennwort|passcode)"
_PAGING = "(?!.*(?:page|next|continuation|sync|skip|delta|cursor|paging|pagination))"
_TOKENS = "access|refresh|id|auth|api|private|oauth|bearer|security|session|reset|login|csrf|xsrf|bot"
_KEYS = "api|app|access|secret|private|auth|account|subscription|license|licence|master|signing|encryption"
NAMED = (
    Named("password", rf"(?!min|max|show|forgot).*{_PASSWORD}_?(?:\d|confirm|confirmation|repeat)?"),
    Named("password", f"{_ANY}pwd|(?:(?:db|user|admin|login|smtp|proxy)_?)?(?:pass|pw)"),
    Named("token", f"{_ANY}(?:{_TOKENS})_?token|id_token_hint|authorization|client_assertion"),
    Named("token", "token", "(?![A-Z]{2,5}$|0x[0-9A-Fa-f]{40}$)"),  # not a currency, nor its contract
    Named(
        "token", f"{_PAGING}.*token|auth|bearer|ticket|nonce|saml_?response|resourcekey|rlkey", _random(12)
    ),
    Named("jwt", "jwt"),
    Named("key", f"{_ANY}(?:{_KEYS})_?key(?:_?id)?|.*accesskeyid|{_ANY}(?:client|app|api)?secret"),
    Named("key", "x_(?:amz|goog|oss)_credential|hapikey|wstoken"),
    Named("key", "key|app_?id|(?:reset|activation|order|client|consumer|user)_?key", _random(16)),
    Named("signature", "(?:x_amz|x_goog|x_oss|q|oauth)_signature|hmac|hdnts|hdnea|temp_url_sig"),
    Named("signature", "sig|signature", beside="sv|se|expires|key-pair-id|keyname|sigalg"),
    Named("signature", f"{_ANY}(?:sig|signature)", _random(6)),
    Named("signature", "hm|oh|md5", _random(20), beside="ex|oe|expires"),
    Named("signature", "s", "[0-9a-f]{32}$", beside="ixlib|auto|fit|crop|dpr|w|h|width|height"),
    Named("session", r"j_?session_?id|phpsessid|aspsessionid\w*|cftoken|os_?csid|sessid"),
    Named("session", f"{_ANY}session_?(?:id|key)", r"(?!\d{1,6}$)"),  # not a conference's
    Named("session", "sid|session|sess|s_id", _random(12)),
    Named("code", "(?:auth|authorization|oob|device|reset|verification|confirmation)_?code|t?otp"),
    Named("code", "code_verifier|oauth_verifier"),
    Named("code", "code", _random(16)),
    Named(
        "code", "code", r"(?![A-Z_-]+$|[a-z_-]+$|\d{1,5}$).{4}", beside="state|session_state|client_id|iss"
    ),
    Named("email", f"{_ANY}e?_?mail(?:_?address)?", r"[^@\s]+(?: [^@\s]+)?@[^@\s]+$"),
)

SHAPES = (
    Shape("jwt", "eyJ", r"[\w-]{8,}+\.[\w-]*+\.[\w-]*+(?:\.[\w-]{16,}+){0,2}"),
    Shape("token", "gh[pousr]_", r"[A-Za-z0-9]{20,}"),  # GitHub
    Shape("token", "github_pat_", r"\w{20,}"),
    Shape("token", "glpat-", r"[\w-]{20,}"),  # GitLab
    Shape("token", "xox[abeprs]-", r"[0-9][\w-]{9,}"),  # Slack
    Shape("token", r"ya29\.", r"[\w.-]{20,}"),  # Google
    Shape("token", "npm_", "[A-Za-z0-9]{36}"),
    Shape("token", "pypi-AgE", r"[\w-]{40,}"),
    Shape("token", "hf_", "[A-Za-z0-9]{34}"),  # Hugging Face
    Shape("token", "shp(?:at|ca|pa|ss)_", "[0-9a-f]{32}"),  # Shopify
    Shape("key", "A[KS]IA", "[A-Z0-9]{16}"),  # AWS
    Shape("key", "AIza", r"[\w-]{35}"),  # Google
    Shape("key", "sk_(?:live|test)_", "[A-Za-z0-9]{10,}"),  # Stripe, as are the next two
    Shape("key", "rk_(?:live|test)_", "[A-Za-z0-9]{10,}"),
    Shape("key", "whsec_", "[A-Za-z0-9]{20,}"),
    Shape("key", "sk-", r"(?:(?:proj|ant|svcacct)-[\w-]{30,}|[A-Za-z0-9]{32,})"),  # OpenAI, Anthropic
    Shape("key", r"SG\.", r"[\w-]{20,}+\.[\w-]{20,}"),  # SendGrid
)

_SEGMENT = r"(?=[\w=.~-]{16})(?=[\w=.~-]{0,200}?(?:[0-9][A-Za-z]+[0-9]|[a-z][A-Z]+[0-9]))[\w=.~-]+"
_NO_SLUG = r"(?![\w-]{0,200}?(?<![A-Za-z0-9])[a-z]{3,}-[a-z]{3,}-)"
IN_PATHS = (
    InPath("token", "/services/T[A-Z0-9]+/B[A-Z0-9]+/", "[A-Za-z0-9]{8,}"),  # Slack's webhooks
    InPath("token", r"/webhooks/[0-9]{10,20}/", r"[\w-]{16,}"),  # Discord's
    InPath("token", "/IncomingWebhook/", "[0-9a-f]{32}"),  # Teams'
    InPath("token", "/hooks/catch/[0-9]+/", r"\w{5,}"),  # Zapier's
    InPath("token", "/bot", r"[0-9]{5,12}:[\w-]{20,}"),  # Telegram
    InPath("token", r"/reset/[\w-]{1,48}/", "[0-9a-z]{3,8}-[0-9a-f]{20,}"),  # Django
    InPath("key", "/with/key/", r"[\w-]{16,}"),  # IFTTT
    *(
        InPath("token", f"/{word}/", _NO_SLUG + _SEGMENT)
        for word in (
            "reset(?:[-_]?password)?",
            "password(?:[-_]?resets?)?",
            "passwort(?:-zuruecksetzen)?",
            "verify(?:[-_]email)?",
            "confirm(?:[-_]email)?",
            "activate",
            "magic(?:[-_]?link)?",
            "invit(?:e|ation)s?",
            "unsubscribe",
            "token(?!/0x)",
            "webhooks?",
            "hooks",
        )
    ),
)

# Values that only stand for a secret, besides the placeholders of templates.
STAND_IN = rf"""
      {REDACTED} (?!\w) .* | \W* (?: [xX*•.…_-]{{3,}} | (?i: redacted | filtered | hidden | removed ) ) \W*
    | (?i: true | false | null | none | undefined | yes | no | on | off | [01] ) | \W*
    | < [^<>]+ > | \[ [A-Za-z_ -]+ \] | \$ [a-z_]+ | : [a-z_]+
    | (?i: (?: your | dein | insert | enter ) [a-z_ -]* (?: key | token | secret | passwor[dt] | id | here ) )
    | (?: [A-Z]+ [_-] )* (?: (?:API)?KEY | TOKEN | SECRET | PASSWORD | SIGNATURE | SESSION_ID | CODE | HERE )
"""
# What stands after these is the address that the link is for.
ADDRESS_SCHEMES = "mailto|sips?|xmpp|acct|im|pres|cid|mid|news|facetime|msteams|skype|npm|jsr|pkg"
# `logo@2x.png` and `theme@dark.css` are files.
FILE_ENDINGS = (
    "png|jpe?g|gif|svg|webp|avif|ico|[cm]?js|ts|css|json|html?|txt|pdf|xml|ya?ml|tgz|gz|service|rb|mp[34]"
)
# Archives of mailing lists, whose paths name a list or a message.
LIST_ARCHIVES = r"/(?:archives/list|message-id(?:/flat)?|lore\.kernel\.org/[\w-]+|www\.mail-archive\.com)/"
