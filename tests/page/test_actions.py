import json

from urlchips.checks.trackers import DEFAULTS, Personal
from urlchips.page import settings
from urlchips.page.actions import act
from urlchips.page.copying import result_text, text_to_copy
from urlchips.views.examples import OPENING
from urlchips.views.state import Ask, State


def after(ask, *actions):
    state = State(ask)
    for action in actions:
        name, _, value = action.partition("=")
        state = act(state, name, value)
    return state


def test_a_tab_keeps_the_users_text_but_swaps_the_opening_example():
    assert after(Ask(text="mine"), "tool=parse").ask.text == "mine"
    assert after(OPENING["encode"], "tool=parse").ask.text == OPENING["parse"].text


def test_swap_makes_the_result_the_input():
    assert after(Ask(text="a b", mode="rfc3986"), "swap").ask == Ask("decode", "a%20b")


def test_decode_again_takes_one_more_layer_and_a_new_paste_starts_over():
    assert result_text(after(Ask("decode", "%252520"), "again")) == "%20"
    assert result_text(after(Ask("decode", "%252520"), "again", "text=a%2541")) == "a%41"


def test_a_fix_mends_more_places_than_are_listed():
    assert after(Ask("decode", "% " * 500), "fix=stray-percent").ask.text == "%25 " * 500


def test_all_the_typing_in_a_cell_is_one_step_for_undo():
    ask = Ask("parse", "/?a=1")
    assert after(ask, "value:q0=12", "value:q0=123").ask.text == "/?a=123"
    assert after(ask, "value:q0=12", "value:q0=123", "undo").ask == ask


def test_rows_are_added_moved_and_deleted_in_either_table():
    ask = Ask("parse", "/?a&b=%fc#/r?p=1")
    assert after(ask, "add=q0", "name:q2=c", "value:q2=ü", "up=q2").ask.text == "/?a&c=%C3%BC&b=%fc#/r?p=1"
    assert after(ask, "delete=f0").ask.text == "/?a&b=%fc#/r"


def test_a_kept_tracker_survives_cleaning():
    state = after(Ask("parse", "/?gclid=1&fbclid=2"), "keep=gclid", "fix=tracker")
    assert (state.ask.text, state.personal.keep) == ("/?gclid=1", {"gclid"})


def test_parameters_are_copied_as_json():
    copied = text_to_copy(State(Ask("parse", "/?a=1&b&a=%C3%BC+")), "json:q0")
    assert json.loads(copied) == {"a": ["1", "ü "], "b": None}


def test_version_1_of_the_settings_opens_whole():
    stored = '{"version": 1, "keep": ["utm_source"], "remove": ["aff_*", "ref"]}'
    personal = Personal.of(["utm_source"], ["ref", "aff_*"])
    assert settings.read(stored) == settings.read(settings.write(personal)) == personal


def test_damaged_settings_give_the_defaults_and_later_ones_are_left_alone():
    assert [settings.read(stored) for stored in (None, "{", "[]")] == [DEFAULTS] * 3
    assert settings.read('{"version": 2}') is None


def test_swap_in_compare_exchanges_the_urls():
    assert after(Ask("compare", "a", other="b"), "swap").ask == Ask("compare", "b", other="a")


def test_a_port_or_scheme_typed_into_the_host_goes_to_its_own_part():
    def typing(*values):
        state = State(Ask("parse", "https://e.com:81/a?b=1"))
        for value in values:
            state = act(state, "typed::host", value)
        return state.ask.text

    assert typing("localhost", "localhost:", "localhost:3000") == "https://localhost:3000/a?b=1"
    assert typing("http://new.example/") == "http://new.example:81/a?b=1"
    assert typing("[::1]") == "https://[::1]:81/a?b=1"
