"""What has been released keeps working. Lines are added here, and none is changed or removed."""

import inspect
import json
import subprocess
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import urlchips
from urlchips.page import settings

U = "https://e.com/a b?utm_source=x&q=1"
# Each function's positional arguments, and its keyword arguments with their defaults.
FUNCTIONS = {
    "encode": ("text", {"mode": "component", "charset": "utf-8", "keep_escapes": False, "crlf": False}),
    "decode": ("text", {"mode": "component", "charset": "utf-8", "layers": 1}),
    "parse": ("url", {"base": None}),
    "edit": ("url", {"set": (), "add": (), "delete": ()}),
    "host": ("name_or_url", {"unicode": False}),
    "clean": ("url", {"keep": (), "remove": ()}),
    "repair": ("url", {}),
    "unwrap": ("url", {}),
    "compare": ("url other", {}),
    "batch": ("file do", {"column": None, "encoding": None, "mode": "component", "charset": "utf-8"}),
    "render": ("text", {"tool": "encode", "mode": "component", "lang": "en", "site": None}),
}
CODES = """
    lone-surrogate unmappable stray-percent invalid-bytes browser-rejects unescaped-password raw-space
    already-encoded too-long edge-whitespace invisible double-encoded mojibake html-escaped json-escaped
    enclosed scheme-typo browser-differs lookalike credentials decomposed percent-u nested-url no-scheme
    defanged tracker signed wrapped short-link not-idna2008
"""


@pytest.mark.parametrize("name", FUNCTIONS)
def test_functions_and_arguments(name):
    positional, keywords = FUNCTIONS[name]
    parameters = inspect.signature(getattr(urlchips, name)).parameters
    assert name in urlchips.__all__
    assert list(parameters)[: len(positional.split())] == positional.split()
    assert {keyword: parameters[keyword].default for keyword in keywords} == keywords
    added = [parameters[other] for other in parameters.keys() - {*positional.split(), *keywords}]
    assert all(parameter.default is not parameter.empty for parameter in added)


def test_the_forms_that_arguments_take():
    url = "/?a=1&b=2"
    assert urlchips.edit(url, set={"a": None}, add=[("c", "3")], delete="b").output == "/?a&c=3"
    assert urlchips.edit(url, set=iter([["a", "2"]]), delete={"b"}).output == "/?a=2"
    assert urlchips.clean("/?gclid=1&a=1", keep="gclid", remove=iter(["a"])).output == "/?gclid=1"
    assert [urlchips.decode("%2541", layers=n).output for n in (1, 2, "2", "all")] == ["%41", "A", "A", "A"]
    assert urlchips.encode("%20\n", keep_escapes=1, crlf=1).output == "%20%0D%0A"


def test_results_and_findings():
    result = urlchips.repair(U)
    assert result == urlchips.Result(U, U.replace(" ", "%20"), result.findings)
    finding = result.findings[0]
    assert isinstance(finding, urlchips.Finding)
    assert (finding.code, finding.severity, finding.start, finding.end) == ("raw-space", "error", 15, 16)
    assert (finding.fix.start, finding.fix.end, finding.fix.text) == (15, 16, "%20")
    assert finding.fix.apply(U) == result.output
    assert finding.message == finding.explain() != finding.explain("de")


@pytest.mark.parametrize("code", CODES.split())
def test_finding_codes(code):
    assert urlchips.Finding(code, 0, 1).severity in ("error", "warning", "note")


def test_the_attributes_of_richer_results():
    parsed = urlchips.parse("https://ü.de/?a=1&b#/r?c=2")
    assert " ".join(parsed.parts) == "scheme username password host port path query fragment"
    assert (parsed.params, parsed.fragment_params) == ([("a", "1"), ("b", None)], [("c", "2")])
    assert parsed.host == {"ascii": "xn--tda.de", "unicode": "ü.de"}
    names = "href origin protocol username password host hostname port pathname search hash"
    assert " ".join(parsed.browser) == names
    unwrapped = urlchips.unwrap("https://google.com/url?q=https://e.com/")
    assert unwrapped.hops == [{"wrapper": "Google", "target": "https://e.com/"}]
    compared = urlchips.compare("https://e.com/a", "https://e.com/a/")
    [one] = compared.differences
    assert (compared.output, compared.other) == ("different", "https://e.com/a/")
    assert (one.part, one.kind, one.first, one.second, one.matters) == (
        "path", "trailing-slash", "/a", "/a/", True,
    )  # fmt: skip
    assert one.explain() != one.explain("de")


