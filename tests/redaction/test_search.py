"""In each example, ⟦ and ⟧ stand around what must go. The labels are a model's."""

import json
import re
from base64 import b64encode

import pytest

import urlchips
from tests.cli.test_command import run

R, OTHER = "Vq7mK2xPz9Lw4Rt8Bn3Y", "dH6cY3nB8tR4wL9zPx2K"
MARKED = [
    # By structure
    "curl e.com -u kim:'⟦p w⟧' -b 'a=⟦1⟧; b=⟦x y⟧' -H 'X-Api-Key: ⟦abc⟧' -F 'password=⟦a b⟧'",
    f"I ran `curl -u ⟦{R}⟧: https://e.com` and it's failing: password: ⟦x1⟧",
    'curl ^"https://e.com/^" -H ^"cookie: a=⟦1^%^202⟧^" '
    '--data-raw ^"^{^\\^"password^\\^":^\\^"⟦a^&b⟧^\\^"^}^"',
    'curl e.com -d $\'{"password":"⟦it\\\'s\\u0021⟧","a":1}\' --data-urlencode \'pass1=⟦a&b=c⟧\'',
    f"os.system(\"curl -H 'Authorization: Bearer ⟦{R}⟧' e.com\")",
    "> Authorization: Basic ⟦azpw⟧\n> Cookie: a=⟦1⟧; b=⟦2⟧\n"
    "< Set-Cookie: c=⟦3⟧; Path=/; Expires=Wed, 21 Oct 2026\n",
    'Authorization: Digest ⟦username="a", response="b"⟧\nHost: e.com',
    '{"cookies": [{"value": "⟦1⟧", "name": "a", "path": "/"}], "headers": [{"name": "Cookie", '
    '"value": "a=⟦1⟧"}]}',
    '{"url": "/cb?code=⟦ab12⟧&state=x", "queryString": [{"name": "code", "value": "⟦ab12⟧"}], "code": "DE"}',
    '{"cookies": {"a": "⟦1⟧"}, "password": {"first": "⟦x1⟧"}, "tokens": ["⟦abc⟧"]}',
    '{"text": "{\\"access_token\\":\\"⟦a\\\\\\"b⟧\\",\\"token_type\\":\\"bearer\\"}"}',
    '  "cookies": [\n {"name": "a", "value": "⟦1⟧"},\n {"name": "b", "value": "⟦2⟧"',
    '--b\r\nContent-Disposition: form-data; name="password"\r\n\r\n⟦my pass⟧\r\n--b--',
    "-----BEGIN RSA PRIVATE KEY-----\n⟦MIIEow\nAbc+/=⟧\n-----END RSA PRIVATE KEY-----",
    # By name
    'Started GET "/cb?token=⟦abc⟧" for ::1\n  Parameters: {"user"=>{"password"=>"⟦a b⟧"}, "id"=>"7"}',
    'INFO:     127.0.0.1:5 - "GET /a?api_key=⟦abc⟧&page=2 HTTP/1.1" 200 OK',
    '[error] 1#1: *5 open() failed, request: "GET /?password=⟦a.b⟧ HTTP/1.1", host: "e.com"',
    "Max retries exceeded with url: /a?b=1&access_token=⟦abc⟧ (Caused by Timeout)",
    "send: b'GET / HTTP/1.1\\r\\nAuthorization: Bearer ⟦abc⟧\\r\\nCookie: a=⟦1⟧\\r\\nAccept: */*\\r\\n'",
    "headers={'Authorization': 'Token ⟦abc⟧', 'Accept': '*/*'} [('X-Api-Key', '⟦a1b2⟧')]",
    'level=info token=⟦abc⟧ password="⟦a \\"b⟧" msg="got {\\"secret\\":\\"⟦x1⟧\\"}" user=kim',
    "URL=${BASE}/x?api_key=⟦abc⟧\nexport DB_PASSWORD=⟦a(b&c#⟧\nPGPASSWORD=⟦x1⟧ psql --token ⟦a1b⟧ -h db",
    "db:\n  password: ⟦my secret phrase⟧ # rotate\n  user: kim\n",
    "User(name=kim, password=⟦a)b1⟧, id=7) and User(password=⟦x1⟧)",
    '<wsse:Password Type="t">⟦a&amp;b⟧</wsse:Password><input value="⟦abc⟧" name="csrf_token">',
    '<a data-x="{&quot;password&quot;:&quot;⟦abc⟧&quot;}">',
    "My password is ⟦Tulpe!2024⟧ and **API token:** ⟦a1b2⟧",
    "[a](https://e.com/?password=⟦1x⟧) `https://e.com/?password=⟦2x⟧`",
    "SECRET_KEY=⟦a7(k2@9p)q#4v&ab=c;d⟧\nMAIL_PASSWORD=⟦abcd efgh⟧ # app\nAPI_KEYS=⟦Zq90aK2x,Zq91aK2x⟧\nA=1",
    "a:\n  secret: ⟦a7(k2#p)&b=c⟧\n  password: &pw ⟦x1⟧\n  pass: *pw\n  token: !!str ⟦a1⟧\n"
    "  pwd: |\n    ⟦x: 1\n    y⟧\n  b: 1",
    "  Set-Cookie:\n  - a=⟦1⟧; Path=/;\n    Expires=Wed\n  - 'b=⟦2⟧'\n  X-Api-Key:\n  - ⟦a1⟧\n"
    "  Accept:\n  - a=b\n",
    "- name: DB_PASSWORD\n  value: ⟦x1⟧\n- name: DB_USER\n  value: kim",
    '"{\\x22password\\x22:\\x22⟦x 1⟧\\x22}" -Body "{`"password`":`"⟦x 2⟧`"}"',
    '* Added cookie a="⟦1⟧" for domain e.com <Cookie b=⟦2⟧ for e.com/> Net.Cookie("c", "⟦3⟧", "/")',
    "rawHeaders: [\n 'Vary',\n 'a',\n 'Set-Cookie',\n 'a=⟦1⟧; Path=/' ] 'x-api-key': [ 'X-Api-Key', '⟦a1⟧' ]",
    "<password><![CDATA[⟦a<b⟧]]></password><name>db.password</name><value>⟦x1⟧</value>",
    f"0000: GET / HTTP/1.1\n0010: Authorization: Bearer ⟦{R}{OTHER}ab\n0050: cd⟧\n0054: Cookie: a=⟦1⟧\n",
    'map[Cookie:[a=⟦1⟧] X-Api-Key:[⟦a1⟧]] "X-Api-Key":[]string{"⟦a2⟧"} client_secret=[⟦a3⟧]',
    "get(u, auth=('kim', '⟦x1⟧'))\nmysql -ukim -p⟦x2⟧ shop\nlogin kim password ⟦x3⟧",
    '>> "Authorization: Bearer ⟦a1⟧[\\r][\\n]"',
    '[{"name":"Cookie","value":"PHPSESSID=⟦a1⟧; a=⟦b⟧"}, {"Set-Cookie":"JSESSIONID=⟦a2⟧;Path=/;Secure"}]',
    'run -e "DB_PASSWORD=⟦a b1⟧" img\nServer=db;Password=⟦a b2⟧;Encrypt=true',
    "> curl https://x.io \\\n>   -u kim:⟦x1⟧ \\\n>   -b 'a=⟦1⟧'\n\n# curl x.io \\\n#  -u kim:⟦x2⟧",
    'curl "x.io" -d "{""password"":""⟦a b1⟧""}"\nsent "{""token"":""⟦a b2⟧""}"',
    "**API key**: `⟦a1⟧`\nenv['DB_PASSWORD'] = '⟦x1⟧'\npassword: str = '⟦x2⟧'",
    '["password"]=> string(2) "⟦x1⟧"\n| X-Api-Key | ⟦a1⟧ |\n| Cookie | a=⟦1⟧ |\n| token | The token |',
    "ALTER USER a PASSWORD '⟦x1⟧';\nENV DB_PASSWORD ⟦x2⟧\nrequirepass ⟦x3⟧\ndocker login -u a -p ⟦x4⟧ e.com",
    "http -a kim:⟦x1⟧ e.com\ne.com\tFALSE\t/\tTRUE\t0\tfoo\t⟦1⟧",
    'string: "{\\"a\\": \\"K\\xF6ln\\", \\"password\\"\\\n  : \\"⟦sun\\\n  shine⟧\\",\n  \\"b\\": 1}"\n',
    '{"type": "password", "value": "⟦jdoe⟧"} -H "Authorization: Basic $(echo -n kim:⟦x1⟧ | base64)"',
    "X-Api-Key: ⟦walrus⟧\r\n[(b'x-api-key', b'⟦otter⟧')] Login(password=⟦a b⟧, id=1)",
    "send: b'--B\\r\\nContent-Disposition: form-data; name=\"password\"\\r\\n\\r\\n⟦x1⟧\\r\\n--B--'",
    'send: b\'{"password": "⟦it\\\'s\\\\"tail⟧", "u": "kim"}\'',
    "{“password”: “⟦x 1⟧”} “{\\”password\\” : \\”⟦x2⟧\\”}”",
    "Command '['curl', '-u', 'kim:⟦x1⟧', '-b', 'a=⟦b⟧', '--token', '⟦c⟧']' failed",
    "Cookie: _fbp=⟦fb.1.1643952222064.1428071586⟧\nfbp=⟦fb.1.1643952222064.1428071586⟧",
    "Setting --password (password) to ⟦blue horse⟧\nSetting --user (user) to kim",
    'f(h, CURLOPT_USERPWD, "kim:⟦a#1⟧"); f(h, CURLOPT_XOAUTH2_BEARER, "⟦b⟧"); f(h, CURLOPT_COOKIE, "a=⟦1⟧");',
    'if password == "⟦sunshine⟧": pass\nuser, password = "⟦bob⟧", "⟦x1⟧"\nsecret = """⟦x2⟧"""',
    "10:00:01 ERROR login password=⟦correct horse battery⟧ user=anna",
    "sudo PGPASSWORD=⟦x1⟧ psql host=db",
    # By shape
    f"key (⟦ghp_{R}⟧), to ⟦kim@example.org⟧, at postgres://app:⟦pa'ss⟧@db.example/shop",
    # By echo
    f"?token=⟦{R}⟧\n"
    f"unknown ⟦{R}⟧. q%3D⟦{R}⟧ \\u003d⟦{R}⟧ \x1b[32m⟦{R}⟧ ⟦{b64encode(R.encode()).decode()[:-1]}⟧=",
    "password=⟦Tü/1%26x⟧\n"
    "⟦Tü/1&x⟧ ⟦T%C3%BC%2F1%26x⟧ ⟦T%25c3%25bc%252f1%2526x⟧ ⟦T\\u00fc\\/1\\u0026x⟧ ⟦Tü/1&amp;x⟧",
    f"Authorization: Basic ⟦{b64encode(b'kim:Tulpe2024').decode()}⟧\nkim typed ⟦Tulpe2024⟧",
    f'{{"secret": "⟦\\/{R}⟧", "a": "x ⟦\\/{R}⟧"}}',
]
ORDINARY = [
    'password = user_password\nf(password=self._o["a"], token=None)\npassword: str | None\nsecret = read(\n',
    "}.fa-user-secret:after2{content:1}",
    '["set(password);", "log(1);"]\nAuthorization: AWS {{id}} {{key}}',
    "Failed to refresh token: 401 Unauthorized\nAuthorization: failed for user kim\npwd: /home/kim/app",
    "Password: the field is empty after reload.",
    'WHERE "api_token" = $1 LIMIT 1; [a fromCell:key:atLOI:ofKind:] password: [FILTERED]',
    "password:\n  type: string\ntoken:\nuser: kim",
    "the password was wrong; Invalid token: expired, password: required, token_type=bearer",
    "commit 9fceb02d0ae598e95dc970b74767f19372d61af8 request 123e4567-e89b-12d3-a456-426614174000 sort=key",
    'curl -H "Authorization: Bearer $TOKEN" -u "$user:$pw" -b jar.txt -d "password=${P}" https://e.com',
    "function f(e){var token=e.token;return g({password:e.password,key:t})}",
    'token = getToken()\nurl = "/a?token=" + token\npassword = os.environ["P"]',
    '{"password": {"type": "string"}, "required": ["password", "email"], '
    '"label": {"password": "Enter your password"}}',
    '{"max_tokens": 100, "nextPageToken": "Vq7mK2xPz9Lw4Rt8", "has_password": true, "password": null}',
    "Cookie: chocolate chip\nan authorization: denied",
]


