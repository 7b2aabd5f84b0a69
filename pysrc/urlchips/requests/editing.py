"""Changing a request in its own quoting. The result is refused unless it reads back as it was meant."""

from collections.abc import Callable, Mapping, Sequence

from urlchips.codec.encoding import utf8
from urlchips.codec.sets import compiled
from urlchips.limits import Refusal
from urlchips.quoting.fields import Field, unencoded, written
from urlchips.quoting.words import quoted
from urlchips.requests.reading import requests_in
from urlchips.requests.request import Option, Request, pairs
from urlchips.url.splice import Splice, apply_all


def with_fields(request: Request, texts: Mapping[Field, str]) -> str:
    """The whole text, with these of the request's `fields` changed."""
    texts = {field: _for_any_shell(request, field.text, text) for field, text in texts.items()}
    splices = [splice for field, text in texts.items() for splice in written(field, text)]

    def meaning(role: str, text: str) -> object:
        return pairs(text) if role == "form" else text

    def is_as_meant(anew: Request) -> bool:
        wanted = [meaning(role, texts.get(field, field.text)) for role, field in request.fields]
        return [meaning(role, field.text) for role, field in anew.fields] == wanted

    return _checked(request, splices, is_as_meant)


def with_form(request: Request, name: str, form: str) -> str:
    """The whole text, with one of the request's `forms` changed. Each option keeps its share."""
    group, form = request.forms[name], _for_any_shell(request, request.form(name), form)
    shares = _shares([data.field.text for data in group], form.split("&"))
    splices: list[Splice] = []
    for data, share in zip(group, shares, strict=True):
        if data.option and not any(share):
            splices.append(_emptied(request, data.option, may_go=any(shares) and not share))
        elif data.option and _encodes(data.option):
            end, more = (
                data.option.value.end,
                (_written(request, data.option, unencoded(each)) for each in share[1:]),
            )
            splices += [*written(data.field, share[0]), Splice(end, end, "".join(more))]
        else:
            splices += written(data.field, "&".join(share))
    return _checked(request, splices, lambda anew: pairs(anew.form(name)) == pairs(form))


def with_url(request: Request, url: str) -> str:
    """The whole text, with the URL that is sent changed. What curl adds to its query stays in its options."""
    page, mark, fragment = url.removeprefix(request.origin).partition("#")
    page, _, query = page.partition("?")
    own = request.target.text.partition("#")[0].partition("?")[2]
    shares = _shares([own, request.form("added")] if own else [request.form("added")], query.split("&"))
    target = "?".join(filter(None, [page, "&".join(shares[0]) if own else ""])) + mark + fragment
    text = with_form(request, "added", "&".join(shares[-1]))
    anew = _again(request, text)
    return with_fields(anew, {anew.target: target})


def _for_any_shell(request: Request, old: str, new: str) -> str:
    """With only double quotes, a command may be for cmd, which wouldn't read bash's way to write `!`."""
    is_open = request.words and "'" not in request.text[slice(*request.span)]
    return new.replace("!", "%21") if is_open and "!" not in old else new


def _emptied(request: Request, option: Option, *, may_go: bool) -> Splice:
    """The last one stays, or a POST would be a GET. So does one with switches, such as `-sd`."""
    is_alone = option.flag.startswith("--") or len(option.flag) == 2
    text = "" if may_go and is_alone else _written(request, option, "")
    return Splice(option.start, option.value.end, text)


def _written(request: Request, option: Option, value: str) -> str:
    """The same option with this value, laid out as it was."""
    shell = option.value.shell
    gap = next(compiled(shell.gap).finditer(request.text, option.start))[0]
    return f"{gap}{option.flag} {quoted(shell, value)}"


def _encodes(option: Option) -> bool:
    return option.flag in ("--data-urlencode", "--url-query")


def _shares(group: Sequence[str], new: list[str]) -> list[list[str]]:
    """The parameters of each piece. Those that haven't changed stay where they were."""
    old = [(index, pair) for index, piece in enumerate(group) for pair in piece.split("&")]
    tail = 0
    while tail < min(len(old) - (len(new) > len(old)), len(new)) and old[-1 - tail][1] == new[-1 - tail]:
        tail += 1
    changed = [index for index, _ in old[: len(old) - tail]]
    homes = [*changed, *changed[-1:] * len(new)][: len(new) - tail] + [at for at, _ in old[len(old) - tail :]]
    shares: list[list[str]] = [[] for _ in group]
    for index, pair in zip(homes, new, strict=True):
        shares[index].append(pair)
    return shares


def _checked(request: Request, splices: list[Splice], is_as_meant: Callable[[Request], bool]) -> str:
    text = apply_all(request.text, splices)
    if text == request.text:
        return text
    anew = _again(request, text)
    if not is_as_meant(anew) or _loses_an_expansion(request, anew):
        raise Refusal("request-edit")
    return apply_all(text, _new_length(request, anew))


def _again(request: Request, text: str) -> Request:
    for anew in requests_in(text):
        if anew.span[0] == request.span[0]:
            return anew
    raise Refusal("request-edit")


def _loses_an_expansion(request: Request, anew: Request) -> bool:
    """Whether `$TOKEN` has come to stand for itself."""

    def literal(of: Request, name: str) -> int:
        return sum(
            word.text.count(name) - sum(name in each.text for each in word.expansions) for word in of.words
        )

    return any(literal(anew, each.text) > literal(request, each.text) for each in request.expansions)


def _new_length(request: Request, anew: Request) -> list[Splice]:
    """A `Content-Length` that was right stays right, or the server would cut the body or wait."""
    old, new = request.header("content-length"), anew.header("content-length")
    if not (old and new and new.field and old.value == str(len(utf8(request.sent)))):
        return []
    return written(new.field, str(len(utf8(anew.sent))))
