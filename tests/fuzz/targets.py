"""What the fuzzer holds true of any bytes: mostly the property tests, with its inputs for theirs."""

import io
from contextlib import suppress

import urlchips
from tests.checks import test_findings, test_repair, test_triggers
from tests.codec import test_chips, test_decoding
from tests.support.tabs import opened
from tests.support.workbooks import saved
from tests.url import test_parts
from tests.url.edit import test_editing
from urlchips.codec.charsets import OFFERED
from urlchips.codec.sets import DECODE_MODES, ENCODE_MODES
from urlchips.lists.pipeline import work
from urlchips.lists.read import sources
from urlchips.operations import STEPS
from urlchips.operations.coding import Encode
from urlchips.texts import document, formats
from urlchips.tools.frame import tool


def _holds(test, *arguments):
    test.hypothesis.inner_test(*arguments)


def _text(data):
    return data.decode(errors="surrogateescape")


def _pick(choices, data):
    """The first byte chooses the options."""
    return list(choices)[sum(data[:1]) % len(choices)]


def splitter(data):
    text = _text(data[1:])
    _holds(test_parts.test_the_parts_of_any_text_join_up, text)
    _holds(test_editing.test_an_edit_of_any_text_changes_only_its_span, text)
    first, _, second = text.partition("|")
    assert urlchips.compare(first, second).output == urlchips.compare(second, first).output
    with suppress(urlchips.Refusal):
        urlchips.parse(first, base=second)
        urlchips.host(first, unicode=_pick((True, False), data))


def decoder(data):
    text, mode, charset = _text(data[1:]), _pick(DECODE_MODES, data), _pick(OFFERED, data)
    _holds(test_decoding.test_bytes_read_as_in_urllib, data)
    _holds(test_decoding.test_the_fast_path_and_the_pieces_agree, text, mode, charset)
    _holds(test_chips.test_decode_chips_join_up, text, mode, charset)
    flag = _pick((True, False), data)
    _holds(test_chips.test_encode_chips_join_up, text, _pick(ENCODE_MODES, data), charset, flag, flag)
    with suppress(urlchips.Refusal):
        findings = urlchips.decode(text, mode=mode, charset=charset, layers="all").findings
        assert all(0 <= finding.start <= finding.end <= len(text) for finding in findings)


def checks(data):
    text = _text(data[1:])
    _holds(test_findings.test_findings_lie_inside_the_input_and_can_be_said, text)
    assert not test_triggers.hidden(text)
    assert tool(opened(_pick(("encode", "decode", "parse"), data), text))
    with suppress(urlchips.Refusal):
        _holds(test_repair.test_repairing_twice_equals_repairing_once, text)
        urlchips.unwrap(text)


def lists(data):
    name, content = _pick(("a.txt", "a.csv", "a.xlsx", "-"), data), data[1:]
    with suppress(urlchips.Refusal):
        if name == "-":
            table = sources.read_stream(io.BufferedReader(io.BytesIO(content)))
        else:
            table = sources.read_file(content, name)
        rows = list(work(table, Encode()))
        assert [row.number for row in rows] == list(range(table.first_line, table.first_line + len(rows)))
        for output in ("a.csv", "a.xlsx"):
            assert saved(table, rows, output)


def texts(data):
    """The first byte chooses the steps, and the second the format."""
    steps, kind = (
        _pick(("repair,clean", "unwrap,repair,clean", *STEPS), data),
        _pick(formats.FORMATS, data[1:]),
    )
    content, text = data[2:], _text(data[2:])
    assert formats.by_content(text) in formats.FORMATS
    with suppress(urlchips.Refusal):
        read = document.read(content)
        assert read.as_bytes(read.text) == content
    with suppress(urlchips.Refusal):
        links = list(document.Document(text, kind).links())
        edges = [0, *(edge for link in links for edge in (link.start, link.end)), len(text)]
        assert edges == sorted(edges)
        urlchips.check(text=text, format=kind)
        assert urlchips.rewrite(text=text, format=kind).output == text
        around = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        result = urlchips.rewrite(text=text, format=kind, do=steps)
        assert _has_only_gaps_filled(result.output, around)
        assert all(0 <= found.start <= found.end <= len(text) for found in result.findings)


def _has_only_gaps_filled(text, pieces):
    if len(pieces) == 1:
        return text == pieces[0]
    at = len(pieces[0])
    for piece in pieces[1:-1]:
        if (at := text.find(piece, at)) < 0:
            return False
        at += len(piece)
    return text.startswith(pieces[0]) and text.endswith(pieces[-1], at)
