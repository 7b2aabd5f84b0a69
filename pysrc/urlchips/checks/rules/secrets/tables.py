"""What gives a secret away: its parameter's name, or its place in a path. `shapes` has the third way."""

from typing import Literal, NamedTuple

Kind = Literal[
    "password", "token", "key", "signature", "session", "code", "jwt", "email", "cookie", "random", "chosen"
]
REDACTED = "REDACTED"


class Named(NamedTuple):
    """A parameter that holds a secret. All that is given must hold, and the first rule that does counts."""

    kind: Kind
    name: str  # a pattern for the whole name in lower case, with `_` between its words
    value: str = ""  # a pattern for the start of its decoded value
    beside: str = ""  # a pattern for the name of a parameter that must come with it
    random: int = 0  # The value has at least so many characters, and isn't plain words or a number.


class InPath(NamedTuple):
    kind: Kind
    before: str  # a pattern from a slash up to the secret
    value: str = ""  # Without it, each of the next segments that could be random.


_ANY = "(?:.*_)?"
_PASSWORD = "(?:password|passwd|passphrase|passwort|kennwort|passcode)"
_AGAIN = "new|old|current|first|second|confirm|confirmation|repeat|again|verify|retype|plain|hash|neu|alt"
_ABOUT = "(?!(?:.*_)?(?:min|max|show|hide|forgot|forgotten|has|is|use|no)_?password)"
_PAGING = "(?!(?:.*_)?(?:page|next|continuation|sync|skip|delta|cursor|paging|pagination)(?:_|page|token))"
_LOOKED_UP = (
    "(?!.*(?:cache|idempotency|public|publishable|sort|partition|row|primary|site|socket|surrogate)_?key)"
)
_TOKENS = "access|refresh|id|auth|api|private|oauth|bearer|security|session|reset|login|csrf|xsrf|bot"
_KEYS = "api|app|access|secret|private|auth|account|subscription|license|licence|master|signing|encryption"
_SERVICES = (
    "db|user|admin|login|smtp|proxy|new|old|mail|ftp|ssh|mysql|redis|rabbitmq|auth|root|store|key|require"
)
NAMED = (
    Named("password", rf"{_ABOUT}.*{_PASSWORD}(?:_?(?:\d|{_AGAIN})){{0,2}}"),
    Named(
        "password",
        rf"(?:{_ANY}pwd|{_ANY}(?:{_SERVICES})_?(?:pass|pw)|pass|pw)(?:_?(?:\d|{_AGAIN}))?",
        "(?!/(?:home|Users|usr|var|tmp|opt|root)/)",
    ),
    Named("token", f"{_ANY}(?:{_TOKENS})_?token|id_token_hint|authorization|client_assertion"),
    Named("token", "x?oauth2_bearer"),
    Named("token", "assertion|credentials?|x_auth|pat", random=16),
    Named("token", "token", "(?![A-Z]{2,5}$|0x[0-9A-Fa-f]{40}$)"),  # not a currency, nor its contract
    Named("token", f"{_PAGING}.*token|auth|bearer|ticket|nonce|saml_?response|resourcekey|rlkey", random=12),
    Named("jwt", "jwt"),
    Named("key", f"{_ANY}(?:{_KEYS})_?key(?:_?id)?|.*accesskeyid|{_ANY}(?:client|app|api)?secret"),
    Named("key", f"{_ANY}secret_key_base|{_ANY}shared_?access_?key|client_key_data"),
    Named("key", "x_(?:amz|goog|oss)_credential|hapikey|wstoken"),
    Named("key", "key|app_?id|(?:reset|activation|order|client|consumer|user)_?key", random=16),
    Named("key", f"{_LOOKED_UP}x_.*_key", random=16),
    Named("signature", "(?:x_amz|x_goog|x_oss|q|oauth)_signature|hmac|hdnts|hdnea|temp_url_sig"),
    Named("signature", "sig|signature", beside="sv|se|expires|key-pair-id|keyname|sigalg"),
    Named("signature", f"{_ANY}(?:sig|signature)", random=6),
    Named("signature", "hm|oh|md5", random=20, beside="ex|oe|expires"),
    Named("signature", "s", "[0-9a-f]{32}$", beside="ixlib|auto|fit|crop|dpr|w|h|width|height"),
    Named("session", r"j_?session_?id|phpsessid|aspsessionid\w*|cftoken|os_?csid|sessid"),
    Named("session", f"{_ANY}session_?(?:id|key)", r"(?!\d{1,6}$)"),  # not a conference's
    Named("session", f"{_ANY}session|sid|sess|s_id|connect_sid|csrf|xsrf", random=12),
    Named("code", "(?:auth|authorization|oob|device|reset|verification|confirmation)_?code|t?otp"),
    Named("code", "code_verifier|oauth_verifier"),
    Named(
        "code",
        f"{_ANY}(?:cvv2?|cvc|pin_?code|(?:otp|mfa|2fa|totp|sms|recovery|backup)_?code)|pin",
        "[0-9]{3}",
    ),
    Named("code", "code", random=16),
    Named(
        "code", "code", r"(?![A-Z_-]+$|[a-z_-]+$|\d{1,5}$).{4}", beside="state|session_state|client_id|iss"
    ),
    Named("email", f"{_ANY}e?_?mail(?:_?address)?", r"[^@\s]+(?: [^@\s]+)?@[^@\s]+$"),
)

