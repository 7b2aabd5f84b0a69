import base64
import zlib

import pytest

from urlchips.url.previews import LONGEST, Preview, preview, text_fragment


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ('{"a":1}', ("json", '{\n  "a": 1\n}')),
        ("SGVsbG8sIHdvcmxk", ("base64", "Hello, world")),
        ("eyJhIjoxfQ.eyJiIjoyfQ.c2ln", ("jwt", '{\n  "a": 1\n}\n{\n  "b": 2\n}')),
        ("1700000000000", ("time", "2023-11-14 22:13:20 UTC")),
        ("newsletter", None),
        ("12345", None),
        ("[" * 10_000, None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_previews(value, expected):
    assert preview(value) == (expected and Preview(*expected))


def test_a_text_fragment_shows_its_passage():
    assert text_fragment("top:~:text=a-,gr%C3%BCn,Tee,-z").text == "grün … Tee"


WRITTEN = '{"z":1.10,"a":[1e3,-0,{ },[]],"z":"\\u00fc\\", {:","n":' + "9" * 5000 + "}"
LAID_OUT = (
    '{\n  "z": 1.10,\n  "a": [\n    1e3,\n    -0,\n    {},\n    []\n  ],\n'
    '  "z": "\\u00fc\\", {:",\n  "n": ' + "9" * 5000 + "\n}"
)
REQUEST = '<samlp:AuthnRequest ID="ü">\n\t<saml:Issuer>shop</saml:Issuer></samlp:AuthnRequest>'


def packed(text):
    return base64.b64encode(text.encode()).decode()


def deflated(text):
    return base64.b64encode(zlib.compress(text.encode())[2:-4]).decode()


def test_json_shows_as_written():
    claims = base64.urlsafe_b64encode(WRITTEN.encode()).decode().rstrip("=")
    assert preview(WRITTEN) == Preview("json", LAID_OUT)
    assert preview(packed(WRITTEN)) == Preview("base64", LAID_OUT)
    assert preview(f"eyJhIjoxfQ.{claims}.c2ln").text.endswith(LAID_OUT)


def test_json_that_grows_too_long_is_cut():
    found = preview("[" * 300 + "1" + "]" * 300)
    assert (len(found.text), found.is_cut) == (LONGEST, True)


@pytest.mark.parametrize("name", ["SAMLRequest", "SAMLResponse"])
@pytest.mark.parametrize(
    "value",
    [
        deflated(REQUEST),
        deflated(REQUEST).replace("+", " "),
        packed(REQUEST),
        base64.encodebytes(REQUEST.encode()).decode(),
    ],
)
def test_saml_is_read_deflated_or_plain(name, value):
    assert preview(value, name) == Preview("saml", REQUEST)


@pytest.mark.parametrize("pack", [deflated, packed])
def test_long_saml_is_cut(pack):
    found = preview(pack("<a>" + "ü" * 2_000_000), "SAMLRequest")
    assert (found.text[:5], found.is_cut) == ("<a>üü", True)
    assert len(found.text) <= LONGEST


def test_saml_that_lost_its_end_shows_what_is_there():
    for length in range(60, 64):
        found = preview(deflated(REQUEST)[:length], "SAMLRequest")
        assert found.is_cut
        assert REQUEST.startswith(found.text)


@pytest.mark.parametrize("value", ["", "ü", "////////", "a"])
def test_what_is_not_saml_has_no_preview(value):
    assert preview(value, "SAMLRequest") is None
