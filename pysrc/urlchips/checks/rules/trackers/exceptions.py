"""Where a tracker's name is something that the page needs, so that cleaning leaves it.

Most of these are known from the exceptions that AdGuard and ClearURLs make to their own rules.
"""

from typing import NamedTuple


class Needed(NamedTuple):
    """All that is given must hold. Names and sites are written as in `table.py`."""

    names: str = "*"
    sites: str = ""
    link: str = ""  # a pattern anywhere in the link, in lower case
    value: str = ""  # a pattern for the whole value, as typed
    purpose: str = ""  # of the rule


NEEDED = (
    # The key of a download or a redirect
    Needed("utm_source", "sendgb.com transfernow.net"),
    Needed("aff_short_key", "s.click.aliexpress.com"),
    Needed("t", "x.com twitter.com", link="/i/redirect"),
    Needed("sa source", "google.*", link=r"/(?:url|aclk|maps)\b"),
    # An archive finds a page by its exact address. Many write the time before that.
    # AXS checks its whole query.
    Needed(sites="tix.axs.com web.archive.org archive.today archive.ph archive.is archive.li archive.md"),
    Needed(link=r"/[0-9]{14}(?:[a-z]{2}_)?/https?:"),
    # The same name for another thing
    Needed("utm_zone utm_x utm_y utm_e utm_n utm_east* utm_north*"),  # map coordinates
    Needed("__s", value=".{0,7}"),  # a page number
    Needed("cmpid", value="[0-9]+"),  # a company or a component
    # Pages that must know the recipient
    Needed(
        purpose="recipient",
        link="unsub|opt-?_?out|abmeld|abbestell|austragen|preferences|subscription|web_?-?view",
    ),
    Needed("h_sid h_slt", link="/email/"),
)