def test_refusals(tmp_path):
    with pytest.raises(urlchips.Refusal) as raised:
        urlchips.encode("a", mode="rot13")
    assert isinstance(raised.value, ValueError)
    assert str(raised.value) == raised.value.explain() != raised.value.explain("de")
    (tmp_path / "a.csv").write_text("Name,URL\na,https://e.com/?gclid=1\nb,\n")
    done, refused = urlchips.batch(tmp_path / "a.csv", "clean", column="URL", encoding="utf-8")
    assert (done.output, getattr(done, "refusal", None)) == ("https://e.com/", None)
    assert (refused.output, type(refused.refusal)) == ("", urlchips.Refusal)


def command(*args, stdin=""):
    done = subprocess.run(
        [sys.executable, "-m", "urlchips", *args], input=stdin, capture_output=True, text=True, timeout=60
    )
    return done.returncode, done.stdout


FLAGS = {
    "encode": "--json --strict --mode --charset --keep-escapes --crlf",
    "decode": "--json --strict --mode --charset --layers",
    "parse": "--json --strict --base",
    "edit": "--json --strict --set --add --delete",
    "host": "--json --strict --unicode",
    "clean": "--json --strict --keep --remove",
    "repair": "--json --strict",
    "unwrap": "--json --strict",
    "compare": "--json --strict",
    "batch": "--json --strict --do --column --encoding --output --mode --charset --keep-escapes --crlf"
    " --layers --keep --remove",
    "render": "--json --tool --mode --lang --site",
    "site": "--url",
    "serve": "--port",
}


@pytest.mark.parametrize("name", FLAGS)
def test_flags(name):
    assert set(FLAGS[name].split()) <= set(command(name, "--help")[1].split())


@pytest.mark.parametrize(
    ("args", "keys"),
    [
        (["repair", U], ""),
        (["parse", U], "parts params fragment_params host browser"),
        (["unwrap", U], "hops"),
        (["compare", U, "b"], "other differences"),
    ],
)
def test_json_keys(args, keys):
    record = json.loads(command(*args, "--json")[1])
    assert {"input", "output", "findings", *keys.split()} <= set(record)
    assert {"code", "severity", "start", "end", "message", "fix"} <= set(record["findings"][0])
    assert {"start", "end", "text"} <= set(record["findings"][0]["fix"])
    for difference in record.get("differences", ()):
        assert {"part", "kind", "first", "second", "matters", "message"} <= set(difference)


def test_a_refused_row_in_json():
    status, out = command("decode", "--json", "--layers", "all", stdin="%" + "25" * 20 + "\n")
    assert (status, json.loads(out)["output"]) == (2, None)
    assert "16" in json.loads(out)["refusal"]


@pytest.mark.parametrize("step", "encode decode clean repair unwrap check".split())
def test_the_steps_of_batch(step):
    status, out = command("batch", "-", "--do", step, stdin="URL;T\nhttps://e.com/;a\n")
    assert (status, out.splitlines()[0]) == (0, "URL;T;result;findings")


def test_the_element():
    element = BeautifulSoup(urlchips.render("a b", mode="form", lang="de"), "html.parser").find("url-chips")
    assert element.attrs == {"tool": "encode", "mode": "form", "text": "a b", "lang": "de"}


def test_version_1_of_the_settings():
    stored = settings.read('{"version": 1, "keep": ["utm_source"], "remove": ["aff_*", "ref"]}')
    assert (settings.KEY, stored.keep, stored.remove) == (
        "urlchips.settings",
        {"utm_source"},
        {"aff_*", "ref"},
    )


