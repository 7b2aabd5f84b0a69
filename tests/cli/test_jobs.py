"""Several processes give what one gives."""

import csv
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import pytest

import urlchips
from tests.checks.test_findings import EXAMPLES
from urlchips.cli import main
from urlchips.lists import parallel
from urlchips.texts import disk

COMMAND = [sys.executable, "-m", "urlchips"]
LINKS = [
    *(f"https://e.com/{n % 7}?utm_source=News{'_' * (n % 2)}&sid={n:032}" for n in range(20)),
    *(text for _, text, *_ in EXAMPLES.values() if isinstance(text, str) and text.isprintable()),
    "",
    "https://e.com/a%0Ab",
    "https://e.com/%" + "25" * 20 + "20",
]
PAGE = "[a](https://e.com/a%2520b?gclid=1) [b](https://e.com/a b.png) [c](e.com/x) <https://e.com/ü>\n\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """With everything counting as large."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(parallel, "_ALONE", 3)
    monkeypatch.setattr(parallel, "_PARCEL", 900)
    monkeypatch.setattr(disk, "_MUCH", 1)
    monkeypatch.setattr(threading, "active_count", lambda: 1)
    Path("links.txt").write_text("\n".join(LINKS))
    with Path("table.csv").open("w", newline="") as file:
        others = [link.replace("?", "/?") if at % 5 else "" for at, link in enumerate(LINKS)]
        csv.writer(file).writerows([("url", "canonical"), *zip(LINKS, others, strict=True)])
    entries = (
        f"<url><loc>https://e.com/{n}</loc><image:image><image:loc>https://e.com/%{'25' * n}20</image:loc>"
        "</image:image></url>"
        for n in range(30)
    )
    space = 'xmlns:image="http://www.google.com/schemas/sitemap-image/1.1"'
    Path("sitemap.xml").write_text(f"<urlset {space}>{''.join(entries)}</urlset>")


@pytest.fixture
def forks(monkeypatch):
    started, fork = [], os.fork
    monkeypatch.setattr(os, "fork", lambda: started.append(1) or fork())
    return started


def write_pages():
    Path("docs/inner").mkdir(parents=True, exist_ok=True)
    for at in range(12):
        Path(f"docs/{at}.md").write_text(PAGE * (40 if at == 9 else at % 3) + "[ok](#top)\n")
    odd = {
        "a.png": b"\x89PNG\0",
        ".hidden": b"a",
        "inner/b.json": b'{"a": "https://e.com/a%2520b"',
        "c.md": b"",
    }
    for name, data in (odd | {"latin.txt": b"gr\xfcn https://e.com/%2520"}).items():
        Path("docs", name).write_bytes(data)


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "batch links.txt --do clean",
        "batch links.txt --do decode --strict",
        "batch links.txt --do unwrap,repair,clean,redact --json",
        "batch links.txt --do clean --unique --set a=1",
        "batch table.csv --do clean --loose slash",
        "batch table.csv --against canonical --unique --json",
        "batch table.csv --against canonical --output out.csv",
        "batch table.csv --against canonical --json --strict",
        "batch sitemap.xml --do repair",
        "report table.csv --json --loose slash",
        "report links.txt --strict",
        "check docs missing.md docs/a.png",
        "check docs --json",
        "check docs --format github --select tracker",
        "check docs --diff",
        "check docs docs/1.md ./docs/2.md --fix",
    ],
)
def test_the_command_prints_and_writes_the_same(line, capsysbinary, forks):
    def outcome(jobs):
        write_pages()
        return main([*line.split(), "--jobs", jobs]), capsysbinary.readouterr(), files()

    alone = outcome("1")
    assert not forks
    assert outcome("3") == alone
    assert forks
    assert multiprocessing.active_children() == []


def said(results):
    found = [(each, [f.message for f in each.findings], str(each.refusal)) for each in results]
    return [(repr(each), *rest) for each, *rest in found], [each.explain() for each in results.remarks]


