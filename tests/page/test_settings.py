from urlchips.checks.personal import DEFAULTS, Personal
from urlchips.page import settings


def test_version_1_of_the_settings_opens_whole():
    stored = '{"version": 1, "keep": ["utm_source"], "remove": ["aff_*", "ref"]}'
    personal = Personal.of(["utm_source"], ["ref", "aff_*"])
    assert settings.read(stored) == settings.read(settings.write(personal)) == personal


def test_damaged_settings_give_the_defaults_and_later_ones_are_left_alone():
    assert [settings.read(stored) for stored in (None, "{", "[]")] == [DEFAULTS] * 3
    assert settings.read('{"version": 2}') is None