@pytest.mark.parametrize("marked", MARKED + ORDINARY)
def test_just_the_secrets_go(marked):
    text, wanted = re.sub("[⟦⟧]", "", marked), re.sub("(?s)⟦.*?⟧", "REDACTED", marked)
    assert urlchips.rewrite(text=text, do="redact").output == wanted
    again = urlchips.rewrite(text=wanted, do="redact")
    assert (again.output, again.hidden) == (wanted, [])


@pytest.mark.parametrize("marked", MARKED)
def test_the_function_for_one_input_hides_them_too(marked):
    output = urlchips.redact(re.sub("[⟦⟧]", "", marked)).output
    assert output == re.sub("(?s)⟦.*?⟧", "REDACTED", marked)


def test_a_short_or_ordinary_value_has_no_echo():
    text = (
        "Cookie: theme=dark; zone=Europe/Berlin; t=1700000000000\npassword=postgres\n"
        "dark postgres Europe/Berlin 1700000000000"
    )
    assert urlchips.rewrite(text=text, do="redact").output.endswith(
        "\ndark postgres Europe/Berlin 1700000000000"
    )


def test_a_number_gives_way_and_json_still_parses():
    text = json.dumps({"otp": 481516, "seen": [481516], "inner": json.dumps({"password": 1234})})
    output = json.loads(urlchips.redact(text).output)
    assert output == {"otp": "REDACTED", "seen": [None], "inner": '{"password": "REDACTED"}'}