@pytest.mark.parametrize("threads", [1, 2], ids=["fork", "spawn"])
@pytest.mark.parametrize(
    "call",
    [
        lambda **jobs: said(urlchips.batch("links.txt", "unwrap,repair,clean", **jobs)),
        lambda **jobs: said(urlchips.batch("table.csv", against="canonical", **jobs)),
        lambda **jobs: urlchips.report("table.csv", **jobs),
        lambda **jobs: said(urlchips.check("docs", **jobs)),
        lambda **jobs: (said(urlchips.check("docs", fix=True, **jobs)), files()),
    ],
    ids=["batch", "against", "report", "check", "fix"],
)
def test_the_api_starts_no_process_unless_asked_and_then_gives_the_same(call, threads, forks, monkeypatch):
    write_pages()
    alone = call()
    assert not forks
    answers, ahead = [], parallel.ahead

    def watched(*arguments):
        for parcel, answer in ahead(*arguments):
            answers.append(answer)
            yield parcel, answer

    for module in (parallel, disk):
        monkeypatch.setattr(module, "ahead", watched)
    monkeypatch.setattr(threading, "active_count", lambda: threads)
    write_pages()
    assert call(jobs=2) == alone
    assert any(answer is not None for answer in answers)


@pytest.mark.parametrize("jobs", ["0", "-1", "all", "1.5"])
def test_a_wrong_number_is_named(jobs, capsys):
    with pytest.raises(SystemExit):
        main(["check", ".", f"--jobs={jobs}"])
    assert f"'{jobs}' is not a number from 1" in capsys.readouterr().err
    with pytest.raises((TypeError, ValueError), match="jobs must be"):
        urlchips.check(".", jobs=0 if jobs == "0" else jobs)


@pytest.mark.parametrize("command", [["batch", "-", "--do", "clean"], ["report", "-"]])
@pytest.mark.parametrize(
    "form",
    ["<urlset>{}</urlset>", 'url,title\nhttps://e.com/,"never closed\n{}'],
    ids=["sitemap", "unclosed quote"],
)
def test_standard_input_that_is_read_to_its_end_first(command, form):
    row = "<url><loc>https://e.com/{}</loc></url>" if "urlset" in form else "https://e.com/{},a\n"
    given = form.format("".join(map(row.format, range(5200))))
    alone, shared = (
        subprocess.run([*COMMAND, *command, "--jobs", jobs], input=given, capture_output=True, text=True)
        for jobs in "12"
    )
    assert (shared.returncode, shared.stdout, shared.stderr) == (0, alone.stdout, alone.stderr)


def started(arguments, **options):
    """As a terminal starts it. A job in the background would pass on that it ignores Ctrl+C."""
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = subprocess.Popen([*COMMAND, *arguments], start_new_session=True, preexec_fn=heed, **options)
    watchdog = threading.Timer(120, process.kill)
    watchdog.start()
    threading.Thread(target=lambda: (process.wait(), watchdog.cancel())).start()
    return process


def streaming(rows):
    """The command, once it has answered that many rows of a stream that goes on."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    arguments = ["batch", "-", "--do", "clean", "--jobs", "2"]
    process = started(arguments, text=True, **pipes)
    links = [f"https://e.com/{number}\n" for number in range(rows)]
    threading.Thread(target=lambda: (process.stdin.writelines(links), process.stdin.flush())).start()
    assert list(islice(process.stdout, rows)) == links
    assert Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    return process


@pytest.mark.skipif(sys.platform != "linux", reason="looks at /proc")
@pytest.mark.parametrize(
    ("stop", "status"),
    [
        (lambda process: os.killpg(process.pid, signal.SIGINT), 130),
        (lambda process: process.terminate(), 143),
        (lambda process: process.kill(), -9),
    ],
    ids=["ctrl-c", "terminated", "killed"],
)
def test_a_stream_that_pauses_is_answered_in_full_and_no_worker_outlives_the_command(stop, status):
    process = streaming(12_345)
    stop(process)
    # The pipes end only once no worker holds them.
    assert (process.stdout.read(), process.stderr.read(), process.wait()) == ("", "", status)


def test_ctrl_c_amid_the_work_leaves_no_file():
    Path("many.txt").write_text("\n".join(islice(cycle(LINKS[:20]), 400_000)))
    before, arguments = files(), ["batch", "many.txt", "--do", "clean", "--output", "out.csv", "--jobs", "2"]
    process = started(arguments, stderr=subprocess.PIPE)
    assert any(line.startswith(b"row 9000,") for line in process.stderr)
    os.killpg(process.pid, signal.SIGINT)
    assert b"Traceback" not in process.stderr.read()
    assert (process.wait(), files()) == (130, before)
