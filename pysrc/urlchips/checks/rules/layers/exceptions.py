"""Sites whose working links are encoded twice. They get no `double-encoded` finding."""

import re
from typing import NamedTuple

from urlchips.url.parts import Url, is_on_site


class Meant(NamedTuple):
    sites: str = ""  # as in the tracker rules; any site if there are none
    before: str = ""  # a pattern for the end of all that stands before the segment or value
    inside: str = ""  # a pattern for the start of the segment or value


MEANT = (
    Meant(before="/job/", inside="(?i).*%252F"),  # Jenkins' branches
    Meant(before="/organizations/jenkins/.*", inside="(?i).*%252F"),  # and the same in Blue Ocean
    Meant(before="(?i:indirim|oran|discount|percent)\\w*=", inside=r"%25\d\d\Z"),  # Turkish: `%20` is 20%
    Meant("youtube.com", before="[?&]sp="),
    Meant("ebay.*", before=r"\?.*"),
    Meant("amazon.*", before="[?&](?:rh|sprefix|ds|field-[\\w-]+)="),
    Meant("zoom.us zoom.com", before="(?:[?&]meeting_?[iI]d=|/(?:past_)?meetings/|/webinars/)"),
    Meant(before="(?:/|/#/)q/", inside=r"\w+(?::|%3A)"),  # Gerrit's searches
    Meant("googlesource.com"),
    Meant("service-now.com"),
    Meant(before=r"(?:/nav_to\.do\?uri=|/params/target/)"),  # ServiceNow on a customer's own host
    Meant(inside="(?:[^/]*,)?l_text:"),  # Cloudinary's text layers
    Meant("cloudinary.com"),
    Meant("amazonaws.com", inside=r"[\w-]+(?:=|%3[Dd])"),  # S3's partition keys
    Meant("console.aws.amazon.com", before="#.*"),
    Meant("web.archive.org archive.ph archive.today archive.is"),  # The archived address is a key.
)


def is_meant(url: Url, start: int, typed: str) -> bool:
    """For the segment or value that starts there."""
    before, hostname = url.text[max(start - 2000, 0) : start], url.hostname
    return any(
        (not rule.sites or any(is_on_site(hostname, site) for site in rule.sites.split()))
        and re.match(rule.inside, typed[:2000])
        and (not rule.before or re.search(rule.before + r"\Z", before))
        for rule in MEANT
    )