def test_a_table_has_its_names_above_or_beside():
    text = 'user,password,note\nkim,"a,""b",x\ntoken,abc,y\nlee,,"{""secret"":""x1""}"\n'
    output = urlchips.rewrite(text=text, format="csv", do="redact").output
    assert (
        output == 'user,password,note\nkim,"REDACTED",x\ntoken,REDACTED,y\nlee,,"{""secret"":""REDACTED""}"\n'
    )


def test_a_body_in_base64_is_searched_and_a_binary_one_is_said():
    bodies = [
        f'{{"token":"{R}","a":"ü"}}'.encode(),
        b"\x00\x01" + R.encode() + b"\xff",
        b"\x00\x01\x02\x03\x04\x05",
    ]
    text = json.dumps([{"text": b64encode(body).decode(), "encoding": "base64"} for body in bodies])
    result = urlchips.rewrite(text=text, do="redact")
    wanted = [b64encode(body.replace(R.encode(), b"REDACTED")).decode() for body in bodies]
    assert [each["text"] for each in json.loads(result.output)] == wanted
    assert [(each.code, each.details["count"]) for each in result.remarks] == [("binary-bodies", 2)]


def test_the_lists_and_the_choices_are_the_same_in_the_command_and_the_api():
    text = f"id 123e4567-e89b-12d3-a456-426614174000\ntoken={R} device={OTHER}\n{R} Anna Berg {OTHER}\n"
    result = urlchips.rewrite(text=text, do="redact")
    assert [(each.kind, each.name, each.line, each.count) for each in result.hidden] == [
        ("token", "token", 2, 2)
    ]
    assert [(each.name, each.value[:4], each.count) for each in result.left] == [
        ("device", "dH6c", 2),
        ("", "123e", 1),
    ]
    for command in (["rewrite", "--do", "redact"], ["redact", text]):
        record = json.loads(run(*command, "--json", stdin=text.encode())[1])
        for side in ("hidden", "left"):
            assert [text[each["start"] : each["end"]] for each in record[side]] == [
                v.value for v in getattr(result, side)
            ]
        _, out, err = run(*command, stdin=text.encode())
        assert (R in out + err, OTHER in err, "safe" in err) == (False, True, False)
        out = run(
            *command, "--hide", OTHER, "--hide", "Anna Berg", "--restore", "token", stdin=text.encode()
        )[1]
        assert out.strip() == text.replace(OTHER, "REDACTED").replace("Anna Berg", "REDACTED").strip()


