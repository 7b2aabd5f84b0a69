import json

import pytest

import urlchips
from tests.cli.test_command import run

E = "https://e.com/a"
BODY = '{"a":"x\\"y & 5%z"}'
DOUBLED = BODY.replace("\\", "\\\\")
# The same request, as each program copies it.
COPIED = {
    "Chrome, bash": f"curl '{E}?f\\[n\\]=1%202' \\\n  -H 'x-a: it!s' \\\n  --data-raw $'{DOUBLED}'",
    "Chrome, cmd": f'curl ^"{E}?f^\\[n^\\]=1^%^202^" ^\n  -H ^"x-a: it^!s^" ^\n'
    '  --data-raw ^"^{^\\^"a^\\^":^\\^"x^\\^\\^\\^"y ^& 5^%^z^\\^"^}^"',
    "Firefox, cmd": f'curl.exe "{E}?f[n]=1%202" --globoff -X POST -H "x-a: it!s" '
    f'--data-raw "{{""a"":""x\\\\""y & 5%z""}}"',
    "Safari": f"curl '{E}?f\\[n\\]=1%202' \\\n-X 'POST' \\\n-H 'x-a: it!s' \\\n--data-binary '{BODY}'",
    "Postman": f"curl --location --globoff '{E}?f[n]=1%202' \\\r\n--header 'x-a: it!s' \\\r\n"
    f"--data '{BODY}'\r\n",
    "PowerShell": f"curl.exe -g '{E}?f[n]=1%202' `\n  -H 'x-a: it!s' `\n  -d '{BODY}'",
    "a manual": f"# Try this\n$ curl -sSgXPOST -H'x-a: it!s' --url '{E}?f[n]=1%202' -d '{BODY}' | jq .",
    "HTTP": f"POST {E}?f[n]=1%202 HTTP/1.1\r\nx-a: it!s\r\n\r\n{BODY}\r\n\r\nHTTP/1.1 200 OK\r\n",
}


def har(*requests):
    return json.dumps(
        {"log": {"version": "1.2", "entries": [{"request": each} for each in requests]}}, indent=1
    )


COPIED["HAR"] = har(
    {
        "method": "POST",
        "url": f"{E}?f[n]=1%202",
        "headers": [{"name": "x-a", "value": "it!s"}],
        "postData": {"text": BODY},
    }
)


@pytest.mark.parametrize("program", COPIED)
def test_each_program_gives_the_same_request_and_keeps_its_quoting(program):
    text = COPIED[program]
    parsed = urlchips.parse(text)
    assert (parsed.parts["host"], parsed.params) == ("e.com", [("f[n]", "1 2")])
    assert [parsed.request[key] for key in ("method", "headers", "body")] == ["POST", [("x-a", "it!s")], BODY]
    edited = urlchips.edit(text, add={"q": "a&b"}).output
    assert urlchips.parse(edited).params == [("f[n]", "1 2"), ("q", "a&b")]
    assert urlchips.parse(edited).request == parsed.request
    assert urlchips.edit(edited, delete=["q"]).output == text
    assert ("^&q=a^%^26b" in edited) == (program == "Chrome, cmd")


@pytest.mark.parametrize("text", [E, "curl is great", "curl", "GET out", '{"log": "x"}'])
def test_anything_else_is_no_request(text):
    assert urlchips.parse(text).request is None


@pytest.mark.parametrize(
    ("text", "marked", "repaired"),
    [
        (f"curl {E} -d 'a=1' -d 'b=M%25C3%25BC'", "%25C3%25BC", f"curl {E} -d 'a=1' -d 'b=M%C3%BC'"),
        (f"curl -G {E} --data-urlencode 'b=M%C3%BC'", "%C3%BC", f"curl -G {E} --data-urlencode 'b=Mü'"),
        (f"curl {E} -H $'referer: {E}\\u0021%2520b'", "%2520", f"curl {E} -H $'referer: {E}\\u0021%20b'"),
        (
            f'curl {E} --json "{{\\"u\\":\\"{E}%2520b\\"}}"',
            "%2520",
            f'curl {E} --json "{{\\"u\\":\\"{E}%20b\\"}}"',
        ),
        (
            "POST /a HTTP/1.1\nContent-Length: 9\n\nb=x%2520y",
            "%2520",
            "POST /a HTTP/1.1\nContent-Length: 7\n\nb=x%20y",
        ),
    ],
)
def test_checks_run_on_the_body_and_the_headers(text, marked, repaired):
    [finding] = [each for each in urlchips.parse(text).findings if each.severity != "note"]
    assert (finding.code, text[finding.start : finding.end]) == ("double-encoded", marked)
    assert urlchips.repair(text).output == repaired
    assert urlchips.rewrite(text=text, do="repair").output == (text if "Length" in text else repaired)


