"""`check`, `links` and `rewrite`, as a docs team runs them."""

import json
from pathlib import Path

import pytest

from tests.cli.test_command import run
from tests.support import manual

BROKEN, MENDED = "https://e.com/a%2520b", "https://e.com/a%20b"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("d/.git").mkdir(parents=True)


def write(name, text):
    Path(name).write_bytes(text.encode(errors="surrogateescape"))


def test_a_folder_is_walked_and_an_unreadable_file_stops_nothing():
    for name in ("d/.git/a", "d/.b.md", "d/c.md"):
        write(name, f"ü\n[x]({BROKEN})")
    write("d/a.png", f"\0{BROKEN}")
    Path("d/loop").symlink_to(".")
    status, out, err = run("check", "gone.md", "d")
    assert (status, out.count("\n")) == (2, 1)
    assert out.startswith("d/c.md:2:20: warning double-encoded: ")
    assert "gone.md: It can't be read" in err


def test_annotations_have_githubs_escapes():
    write("a,b.md", BROKEN)
    out = run("check", "--format", "github", "a,b.md")[1]
    assert out.startswith("::warning file=a%2Cb.md,line=1,col=16,title=double-encoded::%252520 ")


def test_comments_and_flags_hold_for_reports_and_fixes():
    text = (
        "{0} <!-- urlchips-ignore -->\n<!-- urlchips-ignore-next-line[double-encoded] -->\n"
        "[x]({0}{1}c.md)\n{2}?gclid=1\n"
    )
    write("a.md", text.format(BROKEN, " ", BROKEN))
    assert run("check", "--ignore", "raw-space,double-encoded", "--fix", "a.md")[:2] == (0, "")
    assert run("check", "--select", "tracker", "a.md")[0] == 1
    assert run("check", "--fix", "a.md")[0] == 0
    assert Path("a.md").read_text() == text.format(BROKEN, "%20", MENDED)
    assert run("check", "--fix", "--select", "tracker", "a.md")[0] == 0
    assert "gclid" not in Path("a.md").read_text()
    assert "No finding has the code “trackers”" in run("check", "--select", "trackers", "a.md")[2]


def test_a_link_without_its_scheme_is_a_fault_only_where_it_becomes_a_path():
    write("a.md", "www.e.com, [x](../a.md#b), [y](<a b.md>)\n[z](www.e.com)")
    [line] = run("check", "a.md")[1].splitlines()
    assert line.startswith("a.md:2:5: warning no-scheme")


def test_a_bad_byte_and_a_tables_cells_stay():
    write("a.txt", f"\udcff https://e.com/ü {BROKEN}")
    run("check", "--fix", "a.txt")
    assert Path("a.txt").read_bytes() == b"\xff " + f"https://e.com/ü {MENDED}".encode()
    write("a.csv", "https://e.com/?gclid=1,200\n")
    assert run("rewrite", "a.csv", "--do", "clean")[1] == "https://e.com/,200\n"


def test_json_has_the_text_and_its_findings_places():
    record = json.loads(run("rewrite", "--json", "--do", "repair", stdin=f"ü {BROKEN}".encode())[1])
    assert (record["output"], record["findings"][0]["start"]) == (f"ü {MENDED}", 17)


def test_our_own_docs_are_clean():
    status, out, _ = run("check", *(manual.ROOT / name for name in ("README.md", "docs")))
    assert (status, out) == (0, "")


def test_rewriting_says_where_it_left_a_tracker():
    write("a.txt", "See https://e.com/?gclid=1.Then go")
    _, out, err = run("rewrite", "a.txt", "--do", "clean")
    assert out == "See https://e.com/?gclid=1.Then go"
    assert err.startswith("a.txt:1:20: note tracker:")


def test_source_code_is_reported_and_never_fixed():
    write("a.py", f"# {BROKEN}")
    for more in ((), ("--select", "double-encoded")):
        status, out, err = run("check", "--fix", *more, "a.py")
        assert (status, "double-encoded" in out, "no format that is read exactly" in err) == (1, True, True)
    assert Path("a.py").read_text() == f"# {BROKEN}"


def test_a_refused_link_stays_in_its_text():
    write("a.txt", text := f"See https://e.com/a%{'25' * 20}20b now")
    assert run("rewrite", "a.txt", "--do", "repair")[:2] == (2, text)


def test_a_file_whose_bytes_would_not_come_back_stays():
    data = b"\x87\x90 " + BROKEN.encode()  # Shift_JIS has this character twice.
    Path("a.txt").write_bytes(data)
    assert run("check", "--fix", "--encoding", "shift_jis", "a.txt")[0] == 2
    assert Path("a.txt").read_bytes() == data


def test_a_symbolic_link_in_a_folder_is_not_followed():
    write("outside.txt", BROKEN)
    Path("docs").mkdir()
    Path("docs/a.txt").symlink_to("../outside.txt")
    run("check", "--fix", "docs")
    assert Path("outside.txt").read_text() == BROKEN


def test_the_summary_says_when_selecting_would_mend_more():
    write("a.md", text := "[a] (https://e.com/)")
    status, _, err = run("check", "--fix", "a.md")
    assert (status, Path("a.md").read_text()) == (1, text)
    assert "--fix --select markdown-link would mend 1 more link" in err


def test_the_summary_repeats_what_was_selected():
    write("a.md", "[a](https://e.com/?gclid=1)")
    assert "--fix --select tracker would mend 1 link" in run("check", "--select", "tracker", "a.md")[2]


def test_the_summary_suggests_no_fix_that_deletes_words():
    write("a.md", "[a](https://e.com/a or https://e.com/b)")
    _, out, err = run("check", "a.md")
    assert "surrounding-text" in out
    assert "surrounding-text" not in err