def test_a_request_on_standard_input_is_redacted_whole_and_other_lines_say_that_they_are_not():
    command = b"curl e.com \\\n  -u kim:x1 \\\n  -b a=1\n"
    assert run("redact", stdin=command)[1] == "curl e.com \\\n  -u kim:REDACTED \\\n  -b a=REDACTED\n"
    assert "rewrite --do redact" in run("redact", stdin=b"a token=x1\n")[2]


def test_a_short_value_is_listed_after_a_telling_word():
    text = "INSERT INTO users (name, password) VALUES ('kim', 'Tulpe2024');\nsee Rose2020 instead"
    assert [each.value for each in urlchips.redact(text).left] == ["Tulpe2024"]


def test_in_a_program_only_strings_are_secrets(tmp_path):
    marked = (
        'get("https://e.com/?token=⟦a1⟧", password="⟦x1⟧", secret=mine, token=Kind.A2)\nkey = {"pwd": pwd}\n'
    )
    (path := tmp_path / "a.py").write_text(re.sub("[⟦⟧]", "", marked))
    assert urlchips.rewrite(path, "redact").output == re.sub("⟦.*?⟧", "REDACTED", marked)


@pytest.mark.parametrize(("sent", "echoed"), [("%FC", "%C3%BC"), ("%FC", "ü"), ("%C3%BC", "%FC")])
def test_a_password_is_known_again_in_another_charset(sent, echoed):
    text = f"https://e.com/?password=Tulpen7+Nelken9{sent}\nHello Tulpen7%20Nelken9{echoed}, welcome"
    assert urlchips.redact(text).output == "https://e.com/?password=REDACTED\nHello REDACTED, welcome"