@pytest.mark.parametrize(
    "text",
    [
        f"curl {E} -d 'colour=#fff&utm_source=x&text=hello world'",
        f"curl {E} --data-urlencode 'q=50% off & more'",
        f"""curl {E} -d '{{"rate": "50%", "a": "b=%2520"}}'""",
        f'curl "{E}?d=$(date +%s)&t=$token" -H "Authorization: Bearer $TOKEN"',
        f"curl '{E}%2520b' -H 'Authorization: AWS4-HMAC-SHA256 Credential=a, Signature=b'",
        f"curl {E} -H 'Content-Type: text/plain' -d 'a=%2520'",
    ],
)
def test_what_is_meant_stays(text):
    assert urlchips.clean(urlchips.repair(text).output).output == text
    assert urlchips.rewrite(text=text, do="unwrap,repair,clean").output == text


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"curl {E}?a=1&b=2", "shell ends the command"),
        (f'curl "{E}/$ID"', "$ID"),
        (f"curl {E} -d @body.json", "body.json"),
        (f"curl '{E}?a[b]=1'", "-g"),
        (f"curl {E} {E}/b", f"{E}/b"),
        (f"curl {E} --next {E}/b -d @not-its-own", f"{E}/b"),
        (f"curl {E} -H 'a: b", "never closed"),
    ],
)
def test_what_cannot_be_known_is_said(text, said):
    [note] = urlchips.parse(text).request["notes"]
    assert said in note


def test_a_multipart_form_and_the_headers_of_options():
    request = urlchips.parse(
        f"""curl {E} -F 'a="x;y"' -F f=@a.png -u k:p -b c=1 -A me -H 'Accept:'"""
    ).request
    assert request["body_params"] == [("a", "x;y"), ("f", "@a.png")]
    assert request["headers"] == [("Authorization", "Basic azpw"), ("User-Agent", "me"), ("Cookie", "c=1")]


def test_a_message_has_its_host_but_no_scheme():
    parts = urlchips.parse("GET /a?b=1 HTTP/2\nhost: e.com:81\n").parts
    assert [parts[key] for key in ("scheme", "host", "port", "path")] == [None, "e.com", "81", "/a"]


@pytest.mark.parametrize(
    "text",
    [
        f"curl '{E}1' \\\n  -H 'a: b' ;\ncurl '{E}2'\n",
        har({"method": "GET", "url": f"{E}1"}, {"method": "GET", "url": f"{E}2"}),
        har({"url": f"{E}1"}, {"url": f"{E}2"}, {"url": "cut off"}).partition("cut off")[0],
    ],
)
def test_standard_input_gives_a_result_for_each_request(text):
    lines = run("parse", "--json", stdin=text.encode())[1].splitlines()
    assert [json.loads(line)["parts"]["path"] for line in lines] == ["/a1", "/a2"]


def test_a_form_is_checked_but_is_no_link():
    text = har({"url": E, "postData": {"mimeType": "application/x-www-form-urlencoded", "text": "a=x%2520y"}})
    assert [each.input for each in urlchips.links(text=text)] == [E]
    assert [each.input for each in urlchips.check(text=text)] == ["a=x%2520y"]


def test_what_curl_adds_to_the_query_is_edited_and_cleaned_in_its_option():
    text = f"curl -G '{E}?a=1' -d z=1 --data-urlencode 'utm_source=x y'"
    assert urlchips.edit(text, set={"z": "2"}).output == text.replace("z=1", "z=2")
    assert urlchips.edit(text, delete=["a"]).output == text.replace("?a=1", "")
    assert urlchips.clean(text).output == f"curl -G '{E}?a=1' -d z=1"


@pytest.mark.parametrize(
    "frame",
    [
        "POST {0} HTTP/1.1\r\nContent-Length: 6\r\n\r\na\r\nb\r\n",
        "curl '{0}' \\\r\n  -e '{0}' ;\r\ncurl '{0}'\r\n",
        "curl '{0}'\n{0}\n",
        "@user = kim\n\n### One\nGET {0}\nAccept: */*\n\n###\nPOST {0} HTTP/1.1\n\n< {{% a %}}\n",
        "echo a | curl -d @- \\\n  '{0}'\n",
        har({"url": "{0}"}, {"url": "{0}"}) + "\n",
    ],
)
def test_each_request_on_standard_input_changes_and_no_other_byte(frame):
    assert run("clean", stdin=frame.replace("{0}", f"{E}?gclid=1").encode())[1] == frame.replace("{0}", E)


def test_a_command_that_may_be_for_either_shell_gets_what_both_read():
    assert urlchips.edit(f'curl "{E}?a=1"', set={"a": "Hi!"}).output == f'curl "{E}?a=Hi%21"'


def test_edit_finds_a_name_in_the_form():
    text = f"curl '{E}?a=1&q=1' -d 'u=kim&q=1' -H 'Content-Length: 9'"
    edited = urlchips.edit(text, set={"u": "a b", "a": "2"}, delete=["q"]).output
    assert edited == f"curl '{E}?a=2' -d 'u=a%20b' -H 'Content-Length: 7'"


def test_an_edit_to_a_multipart_form_is_refused():
    with pytest.raises(urlchips.Refusal, match="in the text itself"):
        urlchips.edit(f"curl {E} -F user=kim", set={"user": "bob"})
