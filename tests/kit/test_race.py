"""A race at the buzzers, awaited by a script, through bouncing pads."""

from dataclasses import replace

import pytest

from partytable.api import LITTLE_ONE, MS, SECOND, Sound, Text
from partytable.api.kit import BuzzerRace, KitAnnouncer, KitGame, KitPlay, Wait
from partytable.kit.painters import screen
from partytable.rules.quiz import Quiz
from partytable.show import games
from partytable.show.stage import Stage
from partytable.table.bots import SKILLS
from partytable.table.game import Catalogue
from partytable.table.views.cards import CardFace
from tests.table.evening import BLUE, GREEN, RED, YELLOW, Evening

CARD = CardFace("latke-lore", "Which city stands on two continents?", since=0)


def racing(times=1, little=(), guests=4, **keys):
    """An evening whose question has been up for two seconds, and what each await has given."""
    orders = []

    class Racing(KitPlay[Quiz]):
        async def script(self):
            for seat in little:
                self.room.set_option(seat, LITTLE_ONE, True)
            self.show(Text("Who knows it?"), centre=CARD)
            race = BuzzerRace(self.present, 10 * SECOND, **keys)
            for _ in range(times):
                orders.append(await race)
            await Wait()

        def score(self, player):
            return 0

    game = KitGame("race", "Race", "", play=Racing, rules=Quiz, deal=lambda *_: {"points": [1]})
    table = Evening(games=Catalogue([game])).start("race", *range(guests))
    table.wait(2 * SECOND)
    return table, orders


def slaps(table, *presses, then=4):
    """Takes ``(seat, milliseconds)``."""
    for seat, ms in presses:
        table.press(seat + 1, after=round(ms * MS))
    table.wait(round(then * SECOND))


def test_the_earliest_contact_wins_at_once_and_the_screen_voice_and_phone_tell_how_close_it_was():
    table, orders = racing()
    before = table.view
    slaps(table, (GREEN, 0.3), (BLUE, 0), (RED, 400), then=0.03)
    assert table.view.lit == {BLUE} and table.screen.race.photo_finish
    assert KitAnnouncer().call(before, table.view).lines == ("Blue!", "A photo finish!")
    table.wait(SECOND)
    told = [(row["seat"], row["gap"]) for row in table.screen.for_phones()["race"]]
    assert told == [(BLUE, "First"), (GREEN, "+300 µs"), (RED, "+400 ms")]
    table.wait(2 * SECOND)
    assert orders == [(BLUE,)]


def test_several_places_go_in_order_and_a_free_one_is_not_waited_for_long():
    table, orders = racing(times=2, places=3, guests=6)
    slaps(table, (GREEN, 0), (RED, 2500), (BLUE, 200), (YELLOW, 2600), then=5)
    slaps(table, (YELLOW, 0))
    assert orders == [(GREEN, BLUE, RED), (YELLOW,)]


def test_it_opens_again_for_the_others_until_nobody_is_left():
    table, orders = racing(times=3, guests=2)
    slaps(table, (RED, 0), (BLUE, 50))
    slaps(table, (RED, 0), (BLUE, 50))
    assert orders == [(RED,), (BLUE,), ()]


def test_time_runs_out():
    table, orders = racing()
    table.wait(7 * SECOND)
    assert orders == []
    table.wait(2 * SECOND)
    assert orders == [()]


@pytest.mark.parametrize(("again", "winner"), [(1500, GREEN), (2000, BLUE)])
def test_a_pad_that_was_pressed_just_before_it_opened_is_locked_for_a_second(again, winner):
    table, orders = racing(times=2)
    # The second race opens a second after Red's slap.
    slaps(table, (RED, 0), (BLUE, 900), (BLUE, again), (GREEN, 2100), then=1.2)
    assert table.screen.crowd.locked == (BLUE,) and table.view.lit == {GREEN, YELLOW}
    table.wait(4 * SECOND)
    assert orders == [(RED,), (winner,)]


def test_a_drummer_never_gets_in():
    table, orders = racing(times=2)
    table.press(RED + 1)
    table.wait(200 * MS)
    table.drum(BLUE, 8)
    slaps(table, (GREEN, 6000), then=9)
    assert orders == [(RED,), (GREEN,)]


@pytest.mark.parametrize(("behind", "winner"), [(900, BLUE), (1100, RED)])
def test_a_little_one_has_a_head_start_and_the_others_slaps_are_acknowledged(behind, winner):
    table, orders = racing(little=[BLUE])
    slaps(table, (RED, 0), (BLUE, behind), then=0.1)
    assert (table.cues[-1].sound, table.cues[-1].seats) == (Sound.CONFIRM, (RED,))
    table.wait(4 * SECOND)
    assert orders == [(winner,)]


@pytest.mark.parametrize("slapped", [False, True])
def test_presses_that_become_a_pause_are_no_slaps_but_an_earlier_slap_stands(slapped):
    table, orders = racing(places=3)
    slaps(table, *[(GREEN, 0)] * slapped, then=0.3)
    table.pause()
    table.choose("resume")
    table.wait(2 * SECOND)
    if not slapped:
        assert orders == [] and table.screen.race is None
        slaps(table, (GREEN, 0))
    assert orders == [(GREEN,)]


def test_bots_race_for_the_places():
    table, orders = racing(places=3, guests=3)
    for seat in (RED, BLUE, GREEN):
        table.guests.add(seat, replace(SKILLS["sharp"], knows=1))
    table.guests.see(table.view, table.now)
    table.wait(9 * SECOND)
    assert sorted(orders[0]) == [RED, BLUE, GREEN]


@pytest.mark.parametrize("language", ["en", "he", "es"])
def test_the_photo_finish_is_drawn_whole_and_leaves_the_card_where_it_was(language, monkeypatch):
    monkeypatch.setattr(games, "painter", lambda *_: screen.paint)
    table, stage = racing()[0], Stage(settled=True)

    def written():
        view = replace(table.view, language=language)
        return {each.text: each for each in stage.lay_out((1280, 720), view, table.now).written}

    before = written()
    slaps(table, (GREEN, 0.3), (BLUE, 0), (RED, 400), then=0.9)
    after = written()
    assert len([text for text in after if "300" in text or "400" in text]) == 3
    assert not any("…" in "".join(each.fitted.pages[0]) for each in after.values())
    assert after[CARD.text].lines[0].area == before[CARD.text].lines[0].area
