"""Requests in the page, and a HAR as Chromium really records it."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import urlchips
from tests.support.secrets import survivors

PLANTED = {
    "password": "Tulpen7 & 'Rosen24' / Nelken9ü",
    "csrf": "c8Zq1LmWx5Rt7Bn2",
    "session": "s%3AdH6cY3nB8tR4wL9z.Px2Km7qV",
    "code": "k9Xw2Lq7Vt4Zr8Mn",
    "token": "Vq7mK2xPz9/Lw4Rt8Bn+3Yc6Hd==",
    "refresh": "rf3Yc6HdJu5Ne1Sa",
    "key": "ak5Jd8Qw2Ze6Tb0X",
}
FORM = f"""<form method=post action=/login><input name=user value=kim><input name=password type=password>
<input type=hidden name=csrf_token value={PLANTED["csrf"]}><button>Go</button></form>"""
HOME = f"""<script>(async () => {{
  const body = JSON.stringify({{code: new URLSearchParams(location.search).get("code")}});
  const got = await (await fetch("/token", {{method: "POST", body}})).json();
  const headers = {{Authorization: "Bearer " + got.access_token, "X-Api-Key": "{PLANTED["key"]}"}};
  await fetch("/me?page=2&t=" + encodeURIComponent(got.access_token), {{headers}});
  document.title = "done";
}})()</script>"""
COMMAND = (
    "curl 'https://e.com/token?x=1' \\\n  -H 'authorization: Bearer abc123' -b 'theme=dark' \\\n"
    "  --data-raw $'name=M%25C3%25BCller\\u0021&device=dH6cY3nB8tR4wL9z'"
)


class Shop(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers["content-length"] or 0))
        path = self.path.partition("?")[0]
        tokens = {
            "access_token": PLANTED["token"],
            "refresh_token": PLANTED["refresh"],
            "token_type": "bearer",
        }
        seen = f"Hello {quote(PLANTED['password'])}, you sent {self.headers['x-api-key']}"
        kind, body = {
            "/": ("text/html", FORM),
            "/home": ("text/html", HOME),
            "/token": ("application/json", json.dumps(tokens).replace("/", "\\/")),
        }.get(path, ("application/octet-stream", seen))
        self.send_response(302 if path == "/login" else 200)
        self.send_header("Content-Type", kind)
        if path == "/login":
            self.send_header("Location", f"/home?code={PLANTED['code']}&state=x")
            self.send_header("Set-Cookie", f"id={PLANTED['session']}; Path=/; HttpOnly")
        self.end_headers()
        self.wfile.write(body.encode())

    do_POST = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def recorded(browser, tmp_path_factory):
    path = tmp_path_factory.mktemp("har") / "sign-in.har"
    with ThreadingHTTPServer(("127.0.0.1", 0), Shop) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with browser.new_context(record_har_path=path, record_har_content="embed") as context:
            page = context.new_page()
            page.goto(f"http://127.0.0.1:{server.server_port}/")
            page.fill("[name=password]", PLANTED["password"])
            page.click("button")
            expect(page).to_have_title("done")
        server.shutdown()
    return path


def test_no_secret_of_a_recorded_sign_in_survives(tool, recorded):
    text = recorded.read_text("utf-8")
    assert all(survivors(text, [secret]) for secret in PLANTED.values())
    tool.open(tool="clean", text="")
    tool.control("file").set_input_files(recorded)
    with tool.page.expect_download() as download:
        tool.control("download-text").click()
    output = Path(download.value.path()).read_text("utf-8")
    assert output == urlchips.rewrite(recorded, "redact").output
    assert survivors(output, PLANTED.values()) == []
    before, after = (json.loads(each)["log"]["entries"] for each in (text, output))
    assert [each["response"]["status"] for each in after] == [each["response"]["status"] for each in before]
    assert all(word in output for word in ("user=kim", "page=2", "Bearer REDACTED", "HttpOnly"))


def test_each_entry_of_a_har_can_be_inspected(tool, recorded):
    tool.open(tool="parse", text=recorded.read_text("utf-8"))
    expect(tool.scope.locator(".method")).to_have_text("GET")
    tool.control("entry").select_option("1")
    expect(tool.scope.locator(".method")).to_have_text("POST")
    expect(tool.rows).to_have_count(3)


def test_a_command_is_fixed_edited_and_copied_without_secrets(tool):
    tool.open(tool="parse", text=COMMAND)
    tool.fix("double-encoded")
    tool.rows.nth(0).locator("input").nth(1).fill("a b")
    edited = COMMAND.replace("%25C3%25BC", "%C3%BC").replace("x=1", "x=a%20b")
    expect(tool.input).to_have_value(edited)
    assert tool.copied("result") == edited
    tool.control("secrets").click()
    tool.scope.get_by_role("button", name="Hide: device").click()
    tool.scope.get_by_role("button", name="Restore: theme").click()
    assert tool.copied("redacted") == edited.replace("abc123", "REDACTED").replace(
        "dH6cY3nB8tR4wL9z", "REDACTED"
    )
