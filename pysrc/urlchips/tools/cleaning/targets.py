"""Where a mail's links really lead: each target once, grouped by the domain that somebody registered."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, Protocol

from urlchips import limits
from urlchips.files.lines import on_one_line
from urlchips.url.edit.defanging import defanged
from urlchips.url.hosts import host_span, registrable_domain, spell_host
from urlchips.url.normal import normal_form
from urlchips.url.parts import split


class _Cleaned(Protocol):
    @property
    def output(self) -> str: ...


class Targets(NamedTuple):
    by_domain: Mapping[str, Sequence[str]]  # Those without a host come last, under "".

    @classmethod
    def of(cls, links: Iterable[_Cleaned]) -> "Targets":
        """An anchor or an attached picture leads nowhere."""
        groups: dict[str, dict[str, str]] = {}
        for target in (on_one_line(link.output.strip()) for link in links):
            if target and not target.lower().startswith(("#", "cid:")):
                groups.setdefault(_domain(target), {}).setdefault(normal_form(target), target)
        return cls({domain: [*groups[domain].values()] for domain in sorted(groups, key="".__eq__)})

    @property
    def text(self) -> str:
        return "\n".join([target for group in self.by_domain.values() for target in group])

    @property
    def unclickable(self) -> str:
        return "\n".join([_unclickable(target) for target in self.text.split("\n")])


def _unclickable(target: str) -> str:
    is_mail = target.lower().startswith("mailto:")
    return target.replace("@", "[@]").replace(".", "[.]") if is_mail else defanged(split(target))


def _domain(target: str) -> str:
    """A name in another alphabet is given as DNS has it, so that it can't pass for a known one."""
    url = split(target.replace("\\", "/"))  # as a browser reads it
    with suppress(limits.Refusal):
        if url.get("host") or url.scheme == "mailto":
            host = spell_host(url.text[slice(*host_span(url.text))])
            return spell_host(registrable_domain(host) or host.ascii).ascii
    return ""
