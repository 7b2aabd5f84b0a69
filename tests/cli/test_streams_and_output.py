import gzip
import os
import pty
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest

import urlchips
from urlchips.cli import main
from urlchips.files.remarks import Remark
from urlchips.lists.read import sources
from urlchips.lists.table import Table
from urlchips.lists.write import writers

LINK = "https://e.com/?gclid=1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(f"{LINK}\n")
    Path("many.txt").write_text("https://e.com/a b?gclid=1\n" * 5000)


def shell(line, **streams):
    script = f'set -o pipefail; urlchips() {{ "$0" -m urlchips "$@"; }}; {line}'
    streams = streams or {"capture_output": True, "text": True}
    done = subprocess.run(["bash", "-c", script, sys.executable], timeout=60, **streams)
    assert "Traceback" not in (done.stderr or "")
    return done.returncode, done.stdout, done.stderr


def on_terminal(line):
    ours, theirs = pty.openpty()
    shell(line, stdout=theirs, stderr=theirs)
    os.close(theirs)
    shown = b""
    with suppress(OSError):
        while piece := os.read(ours, 4096):
            shown += piece
    os.close(ours)
    return shown.decode()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("clean <&-", "input is closed"),
        ("encode a >&-", "output is closed"),
        ("--help >/dev/full", "No space"),
        ("batch a.txt --do clean >/dev/full", "No space"),
        ("batch a.txt --do clean --output none/a.csv", "none/a.csv"),
    ],
)
def test_a_stream_that_fails_is_named(line, cause):
    status, _, err = shell(f"urlchips {line}")
    assert (status, cause in err) == (2, True)


def test_findings_stay_out_of_the_results_without_standard_error():
    assert shell("urlchips decode 5% 2>&-") == (0, "5%\n", "")


def test_a_closed_pipe_is_no_success_and_the_file_is_written():
    assert shell("urlchips batch many.txt --do check 2>/dev/null | head -1")[0] == 141
    assert shell("urlchips batch many.txt --do check --output b.csv 2>&1 | head -1")[0] == 141
    assert Path("b.csv").read_text().count("\n") == 5001


def test_a_terminal_gets_names_for_controls_and_no_flood():
    assert on_terminal("urlchips decode %1Bc 2>/dev/null") == "⟨ESC⟩c\r\n"
    assert '"\\u009b"' in on_terminal("urlchips decode --json %C2%9B")
    shown = on_terminal("urlchips batch many.txt --do clean --output /dev/null")
    assert (shown.count("error raw-space"), shown.count("note tracker")) == (10, 0)
    assert "5,000 rows, 5,000 changed, 0 refused" in shown
    assert "tracker: 5,000 rows" in shown


def test_output_follows_a_link_keeps_the_mode_and_survives_a_failure():
    old = Path("old.csv")
    old.write_text("old")
    old.chmod(0o640)
    Path("link.csv").symlink_to(old)
    assert shell("ulimit -f 8; urlchips batch many.txt --do clean --output link.csv")[0] == 2
    assert old.read_text() == "old"
    assert shell("urlchips batch a.txt --do clean --output link.csv")[0] == 0
    assert (LINK in old.read_text(), old.stat().st_mode & 0o777) == (True, 0o640)
    assert list(Path().glob(".*")) == []


def test_output_to_standard_output():
    table = f"url,result,findings\n{LINK},https://e.com/,tracker\n"
    assert shell("urlchips batch a.txt --do clean --output -")[1] == table
    shell("echo a > b; urlchips batch a.txt --do clean --output /dev/stdout >> b")
    assert Path("b").read_text() == f"a\n\ufeff{table}"


@pytest.mark.parametrize("source", ["./a.gz", "- < a.gz"])
def test_an_archive_is_not_replaced_by_its_table(source):
    Path("a.gz").write_bytes(packed := gzip.compress(LINK.encode()))
    status, _, err = shell(f"urlchips batch {source} --do clean --output a.gz")
    assert (status, "a.gz" in err, Path("a.gz").read_bytes()) == (2, True, packed)


