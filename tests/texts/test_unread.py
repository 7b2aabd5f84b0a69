"""Whatever wasn't read is said, in the command, the API and the page."""

import pytest

import urlchips
from tests.cli.test_command import run
from tests.support import tabs
from urlchips.tools import frame

HEAD = "MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nSee https://e.com/a now\n"
PDF = '--b\nContent-Type: application/pdf; name="bill.pdf"\nContent-Transfer-Encoding: base64\n\nAAAA\n'


@pytest.mark.parametrize(
    ("kind", "text", "code", "said"),
    [
        ("mail", f"{HEAD}{PDF}--b--\n", "attachment", "bill.pdf"),
        ("mail", HEAD, "broken-mail", "MIME"),
        ("mail", HEAD.replace("boundary=b", "boundary=c"), "broken-mail", "MIME"),
        ("html", '<a href="https://e.com/a"><!-- <a href="b">', "unclosed", "never closed"),
        ("html", '<a href="https://e.com/a"><a href="b>c</a> <a href="d">', "quote", "closing quote"),
        ("markdown", "[a](https://e.com/a)\n\n<!-- a\n\n[b](c.md)", "unclosed", "never closed"),
    ],
)
def test_a_gap_is_said_in_every_face(kind, text, code, said):
    found = urlchips.links(text=text, format=kind)
    assert [each.code for each in found.remarks] == [f"unread-{code}"]
    assert [each.refusal.code if each.refusal else each.input for each in found] == [
        "https://e.com/a",
        "partly-read",
    ]
    status, _, err = run("links", "--strict", "--as", kind, stdin=text.encode())
    assert (status, said in err) == (1, True)
    assert said in frame.tool(tabs.opened("list", text, **{"as": kind}))


def test_a_whole_mail_has_no_remark():
    assert urlchips.links(text=f"{HEAD}--b--\n", format="mail").remarks == []
