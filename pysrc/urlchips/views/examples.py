"""The one-click examples. Each is labelled by the message `example.NAME`."""

from urlchips.views.state import Ask

_CODING = {
    "campaign": Ask("encode", "https://shop.example/?utm_campaign=frühling 2026"),
    "mail": Ask("encode", "mein+name@beispiel.de"),
    "encoded": Ask("encode", "https%3A%2F%2Fexample.com%2Fsuche%3Fq%3DCaf%C3%A9%20M%C3%BCnchen"),
    "japanese": Ask("encode", "https://example.jp/suche?q=東京タワー", "uri"),
    "emoji": Ask("encode", "https://example.com/post?title=Hallo 🚀 Welt", "uri"),
    "twice": Ask("decode", "https://example.com/Gr%25C3%25BC%25C3%259Fe%2520aus%2520K%25C3%25B6ln"),
    "latin-1": Ask("decode", "M%FCnchen%20ist%20sch%F6n"),
    "stray": Ask("decode", "now%2030%%20off%2C%20really"),
}
_PARSE = {
    "tracked": Ask(
        "parse",
        "https://www.shop.example/tee/gr%C3%BCn?size=250%20g&utm_source=newsletter&fbclid=IwAR2x9#reviews",
    ),
    "broken": Ask("parse", "https://example.com/M%C3%83%C2%BCnchen/city map.pdf?q=a%2520b&amp;page=2"),
    "oauth": Ask(
        "parse",
        "https://login.example/authorize?client_id=shop&redirect_uri=https%3A%2F%2Fapp.example%2Fcallback"
        "%3Fnext%3D%252Fcart&state=eyJjYXJ0Ijo0Mn0",
    ),
    "wrapped": Ask(
        "parse",
        "https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fwww.google.com%2Furl%3Fq%3D"
        "https%253A%252F%252Fexample.org%252Freport&data=05%7C02%7Cme%40example.com",
    ),
    "punycode": Ask("parse", "https://münchen.de/straße"),
    "lookalike": Ask("parse", "https://bank.example@p\u0430ypal.example/login"),
    "password": Ask("parse", "postgres://app:s3cr#t/42@db.example:5432/shop"),
}
_COMPARE = {
    "redirect": Ask("compare", "https://app.example/callback", other="https://App.example:443/callback/"),
    "canonical": Ask("compare", "https://münchen.de/caf%c3%a9", other="https://xn--mnchen-3ya.de/caf%C3%A9"),
    "normal-form": Ask("compare", "https://example.com/M%C3%BChle", other="https://example.com/Mu%CC%88hle"),
}
_LIST = {
    "crawl": Ask(
        "list",
        lines="https://shop.example/tea?utm_source=newsletter&utm_medium=email\n"
        "https://shop.example/tea?gclid=Cj0KCQ\n"
        "https://shop.example/gr%25C3%25BCn?page=2&amp;sort=price\n"
        "https://www.google.com/url?q=https%3A%2F%2Fshop.example%2Fcups\n"
        "https://shop.example/about",
    ),
}

EXAMPLES = _CODING | _PARSE | _COMPARE | _LIST
OFFERED = {"encode": _CODING, "decode": _CODING, "parse": _PARSE, "compare": _COMPARE, "list": _LIST}
# What each tool shows until the user brings a text of their own.
OPENING = {
    "encode": EXAMPLES["campaign"],
    "decode": Ask("decode", "https%3A%2F%2Fshop.example%2F%3Futm_campaign%3Dfr%C3%BChling%202026"),
    "parse": EXAMPLES["tracked"],
    "compare": EXAMPLES["redirect"],
    "list": EXAMPLES["crawl"],
}
