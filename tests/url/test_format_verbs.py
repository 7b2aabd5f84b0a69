import pytest

import urlchips
from urlchips.checks.finding import apply_fixes
from urlchips.url import placeholders

E = "https://e.com/"
VERBS = """
    %v %+v %#v %q %T %t %w %x %X %#x %o %u %g %p %r %lld %llu %ld %lu %zu %zd %hhx %lf %I64d %02d %04x %08llx
    %5s %-10s %10s %+d %,d %.2f %.10f %5.2f %08.3f %.f %*d %.*s %[1]s %[2]d %-[1]s %[2]*[1]d %1$s %2$@
    %1$02d %1$tY %tY %(name)s %(id)05d %(x).2f %(name)r %@ %j
""".split()


def found(text):
    return [match[0] for match in placeholders.find(text)]


@pytest.mark.parametrize("verb", VERBS)
@pytest.mark.parametrize(
    "link", [E + "?a=§", E + "?a=§&b=2", E + "item-§.json", E + "?q=a%20§", E + "%C3%A9/§"]
)
def test_a_verb_is_a_placeholder_and_stays(link, verb):
    text = link.replace("§", verb)
    result = urlchips.repair(text)
    assert found(text) == [verb]
    assert (result.output, [f.code for f in result.findings if f.severity != "note"]) == (text, [])


@pytest.mark.parametrize(
    ("text", "verbs"),
    [
        ("http://localhost:8080%s", ["%s"]),
        ("postgres://%v:%v@%v:%d/shop", ["%v", "%v", "%v", "%d"]),
        (E + "?size=%dx%d", ["%d", "%d"]),
        (E + "%04d%02d%02d", ["%04d", "%02d", "%02d"]),
        (E + "?a=%c&b=%e&c=1", ["%c", "%e"]),
        (E + "a%20d%2fx%5d%3d", []),
        (E + "?hash=%9A%02x%FF", []),
        (E + "caf%C", []),
        (E + "%d0%bc%d", []),
        (E + "?q=%a%", []),
    ],
)
def test_verbs_are_told_from_escapes(text, verbs):
    assert found(text) == verbs


@pytest.mark.parametrize("value", ["100%ig", "50%off", "50%zu", "5%", "5+%+a+year", "20%-Rabatt", "5%+p.a."])
def test_a_percent_sign_is_still_repaired(value):
    assert urlchips.repair(f"{E}?q={value}").output == f"{E}?q={value.replace('%', '%25')}"


@pytest.mark.parametrize(
    ("value", "offered"),
    [("%dpx", "%25dpx"), ("%sindex", "%25sindex"), ("v2%x", "v2%25x"), ("%d&r=5%%", "%d&r=5%25%25")],
)
def test_what_may_be_a_verb_is_only_offered(value, offered):
    result = urlchips.repair(f"{E}?q={value}")
    assert result.output == result.input
    assert apply_fixes(result.input, result.findings) == f"{E}?q={offered}"


@pytest.mark.parametrize("password", ["ab%x#1", "%q!/7k", "ab%s?Z", "k%v", "@M%F!3#GTv", "%W"])
def test_a_verb_in_a_password_does_not_hide_it(password):
    link = "DB=postgres://app:{}@db:5432/shop"
    assert urlchips.redact(link.format(password)).output == link.format("REDACTED")


@pytest.mark.parametrize("text", ["postgres://%s:%v@db/shop", E + "?token=%[1]s", "http://db:%v/users/@kim"])
def test_a_verb_in_place_of_a_secret_is_none(text):
    assert urlchips.redact(text).output == text
