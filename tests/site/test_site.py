import gzip
import hashlib
import json
import re
from urllib.parse import urljoin

import pytest
from bs4 import BeautifulSoup

import urlchips
from urlchips.site import hosting


def parsed(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def test_every_asset_carries_the_hash_of_its_content():
    for path in (hosting.built() / "assets").iterdir():
        assert hashlib.sha256(path.read_bytes()).hexdigest().startswith(path.name.split(".")[-2])


def test_the_first_result_needs_at_most_5_3_megabytes():
    page = hosting.built() / "index.html"
    names = {tag.get("href") or tag["src"] for tag in parsed(page).select("link:not([hreflang]), script")}
    files = [page, *(page.parent / name for name in names)]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) <= 5_300_000


def test_each_job_has_its_own_page_in_each_language(tmp_path):
    site = "https://e.com/tools/urls/"
    hosting.write_site(tmp_path, site.rstrip("/"))
    folders = ["", "decode/", "clean/", "inspect/", "compare/", "list/"]
    pages = {
        lang + job: parsed(tmp_path / lang / job / "index.html") for lang in ("", "de/") for job in folders
    }
    for path, page in pages.items():
        job = path.removeprefix("de/")
        assert page.html["lang"] == ("en" if job == path else "de")
        assert page.select_one("link[rel=canonical]")["href"] == site + path
        alternates = {link["hreflang"]: link["href"] for link in page.select("link[hreflang]")}
        assert alternates == {"en": site + job, "de": f"{site}de/{job}", "x-default": site + job}
        assert page.select_one("[data-role=output]").text
        assert {urljoin(site + path, link["href"]) for link in page.select("footer nav a")} <= {
            site + each for each in pages
        }
    for own in ("title", "meta[name=description]", "h1", ".guide"):
        assert len({str(page.select_one(own)) for page in pages.values()}) == len(pages)
    assert re.findall("<loc>(.*)</loc>", (tmp_path / "sitemap.xml").read_text()) == [
        site + path for path in pages
    ]


@pytest.mark.parametrize(("folder", "scope"), [("", "./"), ("de/", "../")])
def test_an_installed_copy_stays_the_same_app(folder, scope):
    here = hosting.built() / folder
    manifest = json.loads((here / "manifest.webmanifest").read_bytes())
    assert (manifest.get("id"), manifest["start_url"], manifest["scope"]) == (None, "./", scope)
    named = parsed(here / "clean/index.html").select_one("link[rel=manifest]")["href"]
    assert urljoin(f"/{folder}clean/", named) == f"/{folder}manifest.webmanifest"
    paths = [*(icon["src"] for icon in manifest["icons"]), *(each["url"] for each in manifest["shortcuts"])]
    assert all((here / path).exists() for path in paths)


def test_writing_the_site_deletes_nothing(tmp_path):
    (tmp_path / "CNAME").write_text("e.com")
    hosting.write_site(tmp_path)
    assert {"CNAME", ".nojekyll", "index.html"} <= {path.name for path in tmp_path.iterdir()}


@pytest.mark.parametrize("name", ["index.html", "embed.html", "de/index.html", "de/embed.html"])
def test_the_policy_is_strict(name):
    policy = parsed(hosting.built() / name).select_one("[http-equiv=Content-Security-Policy]")["content"]
    assert policy.startswith("default-src 'none'")
    assert set(re.findall(r"(?<=\S )[^\s;]+(?=[; ]|$)", policy.replace("; ", ";"))) <= {
        "'none'",
        "'self'",
        "'wasm-unsafe-eval'",
    }


def test_the_runtime_has_its_notice():
    notices = (hosting.built() / "licences.txt").read_text("utf-8")
    expected = ["pyodide", "@pyscript/core", "morphdom"]
    assert [name for name in expected if f"\n{name} " not in notices] == []
    assert "Mozilla Public License, version 2.0" in notices
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in notices


def test_what_the_runtime_contains_has_its_whole_licence():
    _, *parts = re.split(r"(?m)^(\S+).*\n={79}$", (hosting.built() / "licences.txt").read_text("utf-8"))
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    inside_pyscript = (
        "@webreflection/fetch @webreflection/idb-map @webreflection/utils basic-devtools codedent coincident "
        "html-escaper next-resolver plain-tag polyscript reflected-ffi sticky-module to-json-callback "
        "type-checked-collections weak-id"
    )
    for name in f"{inside_pyscript} Emscripten musl error-stack-parser stackframe Unicode".split():
        assert re.search(r'Copyright.*["“]AS\s+IS["”]', sections[name], re.DOTALL), name


def test_a_rendered_widget_is_one_line_with_its_chips():
    html = urlchips.render("a b\n\nc", mode="form")
    assert "\n" not in html
    assert 'data-role="chip"' in html
    assert BeautifulSoup(html, "html.parser").select_one("url-chips")["text"] == "a b\n\nc"


def test_a_busy_port_is_named():
    with hosting.server(0) as first, pytest.raises(urlchips.Refusal, match=str(first.server_port)):
        hosting.server(first.server_port)


def test_the_pages_link_to_the_manual_only_where_it_is(tmp_path):
    hosting.write_site(tmp_path)
    pages, worker = list(tmp_path.rglob("index.html")), (tmp_path / "sw.js").read_bytes()
    assert not any(parsed(page).select(".manual") for page in pages)

    (tmp_path / "manual").mkdir()
    (tmp_path / "manual/index.html").write_text("The manual")
    hosting.write_site(tmp_path)
    for page in pages:
        [link] = parsed(page).select(".manual a")
        assert (page.parent / link["href"]).resolve() == tmp_path.resolve() / "manual"
    assert (tmp_path / "sw.js").read_bytes() != worker