_READING = {"sheet": None, "encoding": None, "delimiter": None, "header": None}
_TEXT = {"text": None, "format": None, "encoding": None}
# The functions for secrets, whole sites and texts, and the arguments that came with them.
MORE_FUNCTIONS = {
    "edit": ("url", {"keep_placeholders": False}),
    "redact": ("url", {"defang": False}),
    "normalize": ("url", {}),
    "batch": (
        "file do",
        {"do": (), "set": (), "keep": (), "remove": (), "loose": (), "layers": 1, **_READING}
        | dict.fromkeys(["keep_placeholders", "keep_escapes", "crlf", "defang", "unique"], False)
        | {"against": None, "output": None},
    ),
    "report": ("file", {"loose": (), "column": None, **_READING}),
    "redirects": ("file server", {"old": None, "new": None, "status": 301, **_READING}),
    "links": ("paths", {"paths": (), **_TEXT}),
    "check": ("paths", {"paths": (), "fix": False, "select": (), "ignore": (), **_TEXT}),
    "rewrite": (
        "path do",
        {"path": None, "do": (), "keep": (), "remove": (), "defang": False, "output": None, **_TEXT},
    ),
}
MORE_CODES = """
    placeholder encoded-placeholder backslash-escaped quoted-printable surrounding-text unbalanced
    windows-path second-question-mark missing-question-mark query-in-fragment raw-ampersand raw-hash
    entity-swallowed plus-as-space secret semicolon-separator campaign-mistake
"""
CLASSES = {
    "Batch": "remarks",
    "Compared": "input output findings refusal other differences",
    "Difference": "part kind first second matters message explain",
    "Finding": "code severity start end fix message explain",
    "Fix": "start end text sure apply",
    "Found": "input output findings refusal path line column",
    "Overview": "rows findings duplicates parameters spellings remarks",
    "Parameter": "name rows values tracker session examples",
    "Parsed": "input output findings refusal parts params fragment_params host browser",
    "Refusal": "code explain",
    "Remark": "code details is_warning flag explain",
    "Result": "input output findings refusal",
    "Spelling": "name values counts",
    "Unwrapped": "input output findings refusal hops",
}
_READING_FLAGS = "--json --strict --sheet --delimiter --header --encoding"
MORE_FLAGS = {
    "edit": "--keep-placeholders",
    "redact": "--json --strict --defang",
    "normalize": "--json --strict",
    "batch": f"{_READING_FLAGS} --set --keep-placeholders --unique --loose --against --defang",
    "report": f"{_READING_FLAGS} --column --loose",
    "redirects": f"{_READING_FLAGS} --for --from --to --status",
    "links": "--json --strict --as --encoding",
    "rewrite": "--json --strict --as --encoding --do --output --keep --remove --defang",
    "check": "--json --as --encoding --fix --select --ignore --format",
}
CRAWL = "URL,Canonical\nhttps://e.com/?utm_source=A,https://e.com/\nhttps://E.com/?utm_source=a,/b\n"
MOVES = "old,new\n/a,/b\n"


@pytest.mark.parametrize("name", MORE_FUNCTIONS)
def test_more_functions_and_arguments(name):
    positional, keywords = MORE_FUNCTIONS[name]
    parameters = inspect.signature(getattr(urlchips, name)).parameters
    assert name in urlchips.__all__
    assert list(parameters)[: len(positional.split())] == positional.split()
    assert {keyword: parameters[keyword].default for keyword in keywords} == keywords
    added = [parameters[other] for other in parameters.keys() - {*positional.split(), *keywords}]
    assert all(parameter.default is not parameter.empty for parameter in added)


@pytest.mark.parametrize("code", MORE_CODES.split())
def test_more_finding_codes(code):
    assert urlchips.Finding(code, 0, 1).severity in ("error", "warning", "note")


@pytest.mark.parametrize("name", CLASSES)
def test_classes(name):
    assert name in urlchips.__all__
    assert set(CLASSES[name].split()) <= set(dir(getattr(urlchips, name)))


@pytest.mark.parametrize("name", MORE_FLAGS)
def test_more_flags(name):
    assert set(MORE_FLAGS[name].split()) <= set(command(name, "--help")[1].split())


def test_what_a_whole_list_gives(tmp_path):
    (path := tmp_path / "a.csv").write_text(CRAWL + "http://www.e.com?utm_source=a#top,\n")
    found = urlchips.report(path, loose=["scheme", "www", "slash", "order", "fragment"])
    assert (found.rows, found.findings, found.duplicates) == (3, {"tracker": 3}, [[3, 4]])
    assert found.parameters == [urlchips.Parameter("utm_source", 3, 2, True, False, ["A", "a"])]
    assert found.spellings == [urlchips.Spelling("utm_source", ["A", "a"], [1, 2])]
    assert all(remark.explain() != remark.explain("de") for remark in found.remarks)
    rows = urlchips.batch(path, "clean", unique=True, against="Canonical")
    assert isinstance(rows, urlchips.Batch)
    assert [(row.output, row.refusal and row.refusal.code) for row in rows] == [
        ("identical", None), ("", "empty-cell"),
    ]  # fmt: skip


