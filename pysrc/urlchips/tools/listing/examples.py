"""The List tab's examples, as links."""

from urlchips.tools.tab_state import Link

_CRAWL = """https://shop.example/tea?utm_source=newsletter&utm_medium=email
https://shop.example/tea?gclid=Cj0KCQ
https://shop.example/gr%25C3%25BCn?page=2&amp;sort=price
https://www.google.com/url?q=https%3A%2F%2Fshop.example%2Fcups
https://shop.example/about"""
_CANONICALS = """Address,Canonical
https://shop.example/k%C3%BCche,https://shop.example/küche
https://shop.example/k%c3%bcche,https://shop.example/küche
https://shop.example/tea,https://shop.example/tea/
https://shop.example/tea?sort=price&utm_source=Facebook,https://shop.example/tea/
http://shop.example/tea?sort=name&utm_source=facebook,https://shop.example/tea/"""
_MOVES = """old,new
/küchen,/kitchens
/sale 50%,/offers
/c++,/books?topic=c%2B%2B
/index.php?id=7,/about#team
/offers,/deals"""
_TAGGING = {
    "tool": "list",
    "text": "https://shop.example/tea?size=250#reviews\n"
    "https://shop.example/cups?fbclid=IwAR2x9\n"
    "https://files.example/menu.pdf?Expires=1900000000&Signature=Zm9vYmFy&Key-Pair-Id=K2",
    "x-utm_source": "google",
    "x-utm_medium": "cpc",
    "x-utm_campaign": "spring sale",
    "x-utm_term": "{keyword}",
}

EXAMPLES: dict[str, Link] = {
    "crawl": {"tool": "list", "text": _CRAWL},
    "canonicals": {"tool": "list", "do": "check", "text": _CANONICALS, "x-against": "1"},
    "tag-list": _TAGGING,
    "redirects": {"tool": "list", "text": _MOVES},
}
