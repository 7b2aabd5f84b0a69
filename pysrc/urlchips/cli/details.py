"""What is printed of the results that hold more than a text. Encoding or cleaning needs none of it."""

from urlchips.cli import redacting
from urlchips.cli.findings import print_findings
from urlchips.cli.printing import Printing
from urlchips.codec.characters import spelled_out
from urlchips.messages import say
from urlchips.operations.base import Result, Untagged
from urlchips.operations.comparing import Compared
from urlchips.operations.links import Redacted
from urlchips.operations.parsing import Parsed, Picked


def outputs(result: Result, place: str) -> list[str]:
    """One parsed URL gets a line for each part. In a stream, every result is one line."""
    if isinstance(result, Picked):
        return result.values or [""] * bool(place)  # In a stream, a line without any keeps its place.
    return [_parts(result) if isinstance(result, Parsed) and not place else result.output]


def print_remarks(result: Result, printer: Printing, place: str) -> None:
    if isinstance(result, Compared) and not printer.as_json and not place:
        from urlchips.cli import comparing

        for line in comparing.lines(result):
            printer.say(line)
    is_listed = isinstance(result, Redacted)
    print_findings([f for f in result.findings if not (is_listed and f.code == "secret")], printer, place)
    if isinstance(result, Redacted) and not printer.as_json:
        printer.say("\n".join(redacting.lines(result.hidden, result.left)))
    if isinstance(result, Parsed) and result.request and not printer.as_json:
        for note in result.request["notes"]:
            printer.say(f"note: {note}")
    if isinstance(result, Untagged):
        printer.say(f"{place}: {say(f'untagged.{result.untagged}')}", "untagged")


def _parts(result: Parsed) -> str:
    request = result.request or {}
    rows = [("method", request["method"])] if request else []
    rows += [(part, typed) for part, typed in result.parts.items() if typed is not None]
    tables = {
        "param": result.params,
        "#param": result.fragment_params,
        "body": request.get("body_params", ()),
    }
    for label, pairs in tables.items():
        rows += [(label, name if value is None else f"{name} = {value}") for name, value in pairs]
    if request.get("body") and not request["body_params"]:
        rows.append(("body", request["body"]))
    rows += [("header", f"{name}: {value}") for name, value in request.get("headers", ())]
    if result.host and result.host["ascii"] != result.host["unicode"]:
        rows += result.host.items()
    if result.browser:
        rows.append(("browser", result.browser["href"]))
    lines = [f"  {label:9} {spelled_out(text)}" for label, text in rows]
    return "\n".join(lines if request else [result.output, *lines])
