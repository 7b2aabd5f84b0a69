import pytest

from tests.support import conformance, shared
from tests.support.libraries import needs_pinned
from urlchips.url import browser


def test_wpt_urls():
    cases = shared.wpt("urltestdata")
    assert (len(cases), conformance.url_failures(cases)) == (891, [])


@needs_pinned("idna")
def test_wpt_hosts():
    cases = shared.wpt("toascii")
    assert (len(cases), conformance.host_failures(cases)) == (87, [])


@needs_pinned("idna")
def test_wpt_idna():
    assert conformance.host_failures(shared.wpt("IdnaTestV2")) == conformance.IDNA_EXCEPTIONS


@pytest.mark.parametrize("suite", ["toascii", "IdnaTestV2"])
def test_any_version_of_idna_may_refuse_a_host_but_gives_no_other(suite):
    wanted = [case for case in shared.wpt(suite) if case["output"]]
    assert [name for name in conformance.host_failures(wanted) if browser.read(f"https://{name}/x")] == []


@pytest.mark.parametrize("start", ["https://e.com/", "https://e.com/?", "app://h/#", "data:,", "app:/a/../"])
def test_a_long_part_reads_as_the_parser_would_read_it(start):
    text = start + "a ü'^{`\"%" * 400 + " ?b'"
    assert browser.read(text) == browser._parse(text, None)
