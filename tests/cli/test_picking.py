"""`parse --get`, `edit --part` and `query`, as scripts use them."""

import subprocess
import sys

import pytest

URL = "https://kim@e.com/a%20b?q=caf%C3%A9+x&t=1&t=2&Id#token=7"


def run(*args, given=""):
    done = subprocess.run(
        [sys.executable, "-m", "urlchips", *args], input=given, capture_output=True, text=True
    )
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize(
    ("wanted", "printed"),
    [
        ("path", "/a%20b\n"),
        ("port", "\n"),
        ("{user}", "kim\n"),
        ("param:q", "café x\n"),
        ("{query:t}", "1\n2\n"),
        ("param:Id", "\n"),
        ("param:token", "7\n"),
        ("param:id", ""),
    ],
)
def test_get(wanted, printed):
    status, out, err = run("parse", "--get", wanted, URL)
    assert (status, out, "but there is “Id”" in err) == (0, printed, not printed)


def test_get_keeps_each_line_of_a_stream_in_its_place():
    assert run("parse", "--get", "param:a", given="/?a=1\n/?b\n\n/?a=x%0Ay\n")[1] == "1\n\n\nx%0Ay\n"


def test_get_reads_a_request():
    assert (
        run("parse", "--get", "host", "--get", "param:a", "curl https://e.com -d a=1%262")[1]
        == "e.com\n1&2\n"
    )


def test_an_unknown_part_is_refused_before_any_input():
    status, _, err = run("parse", "--get", "hots")
    assert status == 2
    assert "param:NAME" in err


def test_flags_apply_in_their_order():
    assert run("edit", "/?a=1", "--set", "b=2", "--part", "query=", "--add", "c=3")[1] == "/?c=3\n"


@pytest.mark.parametrize(
    ("url", "name", "is_said"),
    [
        ("/?a=1", "b", True),
        ("/?a=1", "a", False),
        ("/?x&amp;a%20b=1", "a b", False),
        ("jdbc:sqlserver://db;User=a", "user", False),
        ("curl https://e.com -d a=1", "a", False),
    ],
)
def test_a_delete_that_matches_nothing_says_so(url, name, is_said):
    status, _, err = run("edit", url, "--delete", name)
    assert (status, "no-such-parameter" in err) == (0, is_said)


def test_a_stream_names_only_what_no_line_has():
    _, out, err = run(
        "edit", "--delete", "a", "--delete", "z", given="https://e.com/?a=1\nhttps://e.com/?b=1\n"
    )
    assert out == "https://e.com/\nhttps://e.com/?b=1\n"
    assert err == "note no-such-parameter: No line has a parameter “z”.\n"


@pytest.mark.parametrize(
    ("given", "printed"),
    [('\ufeff{\r\n "a": [1,\r\n 2]\r\n}\r\n', "a=1&a=2\n"), ('{"a": 1}\n{"a": 2}\n', "a=1\na=2\n")],
)
def test_query_reads_one_text_or_one_a_line(given, printed):
    assert run("query", given=given) == (0, printed, "")


def test_a_comment_in_a_stream_is_not_edited():
    assert run("edit", "--set", "v=2", given="# staging\n/a\n")[1] == "# staging\n/a?v=2\n"


def test_no_piece_of_a_password_is_printed_as_the_host():
    assert run("parse", "--get", "host", "postgres://app:p@ss#1@db:5432/x")[:2] == (2, "")


def test_a_stream_says_where_a_name_stays_in_the_fragment():
    err = run("edit", "--delete", "a", given="https://e.com/?a=1\nhttps://e.com/#a=1&b=2\n")[2]
    assert err.startswith("line 2")
    assert "in the fragment" in err


def test_no_part_is_picked_past_a_raw_password_in_a_command():
    status, out, err = run("parse", "curl 'https://bob:p#ss/x@e.com/a'", "--get", "host")
    assert (status, out) == (2, "")
    assert "position 19" in err
