import io

import openpyxl
import pytest

import urlchips
from tests.support.tabs import after, opened, output, worked
from tests.support.workbooks import as_bytes, book_of
from urlchips.tools import frame, links
from urlchips.tools.actions import act, open_file, starting
from urlchips.tools.tab_state import File

E = "https://e.com/"


def downloaded(state, kind="csv"):
    return after(state, f"download={kind}").download


def lines(state, kind="csv"):
    return downloaded(state, kind).data.decode("utf-8-sig").splitlines()


def dropped(file):
    return worked(open_file(opened("list", ""), file))


def test_the_results_come_first_and_a_path_lacks_no_scheme():
    html = frame.tool(opened("list", "/a?gclid=1\n/b"))
    assert html.index('data-role="output"') < html.index('class="totals"')
    assert "No scheme" not in html
    assert "No scheme" in frame.tool(opened("list", "e.com/a\n/b"))


def test_while_it_is_worked_anew_the_last_answer_stays_and_is_not_given_out():
    state = act(opened("list", f"{E}a?gclid=1\n{E}a/"), "step:clean", "")
    assert all(mark in frame.tool(state) for mark in ('class="rows"', "aria-busy"))
    assert (output(state), act(state, "download", "csv").tab.work.saving) == ("", "")


def test_tagging_leaves_the_tags_that_it_does_not_set():
    state = after(opened("list", f"{E}?utm_source=a&utm_content=b&utm_term=c&gclid=1"), "utm:utm_source=m")
    assert output(state) == f"{E}?utm_source=m&utm_content=b&utm_term=c"


@pytest.mark.parametrize("between", [[], ["clear"]])
def test_tags_and_removals_end_with_their_list(between):
    state = after(opened("list", f"URL\n{E}a?p=1\n{E}b?p=1"), "utm:utm_source=m", "drop=p")
    assert output(after(state, f"text={state.tab.text}\n{E}c?p=1")).endswith(f"{E}c?utm_source=m")
    assert output(after(state, *between, f"text=URL\n{E}c?p=1\n{E}d?p=1")) == f"{E}c?p=1\n{E}d?p=1"
    assert output(worked(open_file(state, File("a.txt", f"{E}?p=1".encode())))) == f"{E}?p=1"


def test_tags_may_be_filled_in_before_there_is_a_list():
    assert output(after(starting("#tool=list", "en"), "utm:utm_source=m", f"text={E}")) == f"{E}?utm_source=m"


@pytest.mark.parametrize("delimiter", [",", ";", "\t", ", ", " ", " | "])
@pytest.mark.parametrize("site", ["", "https://e.com"])
def test_two_columns_without_a_header_offer_redirects_and_a_delimiter(delimiter, site):
    state = after(opened("list", ""), f"text={site}/a{delimiter}{site}/b\n{site}/c{delimiter}{site}/d")
    assert all(name in frame.tool(state) for name in ("read:delimiter", "redirects:shown"))
    state = after(state, "redirects:shown=yes")
    assert "/d" in state.tab.copy(state, "redirects")


@pytest.mark.parametrize(
    "text", [f"{E}?urls={E}a,{E}b", f"{E}w_100,/a.jpg\n{E}w_200,/b.jpg", f"{E}300x200,{E}a.jpg"]
)
def test_what_only_looks_like_two_columns_stays_whole(text):
    assert output(opened("list", text)) == text


def test_an_address_of_a_pair_may_hold_another_delimiter():
    state = after(opened("list", "/a /b\n/c /d?ids=1,2"), "redirects:shown=yes")
    assert "/d?ids=1,2" in state.tab.copy(state, "redirects")


def test_a_column_that_starts_late_is_compared_and_resolved():
    rows = [f"{E}{n}," for n in range(300)] + [
        f"{E}d/a,/d/a",
        f"{E}d/b,b",
        f"{E}d/c,../d/c",
        f"{E}d,//e.com/d",
    ]
    state = opened("list", "\n".join(["Address,Canonical", *rows]))
    assert 'name="against"' in frame.tool(state)
    verdicts = [line.split(",")[-2] for line in lines(after(state, "against=1"))[-4:]]
    assert verdicts == ["identical"] * 4


def test_one_of_each_keeps_the_row_that_was_clean():
    state = opened(
        "list", f"URL,Title\n{E}?gclid=1,tracked\n{E},clean\n{E}b?gclid=1,first\n{E}b?gclid=2,second"
    )
    assert lines(state, "csv:unique") == [
        "URL,Title,result,findings,duplicate of row",
        f"{E},clean,{E},,",
        f"{E}b?gclid=1,first,{E}b,tracker,",
    ]


def test_a_second_pass_replaces_the_added_columns():
    first = downloaded(opened("list", f"URL,Title\n{E}?gclid=1,a\n{E},b"))
    assert lines(state := dropped(first)) == first.data.decode("utf-8-sig").splitlines()
    assert "from an earlier pass" in frame.tool(state)
    noted = File("a.csv", f"URL,result,findings,Note\n{E}?gclid=1,{E}?old,tracker,mine".encode())
    assert lines(dropped(noted)) == ["URL,result,findings,Note", f"{E}?gclid=1,{E},tracker,mine"]


def test_so_it_does_in_a_workbook():
    book = File("a.xlsx", as_bytes(book_of(A=[["URL", "n"], [f"{E}?gclid=1", 1], [E, 2]])))
    second = downloaded(after(dropped(downloaded(dropped(book), "xlsx")), "job=check"), "xlsx")
    assert [*openpyxl.load_workbook(io.BytesIO(second.data)).active.values] == [
        ("URL", "n", "result", "findings"),
        (f"{E}?gclid=1", 1, f"{E}?gclid=1", "tracker"),
        (E, 2, E, None),
    ]


@pytest.mark.parametrize("cells", ["passed,", f"{E}final,", f"{E}by-hand,tracker", f"{E}x,slow to load", ","])
def test_a_users_own_columns_of_those_names_stay(cells):
    assert lines(opened("list", f"URL,result,findings\n{E},{cells}"))[1] == f"{E},{cells},{E},"


@pytest.mark.parametrize("choice", ["keep-columns=on", "column=2"])
def test_an_earlier_pass_stays_if_it_is_asked_for_or_read(choice):
    state = after(opened("list", f"URL,result,findings\n{E},{E}?gclid=1,"), choice)
    assert lines(state)[1].startswith(f"{E},{E}?gclid=1,,{E},")


def test_written_over_itself_a_table_loses_no_edited_result(tmp_path):
    (path := tmp_path / "a.csv").write_text(f"URL,result,findings\n{E},{E}edited,\n")
    urlchips.batch(path, "clean", output=path)
    assert f"{E}edited" in path.read_text("utf-8-sig")


def test_another_language_and_a_hand_over_keep_the_filter_and_the_redirect_choices():
    state = after(
        opened("list", "old,new\n/a?gclid=1,/b\n/c,/d"),
        "filter=tracker",
        "search=a",
        "redirects:server=apache",
    )
    for tab in (after(state, "page=de/list/").tab, worked(starting(links.hand_over(state), "de")).tab):
        assert (tab.tag, tab.search, tab.redirects.server) == ("tracker", "a", "apache")


def test_a_download_says_which_cells_it_has_kept_from_being_formulas():
    state = opened("list", f"URL,Phone,Change\n{E},+49 30 1234,-5")
    assert "+49 30 1234 got a leading '" in after(state, "download=csv").tab.work.losses[0]
    assert not after(state, "download=xlsx").tab.work.losses
    assert not after(opened("list", f"URL,Change\n{E},-5"), "download=csv").tab.work.losses
