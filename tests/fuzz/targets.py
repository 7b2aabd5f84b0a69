"""What the fuzzer holds true of any bytes: mostly the property tests, with its inputs for theirs."""

import io
from contextlib import suppress

import urlchips
from tests.checks import test_findings, test_repair, test_suites
from tests.codec import test_chips, test_decoding
from tests.tabs import opened
from tests.url import test_editing, test_parts
from urlchips.codec.charsets import OFFERED
from urlchips.codec.sets import DECODE_MODES, ENCODE_MODES
from urlchips.lists import files, writing
from urlchips.lists.report import Recorder
from urlchips.lists.work import work
from urlchips.operations.coding import Encode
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
    assert not test_suites.hidden(text)
    assert tool(opened(_pick(("encode", "decode", "parse"), data), text))
    with suppress(urlchips.Refusal):
        _holds(test_repair.test_repairing_twice_equals_repairing_once, text)
        urlchips.unwrap(text)


def lists(data):
    name, content = _pick(("a.txt", "a.csv", "a.xlsx", "-"), data), data[1:]
    with suppress(urlchips.Refusal):
        if name == "-":
            table = files.read_stream(io.BufferedReader(io.BytesIO(content)))
        else:
            table = files.read_file(content, name)
        recorder = Recorder(table, "en")
        for row, result in work(table, Encode()):
            recorder.add(row, result)
        report = recorder.report()
        rows = list(writing.extended(table, report.with_added()))
        assert len(rows) == len(table.above) + 1 + len(report.rows)
        for output in ("a.csv", "a.xlsx"):
            assert b"".join(writing.saved(table, report.with_added(), output))
