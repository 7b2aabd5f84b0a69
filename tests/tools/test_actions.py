import json
import subprocess
import sys

from tests.support.tabs import after, opened, output, worked
from urlchips.tools import tab_class
from urlchips.tools.actions import act, open_file, starting
from urlchips.tools.frame import tool
from urlchips.tools.tab_state import File


def test_a_tab_keeps_the_users_text_but_swaps_the_opening_example():
    assert after(opened("encode", "mine"), "tool=parse").tab.text == "mine"
    assert after(starting("", "en"), "tool=parse").tab.text == tab_class("parse").opening["text"]
    assert (
        after(opened("encode", "a"), "tool=parse", "text=b", "tool=list", "text=c", "tool=encode").tab.text
        == "b"
    )


def test_each_tab_has_its_own_options():
    state = after(opened("decode", "ü"), "charset=windows-1252", "mode=form", "tool=encode")
    assert output(state) == "%C3%BC"
    assert after(state, "tool=decode").tab.options() == {"mode": "form", "charset": "windows-1252"}


def test_only_the_open_tab_is_imported():
    script = """
import sys, types, importlib.util
package = sys.modules["urlchips"] = importlib.util.module_from_spec(importlib.util.find_spec("urlchips"))
from urlchips.tools import actions, frame
frame.tool(actions.starting("", "en"))
print(*sys.modules)
"""
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    others = "tools.coding.decode tools.parse tools.compare tools.bulk lists operations.links"
    others += " checks.rules.trackers url.scan.parameters"
    assert "urlchips.tools.coding.encode" in modules
    assert not {f"urlchips.{name}" for name in others.split()} & set(modules)


def test_swap_makes_the_result_the_input():
    assert after(opened("encode", "a b", mode="rfc3986"), "swap").tab == opened("decode", "a%20b").tab


def test_the_alert_goes_once_the_user_has_taken_the_last_layer():
    state = opened("decode", "a%252520b")
    assert ['data-finding="double-encoded"' in tool(after(state, *["again"] * n)) for n in range(3)] == [
        True,
        True,
        False,
    ]


def test_undo_brings_a_cleared_file_back_with_its_results():
    state = worked(open_file(opened("encode", ""), File("a.txt", b"https://e.com/?gclid=1")))
    undone = act(after(state, "clear"), "undo", "")
    assert (output(undone), undone.tab.job(undone)) == ("https://e.com/", None)


def test_a_row_opens_with_the_lists_options_and_changes_nothing_in_it():
    state = opened("list", "%2525FC\nb", do="decode", layers="all", charset="latin1")
    row = after(state, "row=0")
    assert (row.tab.name, output(row)) == ("decode", "ü")
    assert after(row, "charset=koi8-r", "back").tab == state.tab


def test_decode_again_takes_one_more_layer_and_a_new_paste_starts_over():
    assert output(after(opened("decode", "%252520"), "again")) == "%20"
    assert output(after(opened("decode", "%252520"), "again", "text=a%2541")) == "a%41"


def test_a_fix_mends_more_places_than_are_listed():
    assert after(opened("decode", "% " * 500), "fix=stray-percent").tab.text == "%25 " * 500


def test_all_the_typing_in_a_cell_is_one_step_for_undo():
    start = opened("parse", "/?a=1")
    assert after(start, "value:q0=12", "value:q0=123").tab.text == "/?a=123"
    assert after(start, "value:q0=12", "value:q0=123", "undo").tab == start.tab


def test_rows_are_added_moved_and_deleted_in_either_table():
    start = opened("parse", "/?a&b=%fc#/r?p=1")
    assert after(start, "add=q0", "name:q2=c", "value:q2=ü", "up=q2").tab.text == "/?a&c=%C3%BC&b=%fc#/r?p=1"
    assert after(start, "delete=f0").tab.text == "/?a&b=%fc#/r"


def test_a_kept_tracker_survives_cleaning():
    state = after(opened("parse", "/?gclid=1&fbclid=2"), "keep=gclid", "fix=tracker")
    assert (state.tab.text, state.personal.keep) == ("/?gclid=1", {"gclid"})


def test_parameters_are_copied_as_json():
    copied = (state := opened("parse", "/?a=1&b&a=%C3%BC+")).tab.copy(state, "json:q0")
    assert json.loads(copied) == {"a": ["1", "ü "], "b": None}


def test_swap_in_compare_exchanges_the_urls():
    assert after(opened("compare", "a", other="b"), "swap").tab == opened("compare", "b", other="a").tab


def test_a_port_or_scheme_typed_into_the_host_goes_to_its_own_part():
    def typing(*values):
        state = opened("parse", "https://e.com:81/a?b=1")
        for value in values:
            state = act(state, "typed::host", value)
        return state.tab.text

    assert typing("localhost", "localhost:", "localhost:3000") == "https://localhost:3000/a?b=1"
    assert typing("http://new.example/") == "http://new.example:81/a?b=1"
    assert typing("[::1]") == "https://[::1]:81/a?b=1"
