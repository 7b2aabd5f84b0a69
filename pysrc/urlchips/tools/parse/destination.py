"""Where a URL really goes: the browser's reading, and both spellings of the host."""

from functools import lru_cache

from markupsafe import Markup

from urlchips import limits
from urlchips.messages import say
from urlchips.tools import passwords
from urlchips.tools.parse.state import ParseState
from urlchips.tools.state import State
from urlchips.url import browser, dialects
from urlchips.url.edit.standalone_query import is_only_parameters, is_standalone
from urlchips.url.hosts import Host, host_span, registrable_domain, spell_host
from urlchips.url.parts import Url, is_windows_path, trimmed
from urlchips.views.controls import code, copy_icon, field, folded, hint, literal, pairs
from urlchips.views.html import Child, join, tag
from urlchips.views.text import clipped


def reading_of(tab: ParseState) -> browser.Reading | None:
    """Without a scheme or a base, the reading of an address bar, which tries https."""
    url, base = tab.url, tab.base or None
    if not url.scheme and base is None and url.get("host"):
        return browser.read("https://" + tab.text.strip().removeprefix("//"))
    start, end = url.extent
    return browser.read(tab.text if url.extent == trimmed(tab.text) else tab.text[start:end], base)


def _other_use(url: Url) -> str | None:
    """The message for a text that was never meant for a browser."""
    if is_windows_path(url.text):
        return "browser.windows-path"
    if dialects.is_clone_address(url):
        return "browser.clone"
    return "browser.connection" if dialects.is_connection_string(url) else None


def browser_section(url: Url, state: State[ParseState]) -> Markup:
    if use := _other_use(url):
        return folded(say("browser", state.lang), hint(use, state.lang), is_open=True, style="other-use")
    lang, reading = state.lang, reading_of(state.tab)
    label = say("base", lang)
    base = field("base", literal(state, "base", state.tab.base), label, "https://example.com/docs/")
    wants_base = not (url.scheme or is_standalone(url)) or state.tab.base or state.typing[0] == "base"
    if reading is None:
        is_relative = not url.scheme and not state.tab.base and url.get("host") is None
        why = "browser.parameters" if is_only_parameters(url) else "browser.relative"
        body: Child = hint(why if is_relative else "browser.rejects", lang)
    else:
        href = state.tab.as_shown(reading.href)
        body = [
            _copyable(clipped(href, 600), "href", say("browser", lang), lang, state.copied),
            hint("browser.guess", lang) if not url.scheme and not state.tab.base else None,
        ]
    asking = tag("div", tag("label.labelled", tag("span", label), base) if wants_base else None)
    style = "browser.based" if wants_base else "browser"
    return folded(say("browser", lang), asking, body, is_open=bool(wants_base), style=style)


def _copyable(text: Child, what: str, name: str, lang: str, copied: str) -> Markup:
    return tag("span.with-copy", code(text), copy_icon(what, name, lang, copied))


def typed_host(url: Url) -> str:
    """The host of a URL or of an e-mail link, or a bare name. Nothing if there is none."""
    link = url.text[slice(*url.extent)]
    try:
        return link[slice(*host_span(link))]
    except limits.Refusal:
        return ""


def host_section(url: Url, state: State[ParseState]) -> Child:
    typed = typed_host(url)
    if not typed or "," in typed or (url.get("host") is None and not url.scheme and "/" in url.text):
        return None
    is_masked = not state.tab.shows_password and passwords.touches(url.text, *url.span("host"))
    if is_windows_path(url.text) or is_masked:
        return None
    try:
        body = _spellings(spell_host(typed), state.lang, state.copied)
    except limits.Refusal as refusal:
        if dialects.is_for_programs(url):  # Its host may be a socket, or name an instance.
            return None
        body = tag("p.hint", refusal.explain(state.lang))
    is_special = not typed.isascii() or "xn--" in typed.lower()
    style = "host.special" if is_special else "host"
    return folded(say("host", state.lang), body, is_open=is_special, style=style)


@lru_cache(maxsize=4)
def _spellings(host: Host, lang: str, copied: str) -> Markup:
    def spelling(form: str, index: int | None = None) -> Markup:
        whole: str = getattr(host, form)
        text = whole if index is None else whole.split(".")[index]
        what = f"host:{form}:{'' if index is None else index}"
        return _copyable(clipped(text), what, text[:60], lang, copied)

    if host.is_address:
        return join(spelling("ascii"), hint("host.address", lang))
    domain = registrable_domain(host)
    rows = [(say(f"host.{form}", lang), spelling(form)) for form in ("unicode", "ascii")]
    if domain:
        rows.append((say("host.domain", lang), code(tag("mark.domain", clipped(domain)))))
    labels = (
        tag("li", spelling("unicode", index), spelling("ascii", index))
        for index, (label, _) in enumerate(host.labels[:30])
        if label
    )
    is_international = host.ascii != host.unicode
    return join(
        pairs(rows),
        tag("ul.labels", labels, aria_label=say("host.labels", lang)) if is_international else None,
        hint("host.international" if is_international else "host.plain", lang),
    )
