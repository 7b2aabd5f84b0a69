"""What has been released keeps working. Lines are added here, and none is changed or removed."""

import inspect
import json
import subprocess
import sys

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
