import pytest

import urlchips
from urlchips.url.edit import cells
from urlchips.url.edit.editing import set_part
from urlchips.url.parts import split

SQL_SERVER = r"jdbc:sqlserver://db\one:1433;databaseName=My Shop;user=a@b;password={p;#;}"


@pytest.mark.parametrize(
    ("text", "host", "port", "path", "query"),
    [
        ("git@e.com:org/repo.git", "e.com", None, "org/repo.git", None),
        ("git@e.com:42/repo.git", "e.com", None, "42/repo.git", None),
        ("git+ssh://git@e.com:org/repo.git@v1.0", "e.com", None, "org/repo.git@v1.0", None),
        ("git+https://e.com/repo.git@main", "e.com", None, "/repo.git@main", None),
        ("ssh://git@e.com:22/repo.git", "e.com", "22", "/repo.git", None),
        ("mongodb://a:1,b:2/db?appName=a@b", "a:1,b:2", None, "/db", "appName=a@b"),
        ("http+unix://%2Frun%2Fa.sock/info", "%2Frun%2Fa.sock", None, "/info", None),
        (r"sqlite:///C:\My Files\a.db", "", None, r"/C:\My Files\a.db", None),
        ("jdbc:postgresql://db:5432/shop?ssl=true", "db", "5432", "/shop", "ssl=true"),
        ("jdbc:mysql:replication://a:1,b:2/shop", "a:1,b:2", None, "/shop", None),
        ("jdbc:oracle:thin:@db:1521:ORCL", "db", "1521", "ORCL", None),
        ("jdbc:oracle:thin:@//db:1521/shop?a=1", "db", "1521", "/shop", "a=1"),
        ("jdbc:h2:mem:test;MODE=MySQL", None, None, "mem:test", "MODE=MySQL"),
        (r"jdbc:h2:file:C:\My Files\a", None, None, r"file:C:\My Files\a", None),
        ("jdbc:derby://db:1527/shop;create=true", "db", "1527", "/shop", "create=true"),
        (SQL_SERVER, r"db\one", "1433", "", SQL_SERVER.partition(";")[2]),
    ],
)
def test_an_address_for_a_program_is_split_and_left_in_peace(text, host, port, path, query):
    result = urlchips.parse(text)
    assert [result.parts[part] for part in ("host", "port", "path", "query")] == [host, port, path, query]
    assert [finding.code for finding in result.findings] == ["secret"] * ("password=" in result.input)


def test_a_port_that_no_program_can_use_is_still_named():
    assert [finding.code for finding in urlchips.parse("postgres://db:99999/a").findings] == [
        "browser-rejects"
    ]


def test_properties_are_parameters():
    expected = [("databaseName", "My Shop"), ("user", "a@b"), ("password", "{p;#;}")]
    assert list(urlchips.parse(SQL_SERVER).params) == expected


@pytest.mark.parametrize(
    "start", ["jdbc:h2:mem:test", "jdbc:h2:tcp://db/~/a", "jdbc:derby:memory:a", "jdbc:sqlserver://db"]
)
def test_a_property_is_found_in_any_case(start):
    assert urlchips.edit(start, set={"MODE": "b"}).output == f"{start};MODE=b"
    assert urlchips.edit(f"{start};MODE=a;x=1", set={"mode": "b"}).output == f"{start};MODE=b;x=1"
    assert urlchips.edit(f"{start};Password=a;x=1", delete="PASSWORD").output == f"{start};x=1"


def test_a_parameter_is_found_only_in_its_own_case():
    assert urlchips.edit("https://e.com/?ID=1&id=2", delete="id").output == "https://e.com/?ID=1"


def test_edits_keep_the_dialect():
    assert set_part(split("git@e.com:a/b.git"), "path", "c/d.git") == "git@e.com:c/d.git"


@pytest.mark.parametrize(
    ("value", "written"),
    [
        ("p@ss w+%41ü", "p@ss w+%41ü"),
        ("a;b", "{a;b}"),
        ("a;{b};c", "{a;{b}};c}"),
        (" a", "{ a}"),
        ("{a;b}", "{a;b}"),
        ("{a", "{{a}"),
        ("{{ password }}", "{{ password }}"),
        ("${PASSWORD}", "${PASSWORD}"),
    ],
)
def test_a_property_is_written_as_its_driver_reads_it(value, written):
    start = "jdbc:sqlserver://db:1433"
    for before, after in (("", ""), (";p=1", ""), (";p={;};b=2", ";b=2")):
        expected = f"{start};p={written}{after}"
        assert urlchips.edit(start + before, set={"p": value}).output == expected
        assert urlchips.parse(expected).params[0] == ("p", written)
        if before:
            typed = cells.edit_inside(
                split(start + before), (), lambda url: cells.retype_param(url, "query", 0, "value", value)
            )
            assert typed == expected
