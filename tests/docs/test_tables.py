"""The reference tables in the docs agree with the code."""

import re
import tomllib

import pytest

import urlchips
from tests.support import tabs
from tests.support.manual import DOCS, ROOT, quoted, read, rows
from urlchips import limits
from urlchips.checks.families import every_check
from urlchips.checks.rules.wrappers.table import WRAPPERS
from urlchips.cli.arguments import parse_arguments
from urlchips.codec.sets import ALPHANUMERIC, KEPT
from urlchips.operations import STEPS
from urlchips.redirect_rules.targets import TARGETS
from urlchips.texts.formats import FORMATS
from urlchips.tools import links


def test_modes():
    listed = {
        mode.strip("`"): set("".join(quoted(kept)) + ALPHANUMERIC * ("letters, digits" in kept))
        for mode, kept, _ in rows("docs/reference/encoding.md", "Mode")
    }
    assert listed == {mode: set(kept) for mode, kept in KEPT.items()}


def test_link_keys():
    assert tuple(key.strip("`") for key, _ in rows("docs/reference/page.md", "Key")) == links.KEYS


def test_limits():
    listed = [int(limit.replace(",", "")) for _, limit in rows("docs/reference/limits.md", "What", "Limit")]
    assert listed == [limits.TEXT_LENGTH, limits.FILE_BYTES, limits.DEPTH, limits.HOST_LENGTH]


def test_findings():
    listed = rows("docs/findings.md", "Code")
    assert {code.strip("`"): severity for code, severity, *_ in listed} == {
        check.code: check.severity for check in every_check()
    }
    assert {code.strip("`") for code, *_, fix in listed if "(repair)" in fix} == {
        check.code for check in every_check() if check.sure
    }


def test_wrappers():
    listed = re.search(r"(?s)chains included: (.*?)\.\n", read("docs/reference/cleaning.md"))[1]
    assert set(" ".join(listed.split()).split(", ")) == {wrapper.name for wrapper in WRAPPERS}


def test_commands_and_flags(capsys):
    def helped(*command):
        with pytest.raises(SystemExit):
            parse_arguments([*command, "--help"])
        return capsys.readouterr().out

    common = {"--help", "--json", "--strict"}
    listed = {
        re.search(r"\w+", usage)[0]: flags
        for usage, _, flags in rows("docs/reference/commands.md", "Command")
    }
    assert list(listed) == re.findall(r"(?m)^    (\w+)", helped())
    for command, flags in listed.items():
        assert set(quoted(flags)) == set(re.findall(r"--[a-z-]+", helped(command))) - common


def test_style_variables():
    styles = "".join(path.read_text("utf-8") for path in ROOT.glob("static/styles/*.css"))
    listed = {name for names, _ in rows("docs/reference/widgets.md", "Variable") for name in quoted(names)}
    assert listed == set(re.findall(r"--urlchips-[a-z-]+", styles))


def test_the_readme_lists_every_page():
    listed = [path for pages, _ in rows("README.md", "Page") for path in re.findall(r"\((.*?)\)", pages)]
    assert sorted(listed) == DOCS


def test_the_api_page_has_every_public_name():
    page = "docs/reference/api.md"
    generated = re.findall(r"(?m)^::: urlchips\.(\w+)$", read(page))
    assert sorted(generated) == sorted(urlchips.__all__)
    sources = {
        name: (ROOT / page).parent.joinpath(re.search(r"\((.*)\)", source)[1]).resolve()
        for _, names, source in rows(page, "For")
        for name in quoted(names)
    }
    assert set(sources) == set(filter(str.islower, urlchips.__all__))
    assert [name for name, path in sources.items() if f"def {name}(" not in path.read_text("utf-8")] == []


def test_what_clean_gives():
    listed = rows("docs/clean.md", "You paste", "You get")
    assert listed
    for pasted, result in listed:
        assert tabs.output(tabs.opened("clean", pasted.strip("`"))) == result.strip("`")


def test_verdicts():
    listed = rows("docs/compare.md", "Verdict")
    assert len(listed) == 3
    for verdict, _, example in listed:
        assert urlchips.compare(*quoted(example)).output == verdict.strip("`")


def test_steps_formats_and_redirect_targets():
    keys = {key.strip("`"): " ".join(quoted(value)) for key, value in rows("docs/reference/page.md", "Key")}
    steps = quoted(re.search(r"(?s)`--do` takes (.*?)\.", read("docs/reference/commands.md"))[1])
    assert set(steps) == set(re.split("[ ,]", keys["do"])) == set(STEPS)
    formats = {name.strip("`") for name, *_ in rows("docs/reference/formats.md", "Format")}
    assert formats == set(keys["as"].split()) - {"list"} == set(FORMATS)
    assert {name.strip("`") for name, _ in rows("docs/redirects.md", "`--for`")} == set(TARGETS)


def test_where_a_link_ends():
    listed = rows("docs/reference/formats.md", "Text")
    assert listed
    for text, cleaned in listed:
        assert [urlchips.clean(text.strip("`")).output] == (quoted(cleaned) or quoted(text))


def test_lowest_versions():
    listed = {
        f"{name.strip('`')}>={floor}" for name, floor, _ in rows("docs/reference/versions.md", "Library")
    }
    assert listed == set(tomllib.loads(read("pyproject.toml"))["project"]["dependencies"])
