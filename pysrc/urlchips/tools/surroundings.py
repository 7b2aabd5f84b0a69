"""What stands around the tool on each job's page. The build and the live page both take it from here."""

from markupsafe import Markup

from urlchips.messages import LANGUAGES, say
from urlchips.tools import TOOLS, page_path
from urlchips.views.html import tag

MANUAL = "manual/"


def titles(tool: str, lang: str) -> Markup:
    tagline = tag("p.tagline", say(f"page.{tool}.tagline", lang))
    return tag("div.titles", tag("h1", say(f"page.{tool}.heading", lang)), tagline)


def navigation(tool: str, lang: str, site: str) -> Markup:
    update = tag("button", say("page.update", lang), type="button", data_reload=True)
    offline = tag("span.offline", tag("span", say("page.offline", lang)), update, role="status")
    languages = (
        tag("a", say("page.language", other), href=site + page_path(tool, other), hreflang=other, lang=other)
        for other in LANGUAGES
        if other != lang
    )
    return tag("div.site", offline, languages)


def privacy(lang: str) -> Markup:
    return tag("p.privacy", say("page.privacy", lang))


def manual(lang: str, site: str) -> Markup:
    """Only for a copy that has the manual beside it."""
    link = tag("a", say("page.manual", lang), href=f"{site}{MANUAL}")
    return tag("p.manual", link)


def footer(lang: str, site: str) -> Markup:
    """The tabs are no links, so these are how a search engine finds the other pages."""
    pages = (
        tag("a", say(f"page.{tool}.heading", lang), href=site + page_path(tool, lang), data_page=tool)
        for tool in TOOLS
    )
    licences = tag("a", say("page.licences", lang), href=f"{site}licences.txt")
    return tag("footer", tag("nav", pages, aria_label=say("tool", lang)), licences)
