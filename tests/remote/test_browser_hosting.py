"""The host's phone at a game with a real deck, and at the end of a season."""

from contextlib import closing

import pytest

from partytable.signals.events import MS, SECOND
from partytable.table.saved.snapshot import DocumentWritten, Snapshot
from partytable.text import Text, languages
from tests.remote.browser import expect, shot, tap, toasted
from tests.remote.phones import Party, aloud
from tests.remote.test_browser_games import SMALL
from tests.table.evening import BLUE, RED, Evening
from tests.table.stored import save

pytestmark = [pytest.mark.browser, pytest.mark.parametrize("language", ["en", "he"])]


def small_host(party, phones):
    page = phones.open(party.host.url.geturl())
    page.set_viewport_size(SMALL["upright"])
    return page


def test_the_host_tells_a_whole_game_of_eight_with_a_real_deck(phones, home, language):
    evening = aloud(deck="real", all_at_once=True, language=language).start("gremlins", *range(8))
    evening.press(BLUE + 1)
    evening.press(RED + 1, after=100 * MS)
    evening.wait(3 * SECOND)
    worded = languages.wording(language)
    with closing(Party(home, evening)) as party:
        host = small_host(party, phones)

        def choose(key, picture=None):
            menu = evening.view.offers["scene"]
            expect(host.locator(".menu h2")).to_have_text(worded(menu.title))
            buttons = host.locator(".menu button")
            expect(buttons).to_contain_text([worded(option.label) for option in menu.options])
            expect(buttons.first).to_be_enabled()
            for way in ("sideways", "upright") if picture else ():
                host.set_viewport_size(SMALL[way])
                shot(host, f"real-{language}-{picture}-{way}")
                for part in (
                    host.locator(".menu h2"),
                    buttons.last,
                    host.locator("fieldset.controls").first,
                ):
                    expect(part).to_be_in_viewport(ratio=0.99)
            with host.expect_response("**/select") as told:
                buttons.nth([option.key for option in menu.options].index(key)).tap()
            assert told.value.ok

        choose("wrong", "race")
        choose(f"seat-{BLUE}", "who")
        assert evening.game.frozen == {BLUE}
        choose("sunrise")
        choose("sunrise", "last-sunrise")
        choose("from-20", "tens")
        choose("21", "count")
        for key in ("from-20", "21", *("from-0", "3") * 6):
            choose(key)
        choose("1", "multiply")
        choose("2")
        assert evening.game.winners == (BLUE,)
        expect(host.locator(".menu button")).to_have_text([worded(Text("Go on"))])


def test_the_host_is_asked_before_the_season_ends(phones, home, language):
    season = {"nights": 8, "games": 12, "points": {"Pink": 40, "Red": 31, "White": 9}}
    evening = Evening(snapshot=Snapshot({"season": season}), language=language)
    for name in ("season", "people"):
        evening.table.room.send(DocumentWritten(name, evening.snapshot.documents[name]))
    evening.tap(RED)
    save(home, evening.outputs)
    worded = languages.wording(language)
    crown = worded(Text("Crown the champion"))
    with closing(Party(home, evening)) as party:
        host = small_host(party, phones)
        host.locator("a[href='#games']").tap()
        expect(host.get_by_role("button", name=crown)).to_be_visible()
        shot(host, f"season-{language}")
        tap(host, crown)
        expect(host.get_by_role("dialog")).to_be_visible()
        shot(host, f"season-{language}-sure")
        tap(host, worded(Text("Go back")))
        assert evening.table.room.leaderboards.season.games == 12
        tap(host, crown)
        expect(host.get_by_role("dialog")).to_be_visible()
        tap(host, crown)
        toasted(host, worded(Text("The season is over. Look at the TV!")))
        assert evening.screen.title == "Pink is the champion!"
        save(home, evening.outputs)
        expect(host.get_by_role("heading", name=worded(Text("Seasons won")))).to_be_visible()
        expect(host.get_by_role("button", name=crown)).to_have_count(0)
        shot(host, f"season-{language}-over")


def test_at_welcome_back_the_host_starts_another_game_with_its_options(phones, home, language):
    evening = Evening(language=language).start("gremlins", *range(8)).after_a_power_cut()
    worded = languages.wording(language)
    with closing(Party(home, evening)) as party:
        host = small_host(party, phones)

        def choose(label, picture):
            place = host.get_by_role("dialog").last if host.get_by_role("dialog").count() else host
            button = place.get_by_role("button", name=worded(Text(label))).first
            expect(button).to_be_enabled()
            shot(host, f"start-{language}-{picture}")
            button.tap()

        choose("Gelt Galore", "welcome")
        expect(host.get_by_role("dialog")).to_have_count(1)
        choose("Play with", "options")
        expect(host.get_by_role("dialog")).to_have_count(2)
        choose("Presents", "values")
        expect(host.get_by_role("dialog")).to_have_count(1)
        expect(host.get_by_role("button", name=worded(Text("Presents")))).to_be_visible()
        choose("Start", "chosen")
        expect(host.get_by_role("dialog")).to_have_count(0)
        choose("Start now", "ready")
        choose("Pause or undo", "playing")
        shot(host, f"start-{language}-paused")
        tap(host, "Green")
        expect(host.get_by_role("dialog")).to_have_count(1)
        shot(host, f"start-{language}-corrections")
        assert evening.record[0]["variant"] == "presents"


def test_the_host_sees_the_counts_of_gremlins(phones, home, language):
    evening = Evening(language=language).start("gremlins", *range(8))
    with closing(Party(home, evening)) as party:
        host = small_host(party, phones)
        counts = [str(len(deck)) for deck in evening.game.decks]
        expect(host.locator(".scores .row > b:last-child")).to_have_text(counts)
        shot(host, f"counts-{language}")