@pytest.mark.parametrize("kind", ["csv", None], ids=["named", "piped"])
@pytest.mark.parametrize(
    "above",
    ["", '"Internal - All"\n', "Export,,\n", "sep=,\n", "Users\n\n", "sep=,\nUsers\n,,\n", "# GA\n# 2026\n"],
)
@pytest.mark.parametrize("first", ["https://e.com/a", "kim"])
def test_a_column_of_passwords_is_found_below_a_title_and_without_a_file_name(above, first, kind):
    form = above + f"Where,Password,Status\n{first},{{}},200\n{first}2,{{}},200\n"
    output = urlchips.rewrite(text=form.format("Sommer2024", "Tulpe88x"), format=kind, do="redact").output
    assert output == form.format("REDACTED", "REDACTED")


@pytest.mark.parametrize(
    "form",
    [
        "Exported,today\n\nURL,Password,Status\nhttps://e.com/a,{},200\n",
        "Settings\npassword,{}\nuser,kim\n",
        "Password\n{}\n",
    ],
)
def test_other_layouts_of_a_table(form):
    output = urlchips.rewrite(text=form.format("Sommer2024"), format="csv", do="redact").output
    assert output == form.format("REDACTED")


@pytest.mark.parametrize("mark", ",;\t")
def test_a_piped_table_keeps_the_cells_after_a_links_secret(mark):
    form = "URL,Clicks,Page\nhttps://e.com/?token={},42,Home\nTotal,42\n".replace(",", mark)
    assert urlchips.rewrite(text=form.format("Vq7mK2xPz9Lw"), do="redact").output == form.format("REDACTED")


def test_a_text_that_only_starts_with_a_table_is_still_searched_whole():
    text = 'id,status\n1,ok\n\nThen I sent {"a": 1, "b": 2,\n "password":\n "Sommer2024"}\n'
    assert "Sommer2024" not in urlchips.rewrite(text=text, do="redact").output


def test_a_sentence_about_passwords_is_no_table():
    text = "Hi Kim, the password\nThanks, Alexandra Meier\nSee you, and bring the key\n"
    assert urlchips.rewrite(text=text, do="redact").output == text