def test_the_json_and_the_columns_of_a_whole_list():
    record = json.loads(command("report", "-", "--json", stdin=CRAWL)[1])
    assert {"rows", "findings", "duplicates", "parameters", "spellings"} <= set(record)
    assert {"code", "severity", "count"} <= set(record["findings"][0])
    assert set(CLASSES["Parameter"].split()) <= set(record["parameters"][0])
    assert set(CLASSES["Spelling"].split()) <= set(record["spellings"][0])
    assert command("batch", "-", "--do", "clean", "--against", "2", stdin=CRAWL)[1].splitlines()[:2] == [
        "URL,Canonical,result,findings,reason",
        "https://e.com/?utm_source=A,https://e.com/,identical,tracker,",
    ]
    rows = command("batch", "-", "--set", "a=1", "--json", stdin="URL,n\nmailto:a@e.com,1\n,2\n")[1]
    untagged, refused = map(json.loads, rows.splitlines())
    assert (untagged["untagged"], refused["refusal_code"]) == ("no-link", "empty-cell")


@pytest.mark.parametrize("server", ["nginx", "apache", "csv"])
@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_redirects(server, status, tmp_path):
    (path := tmp_path / "a.csv").write_text(MOVES)
    made = urlchips.redirects(path, server, status=status)
    assert str(status) in made.output
    assert isinstance(made.remarks[0], urlchips.Remark)


def test_the_json_of_redirects():
    record = json.loads(command("redirects", "-", "--for", "csv", "--json", stdin=MOVES)[1])
    assert record["output"] == "old,new,status\n/a,/b,301\n"
    assert {"code", "is_warning", "message"} <= set(record["remarks"][0])


@pytest.mark.parametrize("step", "encode decode clean repair unwrap redact normalize check".split())
def test_the_steps_of_batch_and_rewrite(step, tmp_path):
    (path := tmp_path / "a.txt").write_text("https://e.com/\n")
    [row] = urlchips.batch(path, step)
    assert urlchips.rewrite(path, step).output == row.output + "\n"


@pytest.mark.parametrize(
    ("kind", "name", "form"),
    [
        ("text", "a.txt", "see {}"),
        ("markdown", "a.md", "[a]({})"),
        ("html", "a.html", '<a href="{}">'),
        ("xml", "a.xml", "<a>{}</a>"),
        ("json", "a.json", '["{}"]'),
        ("po", "a.po", 'msgstr "{}"'),
        ("mail", "a.eml", "To: a\n\n{}"),
        ("log", "a.log", '"GET {} HTTP/1.1"'),
    ],
)
def test_the_formats_of_texts(kind, name, form, tmp_path):
    (path := tmp_path / name).write_text(form.format("https://e.com/"))
    for found in (urlchips.links(path), urlchips.links(text=path.read_text(), format=kind)):
        assert [link.input for link in found] == ["https://e.com/"]


def test_the_json_and_the_lines_of_texts():
    text = "See https://e.com/a%2520b\n"
    for name in ("links", "check"):
        record = json.loads(command(name, "-", "--json", stdin=text)[1])
        assert {"input", "output", "findings", "path", "line", "column"} <= set(record)
        assert "sure" in record["findings"][0]["fix"]
    record = json.loads(command("rewrite", "--do", "repair", "--json", stdin=text)[1])
    assert (record["input"], record["output"]) == (text, text.replace("%25", "%"))
    status, out = command("check", "-", stdin=text)
    assert (status, out.split(": ")[:2]) == (1, ["-:1:20", "warning double-encoded"])
    assert command("check", "-", "--format", "github", stdin=text)[1].startswith("::warning file=-,line=1,")


@pytest.mark.parametrize(
    "form",
    [
        "{} urlchips-ignore",
        "{} urlchips-ignore[double-encoded]",
        "urlchips-ignore-next-line\n{}",
        "{}\n\nurlchips-ignore-file",
    ],
)
def test_comments_for_the_linter(form):
    assert urlchips.check(text=form.format("https://e.com/a%2520b")) == []


def test_the_hook_for_pre_commit():
    assert "- id: urlchips-check\n" in (Path(__file__).parents[1] / ".pre-commit-hooks.yaml").read_text()
