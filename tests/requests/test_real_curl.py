"""The real bash and curl send a local server what we say that a command sends, also after an edit."""

import random
import re
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, quote, urlsplit

import pytest

import urlchips
from tests.support.tabs import after, opened
from urlchips.tools.actions import act

pytestmark = pytest.mark.skipif(
    not (shutil.which("bash") and shutil.which("curl")), reason="needs bash and curl"
)
AWKWARD = [
    "a",
    "B7",
    "'",
    '"',
    "\\",
    "$x",
    "`",
    "!",
    " ",
    "ü",
    "€",
    "&",
    "=",
    "+",
    "%",
    "%41",
    "#",
    "@",
    ";",
    "(",
    "*",
]
IN_URLS = ["a", "B7", "'", "a$k", "!", "%20", "%2520", "+", "[", "]", "{", "}", "(", ";", "*", "%C3%BC", "@"]
CURLS_OWN = {"host", "content-length", "expect"}


@pytest.fixture(scope="module")
def server():
    class Echo(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers["content-length"] or 0))
            headers = [(name, value.encode("latin-1").decode()) for name, value in self.headers.items()]
            running.seen = self.command, self.path, headers, body.decode()
            self.send_response(204)
            self.end_headers()

        do_POST = do_PUT = do_GET  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Echo) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield running
        running.shutdown()


def quoted(text, rng):
    """In one of bash's ways, or in two."""
    ways = [
        lambda text: "'" + text.replace("'", "'\\''") + "'",
        lambda text: '"' + re.sub(r'["\\$`]', r"\\\g<0>", text) + '"',
        lambda text: (
            "$'" + re.sub(r"['\\]", r"\\\g<0>", text).replace("!", "\\u0021").replace("ü", "\\xc3\\xbc") + "'"
        ),
        lambda text: re.sub(r"[^\w%/=.-]", r"\\\g<0>", text) or "''",
    ]
    cut = rng.randint(min(4, len(text)), len(text))
    return "".join(
        rng.choice(ways)(half) for half in ([text[:cut], text[cut:]] if rng.random() < 0.3 else [text])
    )


def command(rng, port):
    def value(pieces=AWKWARD):
        return "".join(rng.choices(pieces, k=rng.randint(1, 4)))

    switches = rng.sample(["-G", "-g", "-sS", "--compressed"], rng.randint(0, 2))
    url = f"http://127.0.0.1:{port}/p/{value(IN_URLS).replace('{', '')}?a={value(IN_URLS)}&b={value(IN_URLS)}"
    options = [[rng.choice(["", "--url"]), url if "-g" in switches else re.sub(r"[][{}]", r"\\\g<0>", url)]]
    for number in range(rng.randint(0, 3)):
        raw = f"n{number}={quote(value(), safe='!()*') + rng.choice(['', '%2520', '&m=1'])}"
        encoded = f"n{number}={value()}"
        options += [rng.choice([["-d", raw], ["--data-raw", raw], ["--data-urlencode", encoded]])]
    others = [
        ["-H", f"X-Note: v{value()}v"],
        ["--header", f"X-Link: http://e.com/?q={value(IN_URLS)}"],
        ["-b", f"c={quote(value())}"],
        ["-u", f"kim:{value()}"],
        ["-e", "http://e.com/a%2520b"],
        ["-X", "PUT"],
    ]
    options += rng.sample(others, rng.randint(0, 3))
    rng.shuffle(options)
    words = [
        flag + rng.choice([" ", ""] if len(flag) == 2 else [" " * bool(flag)]) + quoted(text, rng)
        for flag, text in options
    ]
    return rng.choice([" ", " \\\n  "]).join(["curl", *words, *switches])


def pairs(form):
    return parse_qsl(form, keep_blank_values=True)


def sent(server, text):
    """Checks that we read the command as it is sent, and gives our reading."""
    server.seen = None
    env = {"PATH": "/usr/bin:/bin", "LC_ALL": "C.UTF-8", "no_proxy": "*"}
    subprocess.run(["bash", "-c", text], check=True, timeout=20, env=env, capture_output=True)
    method, target, headers, body = server.seen
    ours, parts = urlchips.parse(text), urlsplit(target)
    assert (ours.request["method"], ours.parts["path"]) == (method, parts.path), text
    assert [(name, value or "") for name, value in ours.params] == pairs(parts.query), text
    assert [(name, value or "") for name, value in ours.request["body_params"]] == pairs(body), text
    usual = CURLS_OWN | {"user-agent", "accept", "content-type", "accept-encoding"}
    assert sorted(ours.request["headers"]) == sorted(
        each for each in headers if each[0].lower() not in usual
    ), text
    assert not ours.request["notes"], text
    return ours


@pytest.mark.parametrize("seed", range(60))
def test_what_we_say_is_sent_is_sent(server, seed):
    rng = random.Random(seed)
    text = command(rng, server.server_port)
    before, new = sent(server, text), "".join(rng.choices(AWKWARD, k=4))

    edited = sent(server, urlchips.edit(text, set={"a": new}).output)
    assert edited.params == [("a", new), *before.params[1:]]
    assert edited.request == before.request
    sent(server, urlchips.repair(text).output)
    sent(server, urlchips.rewrite(text=text, do="repair").output)
    for finding in before.findings:
        if finding.fix:
            sent(server, finding.fix.apply(text))

    state = opened("parse", text)
    for form, group in state.tab.request.forms.items():
        table, old = f"{form[0]}0q", pairs("&".join(data.field.text for data in group))

        def form_after(state, form=form):
            assert not state.notice, text
            ours = sent(server, state.tab.text)
            return [
                (k, v or "") for k, v in (ours.params[2:] if form == "added" else ours.request["body_params"])
            ]

        assert form_after(act(state, f"value:{table}0", new)) == [(old[0][0], new), *old[1:]]
        assert form_after(after(state, f"delete={table}0")) == old[1:]
        added = act(
            after(state, f"add={table}0", f"name:{table}{len(old)}=z"), f"value:{table}{len(old)}", new
        )
        assert form_after(added) == [*old, ("z", new)]
        assert form_after(after(state, f"down={table}0")) == [*old[1:2], old[0], *old[2:]]


@pytest.mark.parametrize("flag", ["--verbose", "--trace -", "--trace-ascii -"])
def test_what_curl_says_of_a_request_loses_its_secrets(server, flag):
    token = "Vq7mK2xPz9Lw4Rt8" * 5
    line = f"curl -s --noproxy '*' {flag} 127.0.0.1:{server.server_port} -H 'X-Token: {token}' -b a=Zq8x7L"
    log = subprocess.run(["bash", "-c", f"{line} -d 'u=kim&password=Herbst2023x' 2>&1"], capture_output=True)
    output = urlchips.rewrite(text=log.stdout.decode(), do="redact").output
    dumped = re.findall(r"(?m)^\w{4}: ((?:[0-9a-f]{2} )+)", output)
    readable = output + bytes.fromhex("".join(dumped)).decode("latin-1")
    assert "Cookie: a=REDACTED" in readable
    assert not re.search("Vq7m|Rt8|Zq8x|Herbst", readable)
