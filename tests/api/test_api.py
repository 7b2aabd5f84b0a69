import gc
import re
import subprocess
import sys

import pytest

import urlchips
from tests.support.libraries import IS_LOWEST


@pytest.mark.parametrize("name", "encode decode parse edit host clean repair unwrap render".split())
def test_an_overlong_text_is_refused(name):
    with pytest.raises(urlchips.Refusal, match="5,000,000"):
        getattr(urlchips, name)("a" * 5_000_001)


def test_batch_gives_a_result_for_each_row_that_is_not_empty(tmp_path):
    (tmp_path / "a.txt").write_text("https://e.com/?gclid=1\n\nhttps://e.com/b\n")
    results = urlchips.batch(tmp_path / "a.txt", "clean")
    assert [result.output for result in results] == ["https://e.com/", "https://e.com/b"]


def test_batch_takes_the_flags_of_the_command_and_writes_at_once(tmp_path):
    (tmp_path / "a.txt").write_text("https://e.com/%2541?gclid=1&a=1\n")
    options = {"keep": "gclid", "remove": "a", "layers": 2, "output": tmp_path / "b.csv"}
    results = urlchips.batch(tmp_path / "a.txt", "clean,decode", **options)
    assert "https://e.com/A?gclid=1" in (tmp_path / "b.csv").read_text()
    assert (next(results).output, list(results)) == ("https://e.com/A?gclid=1", [])


def test_the_garbage_collector_is_never_switched(monkeypatch):
    for name in ("enable", "disable", "freeze"):
        monkeypatch.delattr(gc, name)
    assert len(urlchips.decode("% " * 1000).findings) == 1000


@pytest.mark.parametrize(
    ("name", "arguments", "named"),
    [
        ("encode", {"text": b"a"}, "text"),
        ("encode", {"text": "a", "charset": None}, "charset"),
        ("encode", {"text": "a", "crlf": "no"}, "crlf"),
        ("decode", {"text": "a", "layers": 1.5}, "layers"),
        ("parse", {"url": None}, "url"),
        ("parse", {"url": "a", "base": 1}, "base"),
        ("edit", {"url": "a", "set": ("id", "42")}, "set"),
        ("edit", {"url": "a", "add": "id=42"}, "add"),
        ("edit", {"url": "a", "set": {"id": {"a": 1}}}, "value in set"),
        ("edit", {"url": "a", "part": {"port": [1]}}, "value in part"),
        ("query", {"data": 1}, "data"),
        ("query", {"data": {"a": {1}}}, "value in data"),
        ("edit", {"url": "a", "delete": [1]}, "name in delete"),
        ("clean", {"url": "a", "keep": None}, "keep"),
        ("compare", {"url": "a", "other": 1}, "other"),
        ("batch", {"file": 3, "do": "clean"}, "file"),
        ("batch", {"file": "a", "do": None}, "do"),
        ("render", {"text": "a", "lang": None}, "lang"),
    ],
)
def test_a_wrong_type_is_named(name, arguments, named):
    with pytest.raises(TypeError, match=f"{named} must be"):
        getattr(urlchips, name)(**arguments)


@pytest.mark.parametrize(
    ("tag", "lang"), [("de-DE", "de"), ("de_AT.UTF-8", "de"), ("EN-gb", "en"), ("fr", "en")]
)
def test_explanations_take_a_language_tag(tag, lang):
    with pytest.raises(urlchips.Refusal) as raised:
        urlchips.encode("a", charset="klingon")
    assert raised.value.code == "charset"
    for thing in (raised.value, *urlchips.decode("%").findings, *urlchips.compare("a", "b").differences):
        assert thing.explain(tag) == thing.explain(lang)


@pytest.mark.skipif(IS_LOWEST, reason="mypy itself needs a newer pathspec")
def test_a_typed_program_passes_mypy_and_a_wrong_mode_does_not(tmp_path):
    (tmp_path / "program.py").write_text("""import urlchips
for row in urlchips.batch("a.csv", "clean"):
    print(row.refusal.code if row.refusal else [f.fix.sure for f in row.findings if f.fix])
parsed: urlchips.Parsed = urlchips.parse("a")
hops: urlchips.Unwrapped = urlchips.unwrap("a")
differences: list[urlchips.Difference] = urlchips.compare("a", "b").differences
urlchips.decode("a", mode="rfc3986")
""")
    command = [sys.executable, "-m", "mypy", "--strict", "program.py"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert re.findall(r"(\d+): error", printed) == ["7"]