def test_remarks_are_told_and_a_sitemap_or_a_loss_protects_the_input(monkeypatch, capsys):
    remarks = [Remark("early", {}, flag="--delimiter")]

    def rows():
        yield LINK, "2020"
        remarks.append(Remark("late", {}, is_warning=True))

    table = Table(rows(), width=2, delimiter=",", kind="sitemap", remarks=remarks)
    monkeypatch.setattr(Remark, "explain", lambda remark: remark.code)
    monkeypatch.setattr(sources, "read_path", lambda *_: table)
    command = ["batch", "a.txt", "--do", "clean", "--strict"]
    assert main(command) == 1
    out, err = capsys.readouterr()
    assert out == "https://e.com/\n"
    assert (err.count("note: early Change this with --delimiter."), err.count("warning: late")) == (1, 1)
    assert main([*command, "--output", "a.txt"]) == 2
    table = table._replace(kind="text")
    monkeypatch.setattr(writers, "losses", lambda *_, **options: [Remark("loss", {})])
    assert main([*command, "--output", "a.txt"]) == 2
    assert Path("a.txt").read_text() == f"{LINK}\n"


def test_a_file_that_may_be_misread_is_not_replaced(tmp_path):
    data = "Titel,URL\nGrüße,https://e.com/ü\n".encode() + b"\xe4,https://e.com/\n"
    (tmp_path / "a.csv").write_bytes(data)
    with pytest.raises(urlchips.Refusal, match="isn't"):
        urlchips.batch(tmp_path / "a.csv", "clean", output=tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes() == data


def test_a_second_column_of_urls_is_named(tmp_path):
    (tmp_path / "a.csv").write_text("From,To\nhttps://a.example/,https://b.example/\n")
    assert any("To" in remark.explain() for remark in urlchips.batch(tmp_path / "a.csv", "clean").remarks)


def test_an_unchanged_hyperlink_has_its_link_as_the_result(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A1"].hyperlink = "Shop", "https://e.com/shop"
    book.save(tmp_path / "a.xlsx")
    urlchips.batch(tmp_path / "a.xlsx", "clean", output=tmp_path / "a.csv")
    assert "Shop,https://e.com/shop," in (tmp_path / "a.csv").read_text("utf-8")


@pytest.mark.parametrize(("name", "is_said"), [("b.ods", True), ("b.CSV", False), ("b.tsv", False)])
def test_csv_under_another_name_is_said(name, is_said, tmp_path, capsys):
    (tmp_path / "a.txt").write_text(f"{LINK}\n")
    assert main(["batch", str(tmp_path / "a.txt"), "--do", "clean", "--output", str(tmp_path / name)]) == 0
    assert ("written as CSV" in capsys.readouterr().err) == is_said


def test_a_folders_name_becomes_no_file(capsys):
    assert main(["batch", "a.txt", "--do", "clean", "--output", "new/"]) == 2
    assert "new/" in capsys.readouterr().err
    assert not Path("new").exists()


def test_a_mark_before_one_of_the_tables_own_cells_is_said():
    Path("t.csv").write_text("url,note\nhttps://e.com/,fine\nhttps://e.com/2,@bob\nhttps://e.com/3,- a\n")
    _, _, err = shell("urlchips batch t.csv --do clean --output t.csv")
    assert err.count("got a leading '") == err.count("Cells such as @bob") == 1
    assert Path("t.csv").read_text().count("\n") == 4


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_a_stream_in_utf_16_is_refused_and_lets_no_secret_through(encoding):
    Path("wide.txt").write_text("x\nhttps://e.com/?token=abcDEF1234567890xyz\n", encoding)
    status, out, err = shell("urlchips redact <wide.txt")
    assert (status, "abcDEF" in out.replace("\0", "")) == (2, False)
    assert "Line 2 of standard input looks like UTF-16" in err


def test_a_named_pipe_is_not_fixed():
    Path("a.md").write_text("[a](https://e.com/a%2520b)\n")
    status, out, err = shell("mkfifo p.md; cat a.md >p.md & urlchips check --fix p.md")
    assert (status, "double-encoded" in out, "--fix" in err) == (2, True, True)


@pytest.mark.parametrize(
    ("flags", "is_said"),
    [
        ("--do redact --output b.csv", True),
        ("--do clean,redact --set a=1 --output -", True),
        ("--do redact", False),
        ("--do clean --output b.csv", False),
    ],
)
def test_a_table_that_still_holds_the_secrets_says_so(flags, is_said):
    assert ("secrets are still in" in shell(f"urlchips batch a.txt {flags}")[2]) == is_said
    assert "secrets-kept" in [each.code for each in urlchips.batch("a.txt", "redact", output="c.csv").remarks]
