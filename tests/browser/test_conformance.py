"""The page's own Python against the browser's functions, the web-platform-tests and the acceptance inputs."""

import random
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote_to_bytes

import pytest
from playwright.sync_api import expect

from tests.support import conformance, shared
from tests.support.tabs import EXAMPLES
from urlchips.codec.charsets import OFFERED, write


@pytest.mark.parametrize(
    ("mode", "native"),
    [
        ("component", "js.encodeURIComponent(text)"),
        ("uri", "js.encodeURI(text)"),
        ("form", "js.URLSearchParams.new(to_js([['x', text]])).toString()[2:]"),
    ],
)
def test_every_scalar_value_encodes_as_in_the_browser(tool, mode, native):
    code = f"""
import js
from pyodide.ffi import to_js
from urlchips.codec.encoding import encode
answer = []
for start in range(0, 0x110000, 0x800):
    text = "" if start == 0xD800 else "".join(map(chr, range(start, start + 0x800)))
    answer.append(encode(text, given) == {native})
"""
    assert tool.python(code, mode) == [True] * 544


def decoded_in_python(tool, samples, charset):
    code = """
from urlchips.codec.decoding import decode
answer = [decode("".join(f"%{byte:02X}" for byte in sample), charset=given[1]) for sample in given[0]]
"""
    return tool.load_bundles().python(code, [samples, charset])


def decoded_in_browser(tool, samples, charset):
    script = """([samples, charset]) => samples.map(
        (sample) => new TextDecoder(charset, { ignoreBOM: true }).decode(Uint8Array.from(sample)))"""
    return tool.page.evaluate(script, [samples, charset])


def test_random_bytes_decode_as_in_the_browser(tool):
    pick = random.Random(3)
    likely = [*range(256), *[0x80, 0xBF, 0xC2, 0xE0, 0xED, 0xEF, 0xF0, 0xF4, 0x90, 0xA0] * 20]
    samples = [pick.choices(likely, k=pick.randrange(12)) for _ in range(5000)]
    assert decoded_in_python(tool, samples, "utf-8") == decoded_in_browser(tool, samples, "utf-8")


# Chromium's own fault, which docs/reference/encoding.md lists under Charsets.
DEVIATIONS = {"big5": 4}
CHARSETS = [*list(OFFERED)[1:], "koi8-u", "windows-1255"]


@pytest.mark.parametrize("charset", CHARSETS)
def test_every_character_is_written_as_in_the_browser(page, charset):
    """A link's query is written in the charset of its page."""
    characters = [chr(point) for point in (*range(0x80, 0xD800), *range(0xE000, 0x10000))]
    page.goto(f"data:text/html;charset={charset},<a></a>")
    script = """(text) => Object.assign(document.querySelector("a"), { href: `http://e.example/?${text}!` })
        .search.slice(1, -1)"""
    written = page.evaluate(script, "!".join(characters)).split("!")
    theirs = [None if escaped.startswith("%26%23") else unquote_to_bytes(escaped) for escaped in written]
    assert [char for char, data in zip(characters, theirs, strict=True) if write(char, charset) != data] == []


@pytest.mark.parametrize("charset", CHARSETS)
def test_every_short_sequence_decodes_as_in_the_browser(tool, charset):
    samples = [[byte] for byte in range(256)]
    if charset in ("shift_jis", "euc-jp", "gbk", "gb18030", "big5", "euc-kr"):
        samples += [[lead, trail] for lead in range(0x81, 0xFF) for trail in range(0x40, 0xFF)]
    if charset == "euc-jp":
        samples += [[0x8F, lead, trail] for lead in range(0xA1, 0xFF) for trail in range(0xA1, 0xFF)]
    readings = decoded_in_python(tool, samples, charset), decoded_in_browser(tool, samples, charset)
    assert sum(ours != theirs for ours, theirs in zip(*readings, strict=True)) == DEVIATIONS.get(charset, 0)


@pytest.mark.parametrize(
    ("name", "check", "expected"),
    [
        ("urltestdata", "url_failures", []),
        ("toascii", "host_failures", []),
        ("IdnaTestV2", "host_failures", conformance.IDNA_EXCEPTIONS),
    ],
)
def test_wpt_in_the_page(tool, name, check, expected):
    code = Path(conformance.__file__).read_text("utf-8") + f"\nanswer = {check}(given)"
    assert tool.load_bundles().python(code, shared.wpt(name)) == expected


@pytest.mark.parametrize("name", ["codec", "url", "repair", "harmless", "causes"])
def test_every_acceptance_input_gets_an_answer_in_the_page(tool, name):
    for case in shared.cases(name):
        command, *rest = (arg for arg in case["args"] if arg != "--keep-placeholders")
        options = {flag[2:]: value for flag, value in pairwise(rest) if flag[:2] == "--"}
        values = [arg for arg in rest if arg[:2] != "--" and arg not in options.values()]
        keys = {key: options[key] for key in ("mode", "charset", "layers", "base") if key in options}
        keys |= {"escapes": "keep"} if "--keep-escapes" in rest else {}
        is_own_tool = command in ("encode", "decode", "compare")
        text = values[0] if values else rest[-1]
        tool.open(tool=command if is_own_tool else "parse", text=text, other=rest[-1], **keys)
        if "output" in case:
            assert tool.output.text_content() == (case["output"] if is_own_tool else text), case["id"]
        for code in case.get("has", []):
            assert tool.alert(code).count() == 1, case["id"]
        for code in case.get("lacks", []):
            assert tool.alert(code).count() == 0, case["id"]
        if case.get("quiet"):
            assert tool.page.locator("[data-finding].warning, [data-finding].error").count() == 0, case["id"]


def test_every_acceptance_file_gets_an_answer_in_the_page(tool):
    for case in shared.cases("lists"):
        if case["args"][2:] == ["--do", "clean"] and "outputs" in case:
            tool.open(tool="list", do="clean", text="")
            tool.control("file").set_input_files(shared.path("cases") / case["args"][1])
            expect(tool.output).to_have_text(" ".join(case["outputs"]))


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_works(tool, name):
    example = EXAMPLES[name]
    tool.open(tool=example["tool"], text="").control("example", name).click()
    expect(tool.input).to_have_value(example["text"])
    expect(tool.output).not_to_be_empty()
