"""The Clean tab's examples, as links."""

from urlchips.tools.tab_state import Link

_TEXTS = {
    "shop": "https://shop.example/tea?size=250&utm_source=newsletter&fbclid=IwAR2x9&gclid=Cj0KCQ",
    "chat": """Anna: The new page is up (https://shop.example/gr%25C3%25BCn?utm_source=chat).
Ben: Thanks! I only had https://www.google.com/url?q=https%3A%2F%2Fshop.example%2Fcups, from the mail.
Anna: The rest is at https://shop.example/about.""",
    "command": "curl 'https://api.example/orders?page=2' \\\n"
    "  -H 'authorization: Bearer q7Zk2Lm9Xw4RdH6cY3nB' \\\n  -b 'sid=dH6cY3nB8tR4wL9zPx2K'",
    "markdown": "# Tea\n\nSee [our range](https://shop.example/gr%25C3%25BCn?utm_source=docs)"
    " and [the map] (https://shop.example/map).\n",
    "phishing-mail": """From: service@bank.example
MIME-Version: 1.0
Content-Type: text/html; charset=utf-8

<a href="https://www.google.com/url?q=https%3A%2F%2Flogin.evil.example%2Fbank">www.bank.com</a>
<a href="https://bank.example/help?utm_source=mail">Help</a>
<a href="https://bank.example/help">More help</a>
<a href="https://www.bank.example/terms">Terms</a>
""",
}
EXAMPLES: dict[str, Link] = {name: {"tool": "clean", "text": text} for name, text in _TEXTS.items()}
