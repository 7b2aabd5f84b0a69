"""What each control does to the state. Pure, so it is tested without a browser.

An action is a control's name and value. A name may carry arguments: `value:q3`, `step:clean`.
"""

from collections.abc import Callable

from urlchips import limits
from urlchips.checks import layers, suites, trackers
from urlchips.checks.repair import apply_fixes, repair
from urlchips.checks.trackers import Personal
from urlchips.page import table_actions
from urlchips.url.parts import split
from urlchips.url.splice import between
from urlchips.views import links
from urlchips.views.examples import EXAMPLES, OPENING
from urlchips.views.outcome import outcome, suite
from urlchips.views.state import TIDY_UP, Ask, Listing, State


def act(state: State, name: str, value: str) -> State:
    if name == "chip":  # Pointing at a chip leaves messages standing.
        return state._replace(chip=int(value), focus=("", ""))
    state = state._replace(focus=("", ""), copied="", uncopied="", notice="")
    verb, _, argument = name.partition(":")
    try:
        if verb in table_actions.TYPED:
            return table_actions.typed(state, name, value)
        if verb in table_actions.BUTTONS:
            return table_actions.BUTTONS[verb](state, value)
        if verb in _WITH_ARGUMENT:
            return _WITH_ARGUMENT[verb](state, argument, value)
        if verb in ("mode", "charset", "layers"):
            return state.asking(links.with_option(state.ask, verb, value))
        if verb in ("text", "other", "base"):
            return _type(state, verb, value)
        return _ACTIONS[verb](state, value)
    except limits.Refusal as refusal:
        return state._replace(notice=refusal.explain(state.lang))


def _type(state: State, name: str, value: str) -> State:
    ask = state.ask
    if name == "text":
        # A pasted text starts at its first layer again.
        if ask.tool == "decode" and ask.layers != 1 and len(between(ask.text, value).text) > 1:
            ask = ask._replace(layers=1)
        ask = ask.with_typed(value)
        state = _without_file(state)._replace(opened=frozenset(), draft=())
    else:
        ask = ask._replace(other=value) if name == "other" else ask._replace(base=value)
    state = state.amended(ask) if state.typing[0] == name else state.asking(ask)
    return state._replace(typing=(name, value))


def _without_file(state: State) -> State:
    return state._replace(listing=Listing()) if state.ask.tool == "list" and state.listing.file else state


def _fresh(state: State, ask: Ask) -> State:
    """Another text altogether, of which nothing is opened or revealed yet."""
    state = state.asking(ask)._replace(opened=frozenset(), row_pages=(), shows_password=False)
    return _without_file(state)


def _tool(state: State, tool: str) -> State:
    ask = state.ask
    is_untouched = ask.text == OPENING[ask.tool].text or ask.text in [
        o.text for o in OPENING.values() if o.text
    ]
    wanted = links.with_option(ask, "tool", tool)
    if tool == "list" and not ask.lines and not state.listing.file:
        wanted = wanted._replace(lines=OPENING[tool].lines if is_untouched else ask.text)
    elif tool != "list" and is_untouched and not state.compact:
        wanted = wanted._replace(text=OPENING[tool].text, other=ask.other or OPENING[tool].other)
    elif ask.other == OPENING["compare"].other:
        wanted = wanted._replace(other="")
    return state.asking(wanted)._replace(from_list=state.from_list and tool != "list")


def _switch(state: State, tool: str) -> State:
    """Another tool with the very same input."""
    return state.asking(state.ask._replace(tool=tool, layers=1))._replace(
        from_list=state.from_list and tool != "list"
    )


def _link(state: State, link: str) -> State:
    values = links.read_fragment(link)
    ask, refusals = links.read_fields(values)
    if "text" not in values and not state.compact:
        opening = OPENING[ask.tool]
        ask = ask.with_typed(opening.typed)._replace(other=ask.other or opening.other)
    if ask.tool != "list" and not ask.lines:
        ask = ask._replace(lines=state.ask.lines)
    notice = " ".join(refusal.explain(state.lang) for refusal in refusals)
    return _fresh(state, ask)._replace(notice=notice)


def _example(state: State, name: str) -> State:
    example = EXAMPLES[name]
    kept = (
        example._replace(text=state.ask.text)
        if example.tool == "list"
        else example._replace(lines=state.ask.lines)
    )
    return _fresh(state, kept)


def _clear(state: State, _: str) -> State:
    ask = state.ask.with_typed("")._replace(layers=1)
    return _fresh(state, ask._replace(other="") if ask.tool == "compare" else ask)._replace(
        focus=("text", "")
    )


