"""Seeded secrets are planted in every format. None survives in any spelling, and all else stays."""

import csv
import html
import io
import json
import random
import shlex
import string
from base64 import b64encode
from urllib.parse import quote, quote_plus, urlencode

import pytest

import urlchips
from tests.support.secrets import survivors
from urlchips.texts.document import Document
from urlchips.texts.formats import FORMATS


def table(rows):
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()


def texts(token, password, cookie):
    link = f"https://e.com/cb?page=2&access_token={quote(token, safe='')}"
    form, body = (
        urlencode({"user": "kim", "password": password}),
        json.dumps({"user": "kim", "password": password}),
    )
    message = f"POST /in?page=2 HTTP/1.1\nAuthorization: Bearer {token}\nCookie: sid={cookie}\n\n{form}\n"
    command = shlex.join(["curl", link, "-b", f"sid={cookie}", "-u", f"kim:{password}", "-d", body])
    echo = f"unknown {token} and {quote_plus(password)} for {cookie}"
    entry = {
        "request": {
            "url": link,
            "headers": [{"name": "cookie", "value": f"sid={cookie}"}],
            "cookies": [{"name": "sid", "value": cookie}],
            "postData": {"text": form, "params": [{"name": "password", "value": password}]},
        },
        "response": {
            "content": {
                "text": b64encode(f"<p>{html.escape(password)} {token}".encode()).decode(),
                "encoding": "base64",
            }
        },
    }
    page = f'<a href="{html.escape(link)}">{echo}</a><input name="password" value="{html.escape(password)}"/>'
    prose = f"It fails:\n\n```\n{command}\n```\n\n{echo}\n"
    return {
        "text": f"{message}\n{echo}",
        "request": f"{command}\n{echo}\n",
        "har": json.dumps({"log": {"entries": [entry]}}, indent=1),
        "json": json.dumps({"msg": message, "cmd": command, "body": body})
        + "\n"
        + json.dumps({"note": echo}),
        "log": f'"GET {link} HTTP/1.1" 200\n'
        f'level=info body={json.dumps(body)} cookie="sid={cookie}"\n{echo}\n',
        "csv": table([["url", "password", "cookie", "note"], [link, password, f"sid={cookie}", echo]]),
        "xml": f"<r><password>{html.escape(password)}</password><cookie>sid={cookie}</cookie>{page}</r>",
        "html": f"{page}<script>document.cookie = {json.dumps('sid=' + cookie)}</script>",
        "markdown": prose,
        "mdx": prose,
        "po": f'msgid "a"\nmsgstr {json.dumps(message + echo)}\n',
        "code": f"get({link!r}, cookies={ {'sid': cookie}!r}, json={json.loads(body)!r})\n# {echo}\n",
    }


def test_every_format_that_can_be_written_is_planted():
    assert set(texts("a", "b", "c")) == {name for name, each in FORMATS.items() if not each.is_read_only}


@pytest.mark.parametrize("seed", range(60))
def test_no_planted_secret_survives(seed):
    rng = random.Random(seed)

    def drawn(marks, least):
        """The marks stand between runs of letters and digits, so that any piece that is left can be told."""
        runs = (
            "".join(rng.choices(string.ascii_letters, k=least)) + f"{rng.randrange(10)}x7Q" for _ in range(3)
        )
        return "".join(run + rng.choice(marks) for run in runs)[: rng.choice([-1, None])].strip()

    planted = drawn("-_+/", 6), drawn(string.punctuation + " ü€", 2), drawn("-_", 5)
    for kind, text in texts(*planted).items():
        output = urlchips.rewrite(text=text, format=kind, do="redact").output
        assert not survivors(output, planted), (kind, text, output)
        assert all(output.count(word) == text.count(word) for word in ("page=2", "kim", "unknown", "\n")), (
            output
        )
        assert Document(output, kind).is_understood == Document(text, kind).is_understood