_BEFORE_A_KEY = (
    "reset(?:[-_]?password)?",
    "(?:set|new|forgot)?[-_]?password(?:[-_]?resets?)?",
    "passwort(?:-zuruecksetzen)?",
    "verify(?:[-_]?email)?",
    "confirm(?:[-_]?email|ation)?",
    "activate",
    "magic(?:[-_]?link)?",
    "invit(?:e|ation)s?",
    "unsubscribe",
    "token(?!/0x)",
    "(?:incoming)?webhooks?",
    "(?:build_)?hooks",
    "calendars?/feeds?",
    "i(?:cal|cs)",
    "shared?",
    r"index\.php/s",  # Nextcloud's shares
)
IN_PATHS = (
    InPath("token", "/services/T[A-Z0-9]+/B[A-Z0-9]+/", "[A-Za-z0-9]{8,}"),  # Slack's webhooks
    InPath("token", r"/webhooks/[0-9]{10,20}/", r"[\w-]{16,}"),  # Discord's
    InPath("token", "/hooks/catch/[0-9]+/", r"\w{5,}"),  # Zapier's
    InPath("token", "/bot", r"[0-9]{5,12}:[\w-]{20,}"),  # Telegram
    InPath("token", r"/reset/[\w-]{1,48}/", "[0-9a-z]{3,8}-[0-9a-f]{20,}"),  # Django
    InPath("key", "/with/key/", r"[\w-]{16,}"),  # IFTTT
    InPath(
        "token", "/(?:workflows|triggers)/[TE][A-Z0-9]{6,}/(?:A[A-Z0-9]+/)?[0-9]+/", "[A-Za-z0-9]{8,}"
    ),  # Slack's
    InPath("token", "/private-", "[0-9a-f]{16,}"),  # Google Calendar's feeds
    InPath("token", r"/hook\.(?:\w+\.)?(?:make|integromat)\.com/", "[a-z0-9]{20,}"),
    # The look-ahead spares every host and file name the list of words.
    InPath("token", rf"/(?=[\w-]++(?:\.(?i:php))?/)(?i:{'|'.join(_BEFORE_A_KEY)})/"),
)

# Values that only stand for a secret, besides the placeholders of templates.
STAND_IN = rf"""
      {REDACTED} (?!\w) .* | \W* (?: [xX*•.…_-]{{3,}} | (?i: redacted | filtered | hidden | removed ) ) \W*
    | (?i: true | false | null | none | undefined | yes | no | on | off | [01] ) | \W*
    | < [^<>]+ > | \[ [A-Za-z_ -]+ \]
    | [$:] [a-z_]* (?: pass | pw | token | secret | key | sig | sess | code | auth | mail | jwt ) [a-z_]*
    | (?i: (?: your | dein | insert | enter ) [a-z_ -]* (?: key | token | secret | passwor[dt] | id | here ) )
    | (?: [A-Z]+ [_-] )*
      (?: (?:API)?KEY | TOKEN | SECRET | PASSWORD | SIGNATURE | PASS | SESSION_ID | CODE | HERE )
"""
# What stands after these is the address that the link is for.
ADDRESS_SCHEMES = "mailto|sips?|xmpp|acct|im|pres|cid|mid|news|facetime|msteams|skype|npm|jsr|pkg"
# `logo@2x.png` and `theme@dark.css` are files.
FILE_ENDINGS = (
    "png|jpe?g|gif|svg|webp|avif|ico|[cm]?js|ts|css|json|html?|txt|pdf|xml|ya?ml|tgz|gz|service|rb|mp[34]"
)
# Archives of mailing lists, whose paths name a list or a message.
LIST_ARCHIVES = r"/(?:archives/list|message-id(?:/flat)?|lore\.kernel\.org/[\w-]+|www\.mail-archive\.com)/"
