"""What rules can be written for. The command's parser and the page read this without the engine."""

from typing import NamedTuple


class Target(NamedTuple):
    title: str
    module: str  # whose `lines(plan, notes)` yields the text
    file: str  # the name of a download


TARGETS = {
    "nginx": Target("nginx", "nginx", "redirects.conf"),
    "apache": Target("Apache", "apache", "redirects-apache.conf"),
    "csv": Target("CSV", "spreadsheet", "redirects.csv"),
}
STATUSES = ("301", "302", "303", "307", "308")
