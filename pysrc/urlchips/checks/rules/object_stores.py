"""Hosts that serve a bucket's files, and may read a `+` in the path as a space."""

from typing import Literal

from urlchips.patterns import regex
from urlchips.url.parts import is_on_site, telling_label

_S3 = regex(r"(?:\A|\.)s3(?:[.-][a-z0-9.-]*)?\.amazonaws\.com(?:\.cn)?\Z")
# They speak S3's protocol or often stand before it. Azure is missing, as it takes a plus for a plus.
_LIKE_S3 = """
    aliyuncs.com backblazeb2.com cloudfront.net digitaloceanspaces.com linodeobjects.com myqcloud.com
    r2.cloudflarestorage.com r2.dev scw.cloud storage.googleapis.com storage.yandexcloud.net wasabisys.com
    your-objectstorage.com
""".split()
LABELS = ("s3", "amazonaws", *map(telling_label, _LIKE_S3))  # Each such host has one.


def kind(hostname: str) -> Literal["s3", "store"] | None:
    if _S3.search(hostname):
        return "s3"
    is_like_s3 = hostname.startswith("s3.") or ".s3." in hostname
    return "store" if is_like_s3 or any(is_on_site(hostname, site) for site in _LIKE_S3) else None
