"""Campaign tags that analytics won't count as they were meant. The link itself works, so no fix is sure."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from urlchips.checks.check import Shown, Spot, Trigger, check, spot
from urlchips.checks.rules.campaigns import names
from urlchips.checks.rules.trackers import is_untouchable
from urlchips.checks.rules.trackers.matching import rule_for
from urlchips.checks.subject import Subject
from urlchips.codec.characters import excerpt
from urlchips.codec.decoding import decode
from urlchips.patterns import regex
from urlchips.url import placeholders
from urlchips.url.edit.campaign_tags import FIELDS, SOURCE
from urlchips.url.edit.editing import removals
from urlchips.url.edit.standalone_query import sparing_padding
from urlchips.url.parts import Url
from urlchips.url.query import Param
from urlchips.url.scan.parameters import parameters_of
from urlchips.url.splice import Splice

_OWN_TAG = regex(r"utm_\w+")
_RAW_LINK_WITH_QUERY = regex(r"(?:https?:)?/[^?]*\?")
# Google's click ids name the source by themselves. One elsewhere in the link is another check's matter.
_HAS_SOURCE = regex(r"(?i)utm_source(?!_)|[?&;](?:gclid|dclid|gbraid|wbraid)=")
_FIRST_OF_ITS_NAME = "|".join(f"{key}=(?!(?:[^&]*+&)+?utm_{key}=)" for key in names.KEYS)
# The usual healthy link, told in one step: a source, and each tag known, filled and there once.
_WELL_TAGGED = rf"""(?axs)
    [^?\#]*+ \? (?= (?: [^&]*+ & )*? utm_source= )
    (?:
        (?: utm_ (?:{_FIRST_OF_ITS_NAME}) (?= \w | %[3-7Dd] | %[Cc][3-9] )  # starts with no kind of space
            [\w.%~+=,:-]*+
          | (?!{names.START}) [\w.-]*+ (?= [=&\[] | %5B | \Z ) [^&\#;?\\]*+
        )
        (?: & (?!\#) | (?= \# | \Z ) )
    )++
    (?: \# | \Z )
"""


class _Tag(NamedTuple):
    param: Param
    name: str  # decoded
    meant: str
    value: str  # decoded, without spaces around it


@check(
    "campaign-mistake",
    "note",
    Trigger({"\\": "u0026"}, name=names.may_be_tag, unless=_WELL_TAGGED),
    shown=Shown.EACH | Shown.BY_NAME,
)
def campaign_mistake(subject: Subject) -> Iterator[Spot]:
    url = subject.url
    table = parameters_of(url, "query")
    tags = list(_tags(url, table))
    if not tags or subject.is_opaque:
        return
    # Of each name, the tag that counts: one with a value, and spelt rightly if there is such a one.
    counting: dict[str, _Tag] = {}
    for tag in sorted(tags, key=lambda tag: (not tag.value, tag.name != tag.meant)):
        counting.setdefault(tag.meant, tag)
    spare = {tag.param.slot for tag in tags if _is_spare(tag, counting[tag.meant], tags)}
    cuts, may_fix = removals(url.text, table, spare), not is_untouchable(subject)
    for tag in tags:
        param, first = tag.param, counting[tag.meant]
        fix = sparing_padding(url, cuts[param.slot]) if param.slot in spare else None
        if not tag.value:
            variant = "empty"
        elif tag.name != tag.meant:
            variant = ""
            if tag is first:
                fix = Splice(param.start, param.start + len(param.name), tag.meant)
        elif tag is not first:
            variant = "repeated" if fix else "conflicting"
        else:
            continue
        fix = fix if may_fix else None
        yield spot(param.start, param.end, fix, variant, name=excerpt(tag.name), meant=tag.meant)
    needy = next((tag.param for tag in tags if tag.meant in FIELDS and tag.value), None)
    if needy and SOURCE not in counting and not _may_have_source(url, table):
        yield spot(needy.start, needy.end, None, "no-source")


def _tags(url: Url, table: Sequence[Param]) -> Iterator[_Tag]:
    present = {names.plain(param.name) for param in table}
    for param in table:
        name = names.plain(param.name)
        reworded = names.reworded(name)
        meant = names.spelt(name) or (reworded if reworded not in present else None)
        meant = meant or (name if _OWN_TAG.fullmatch(name) else None)
        # A name that the page needs, such as a map's `utm_zone`, is no tag.
        if meant and rule_for(url, param._replace(name=meant)):
            yield _Tag(param, name, meant, decode(param.value or "", "form").strip())
        if _RAW_LINK_WITH_QUERY.match(param.value or ""):
            return  # What follows was meant for that link.


def _is_spare(tag: _Tag, counting: _Tag, tags: Sequence[_Tag]) -> bool:
    """Whether it can go without loss. An empty source among filled tags needs a value instead."""
    if tag is not counting:
        return tag.value in ("", counting.value)
    return not tag.value and (tag.meant != SOURCE or not any(other.value for other in tags))


def _may_have_source(url: Url, table: Sequence[Param]) -> bool:
    """A placeholder in place of a name may stand for any tags."""
    return bool(_HAS_SOURCE.search(url.text)) or any(any(placeholders.find(param.name)) for param in table)
