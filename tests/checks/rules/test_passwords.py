import pytest

import urlchips


def fixes(text):
    findings = urlchips.parse(text).findings
    return [(one.fix.text, one.fix.sure) for one in findings if one.code == "unescaped-password"]


@pytest.mark.parametrize(
    ("text", "password"),
    [
        ("mysql://shop:Sun@Rise9@db.example.com:3306/orders", "Sun%40Rise9"),
        ("https://app:a@b@e.com/kim@example.org", "a%40b"),
        ("https://app:HHo/0pk2g@kb.example/s/global-search/@uri", "HHo%2F0pk2g"),
        ("https://app:a/b@Xk/c@e.com/?to=kim@example.org", "a%2Fb%40Xk%2Fc"),
        ("postgres://u:p@ss/w@db/shop", "p%40ss%2Fw"),
        ("smtp://kim@example.com:a/b@smtp.example.com:587", "a%2Fb"),
        ("ssh://kim@example.com:a/b@e.com", "a%2Fb"),
        ("jdbc:mysql://u:p#w@db:3306/shop", "p%23w"),
    ],
)
def test_the_fix_is_sure_where_one_host_can_be_meant(text, password):
    assert fixes(text) == [(password, True)]


@pytest.mark.parametrize(
    ("text", "password"),
    [
        ("https://app:12/ab@e.com/", "12%2Fab"),
        ("https://app:#ab@e.com/", "%23ab"),
        ("https://app:a@b@c/D@e.com/", "a%40b%40c%2FD"),
        ("https://app:a/b@e.com/users/kim@example.org", "a%2Fb"),
        ("https://example.com:80a/kim@example.org", "80a%2Fkim"),
        ("amqp://u:p@rabbit/my@vhost", "p%40rabbit%2Fmy"),
        ("redis://u:a/b@Xk/c@${HOST}/0", "a%2Fb"),
    ],
)
def test_a_guess_is_only_offered(text, password):
    assert fixes(text) == [(password, False)]
    assert urlchips.repair(text).output == text


@pytest.mark.parametrize(
    "text",
    [
        "http://api:8080/users/kim@example.com",
        "https://u:p@intranet/users/kim@example.com",
        "https://u:p@registry/left-pad@1.3.0",
        "http://cdn:81/Logo@2x.png",
        "postgres://db:5432?user=kim@example.com",
        "postgres://u:p@/shop?host=/run&user=kim@example.com",
        "https://e.com:${PORT}/kim@example.com",
        r"https://a:b@good.example\@other.example",
    ],
)
def test_another_at_sign_is_no_password(text):
    assert fixes(text) == []
