"""A loose wire or mains hum at the table."""

from random import Random

import pytest

from partytable.signals.events import MS, SECOND, Edge
from partytable.table.bots import SKILLS
from tests.table.evening import BLUE, GREEN, RED, Evening

NOISES = {"a 2 ms closure every 5 s": (2 * MS, 5 * SECOND), "hum": (6 * MS, 20 * MS)}


def haunt(table, seat, noise, seconds):
    length, period = NOISES[noise]
    for t in range(table.now + MS, table.now + seconds * SECOND, period):
        table.schedule([Edge(t, f"pad{seat + 1}", True), Edge(t + length, f"pad{seat + 1}", False)])


def seated(table):
    return [seat.number for seat in table.view.seats]


@pytest.mark.parametrize("noise", NOISES)
def test_a_ghost_keeps_no_seat_and_its_pad_plays_again_once_it_is_sound(noise):
    table = Evening()
    haunt(table, GREEN, noise, 12)
    table.wait(12 * SECOND)
    assert seated(table) == [] and "Noisy pad: Green" in table.notices
    table.wait(11 * SECOND)
    table.tap(GREEN, 15 * MS)
    assert seated(table) == [GREEN] and table.notices == ""


def test_a_single_ghost_never_joins():
    table, seats = Evening(), []
    table.watchers.append(lambda view: seats.extend(view.seats))
    table.schedule([Edge(table.now + MS, "pad1", True), Edge(table.now + 12 * MS, "pad1", False)])
    table.wait(SECOND)
    assert seats == []


@pytest.mark.parametrize("noise", NOISES)
def test_a_noisy_pad_wins_no_race_and_stops_no_pause(noise):
    table, winners = Evening().seat(RED, BLUE, GREEN), set()
    table.choose("gremlins", "deck", "start")
    table.watchers.append(lambda view: winners.add(getattr(view.screen, "race", None)))
    haunt(table, GREEN, noise, 16)
    table.wait(11 * SECOND)
    assert winners <= {None}
    table.pause(RED, BLUE)
    assert "resume" in table.keys and seated(table) == [RED, BLUE, GREEN]


@pytest.mark.parametrize("noise", NOISES)
def test_any_pad_stands_in_for_a_noisy_one(noise):
    table = Evening().start("gelt", RED, BLUE, first=RED)
    table.until(lambda: table.view.menu)
    haunt(table, RED, noise, 16)
    table.wait(11 * SECOND)
    assert table.view.menu is None or table.view.menu.seat != RED
    spins = len(table.record)
    for _ in range(4):
        table.hold(BLUE)
    assert len(table.record) > spins


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.system) for n in range(2, 40))]
)
def test_one_ghost_in_a_game_of_gremlins_freezes_nobody_and_wins_nothing(seed):
    """Green sits there, and never slaps."""
    table, frozen = Evening(seed).start("gremlins", RED, BLUE, GREEN), set()
    for seat in (RED, BLUE):
        table.guests.add(seat, SKILLS["sharp"])
    table.watchers.append(
        lambda view: frozen.update(h.seat for h in getattr(view.screen, "players", ()) if h.frozen)
    )
    t = table.now + Random(seed).randrange(3 * SECOND, 40 * SECOND)
    table.schedule([Edge(t, "pad3", True), Edge(t + 2 * MS, "pad3", False)])
    table.play_to_results()
    slappers = {line["seat"] for line in table.record[1:] if line["do"] == "slap"}
    assert table.now > t and slappers == {RED, BLUE} and GREEN not in frozen


def test_a_drumming_child_is_no_noise():
    table = Evening().seat(RED, BLUE)
    table.drum(BLUE, 12)
    table.wait(12 * SECOND)
    assert "Noisy" not in table.notices