def _undo(state: State, _: str) -> State:
    if not state.history:
        return state
    return state.amended(state.history[-1])._replace(history=state.history[:-1], typing=("", ""), draft=())


def _swap(state: State, _: str) -> State:
    ask = state.ask
    if ask.tool == "compare":
        return state.asking(ask._replace(text=ask.other, other=ask.text))
    tool = "decode" if ask.tool == "encode" else "encode"
    return state.asking(ask._replace(tool=tool, text=outcome(ask, state.personal).output, layers=1))


def _again(state: State, _: str) -> State:
    depth = outcome(state.ask, state.personal).depth
    return state.asking(state.ask._replace(layers=depth + 1 if depth < limits.DEPTH else None))


def _fix(state: State, code: str) -> State:
    ask = state.ask
    if code == "tracker":
        return _fixed(state, trackers.clean(ask.text, state.personal))
    if code == "double-encoded" and ask.tool == "decode":
        return _fixed(state, apply_fixes(ask.text, layers.double_encoded(split(ask.text))))
    findings = suites.collect(suite(ask, state.personal, outcome(ask, state.personal)))
    return _fixed(state, apply_fixes(ask.text, (finding for finding in findings if finding.code == code)))


def _fixed(state: State, text: str) -> State:
    if text == state.ask.text:
        return state
    fixed = state.asking(state.ask._replace(text=text, layers=1))
    return fixed._replace(before=state.ask.text, fixed=True, opened=frozenset())


def _keep(state: State, name: str) -> State:
    keep = state.personal.keep
    covering = {pattern for pattern in keep if trackers.matches(name, pattern)}
    personal = state.personal._replace(keep=keep - covering if covering else keep | {name})
    return state._replace(personal=personal, typing=("", ""))


def _personal(state: State, kind: str, value: str) -> State:
    names = value.replace(",", " ").split()
    keep, remove = (names, state.personal.remove) if kind == "keep" else (state.personal.keep, names)
    return state._replace(personal=Personal.of(keep, remove), typing=(f"personal:{kind}", value))


def _job(state: State, job: str) -> State:
    return state.asking(links.with_option(state.ask, "do", ",".join(TIDY_UP) if job == "tidy" else job))


def _step(state: State, step: str, value: str) -> State:
    chosen = {*state.ask.actions, step} if value else {*state.ask.actions} - {step}
    return _job(state, ",".join(chosen) or "check")


def _row(state: State, index: str) -> State:
    report, ask = state.listing.report, state.ask
    if report is None:
        return state
    tool = ask.operation if ask.operation in ("encode", "decode") else "parse"
    opened = _fresh(state, ask._replace(tool=tool, text=report.input(int(index))))
    return opened._replace(from_list=True, focus=("switch", "list"))


def _listing(state: State, listing: Listing) -> State:
    return state._replace(listing=listing)


_ACTIONS: dict[str, Callable[[State, str], State]] = {
    "tool": _tool,
    "switch": _switch,
    "link": _link,
    "start": lambda s, link: _link(s, link)._replace(history=()),
    "example": _example,
    "clear": _clear,
    "undo": _undo,
    "swap": _swap,
    "again": _again,
    "fix": _fix,
    "repair": lambda s, _: _fixed(s, repair(s.ask.text)),
    "escapes": lambda s, value: s.asking(s.ask._replace(keep_escapes=bool(value))),
    "breaks": lambda s, value: s.asking(s.ask._replace(crlf=value == "crlf")),
    "chip-page": lambda s, page: s._replace(chip_page=max(int(page), 0), chip=-1),
    "after-caret": lambda s, length: s._replace(after_caret=int(length)),
    "reveal": lambda s, _: s._replace(shows_password=not s.shows_password),
    "embed": lambda s, _: s._replace(shows_embed=not s.shows_embed),
    "keep": _keep,
    "job": _job,
    "row": _row,
    "column": lambda s, column: _listing(s, s.listing._replace(column=column)),
    "file-encoding": lambda s, label: _listing(s, s.listing._replace(encoding=label)),
    "filter": lambda s, tag: _listing(s, s.listing._replace(tag="" if tag == s.listing.tag else tag, page=0)),
    "list-page": lambda s, page: _listing(s, s.listing._replace(page=max(int(page), 0))),
}
_WITH_ARGUMENT: dict[str, Callable[[State, str, str], State]] = {
    "personal": _personal,
    "step": _step,
    "row-page": table_actions.turn_page,
}
