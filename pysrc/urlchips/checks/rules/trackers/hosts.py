"""Which sites of the tables a host belongs to.

A site covers its subdomains, and `amazon.*` covers the country domains. With `www.` it is the main
site alone, however that is written: `www.amazon.*` covers amazon.de, and not aws.amazon.com.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

from urlchips.patterns import regex
from urlchips.url.parts import is_on_site, telling_label

MAIN_LABEL = regex(r"\A(?:www|m|smile)\.")
_NONE: frozenset[str] = frozenset()


@cache
def listed(sites: str) -> frozenset[str]:
    return frozenset(sites.split())


class Sites:
    """Indexed by label, so that a longer table makes no link slower."""

    def __init__(self, lists: Iterable[str]) -> None:
        self._by_label: dict[str, set[str]] = {}
        for sites in lists:
            for site in sites.split():
                self._by_label.setdefault(telling_label(site), set()).add(site)
        # The parameters of one link ask in turn.
        self.of = lru_cache(maxsize=256)(self._of)

    def _of(self, hostname: str) -> frozenset[str]:
        labels = hostname.split(".")
        if self._by_label.keys().isdisjoint(labels):
            return _NONE
        candidates = {site for label in labels for site in self._by_label.get(label, ())}
        return frozenset([site for site in candidates if _is_on(hostname, site)])


def _is_on(hostname: str, site: str) -> bool:
    main = site.removeprefix("www.")
    if main != site and not MAIN_LABEL.sub("", hostname).startswith(main.removesuffix("*")):
        return False
    return is_on_site(hostname, main)
