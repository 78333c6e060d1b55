import pytest

from partytable.signals.events import SECOND
from partytable.table.settings import LANGUAGE
from tests.table.evening import RED, Evening


@pytest.fixture
def three_languages(monkeypatch):
    monkeypatch.setitem(LANGUAGE.choices, "he", "עברית")
    monkeypatch.setitem(LANGUAGE.choices, "es", "Español")


def test_a_guest_finds_their_language_by_the_globe_and_its_own_name(three_languages):
    evening = Evening(language="he")
    evening.tap(RED)
    evening.wait(7 * SECOND)
    (globe,) = (option for option in evening.view.menu.options if option.icon == "globe")
    assert "Español" in globe.help
    evening.choose(globe.key)
    menu = evening.view.menu
    assert (evening.view.language, menu.options[menu.cursor].label) == ("he", "עברית")
    evening.choose(next(option.key for option in menu.options if option.label == "Español"))
    assert evening.view.language == evening.after_a_power_cut().view.language == "es"


def test_a_stored_language_that_has_gone_is_english():
    assert Evening(language="tlh").view.language == "en"
