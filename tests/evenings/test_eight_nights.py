"""A family of six, from the pads alone, with the power off between the nights."""

from collections import Counter

import pytest

from partytable.table.bots import SKILLS
from partytable.table.saved.snapshot import CardSeen
from partytable.table.views.evening import HowTo, Ladder, Ready
from tests.table.evening import RED, shipped
from tests.table.stored import Stored

FAMILY = range(6)
CHILD = 5


def play(table, game, lessons_due):
    table.choose(game)
    table.hold(RED)
    assert isinstance(table.screen, HowTo) == lessons_due
    while not isinstance(table.screen, Ready):
        table.hold(RED)
    table.get_ready()
    while True:
        for seat in FAMILY:
            table.guests.add(seat, SKILLS["sharp" if seat == 3 else "steady"])
        table.play_to_results()
        table.guests.by_seat.clear()
        yield table.screen.standings
        if "next" not in table.keys:
            return
        table.choose("next")


@pytest.mark.system
def test_nobody_is_set_up_twice_no_card_comes_early_and_the_champion_is_right(home):
    table = Stored(home).seat(*FAMILY)
    table.choose("players", f"seat-{CHILD}", "little_one", "back", "back")
    family = [(seat.name, seat.picture) for seat in table.view.seats]
    points, seen = Counter(), []
    for night in range(1, 9):
        table = table.after_a_power_cut(seed=night) if night > 1 else table
        if night > 1:
            table.hold(night % 6)
        assert [(seat.name, seat.picture) for seat in table.view.seats] == family
        assert table.view.seat(CHILD).options["little_one"]
        for game in ("gelt", "gremlins"):
            table.hold(RED)
            for standings in play(table, game, lessons_due=night == 1):
                # Gremlins breaks a tie by Multiply cards, which the record knows.
                rank = table.table.room.scenes.top._outcome.ranks
                for each in standings:
                    beaten = sum(rank[other.seat] < rank[each.seat] for other in standings)
                    points[family[each.seat][0]] += 1 + beaten
            table.choose("lobby")
        seen += [output.card for output in table.outputs if isinstance(output, CardSeen)]

    decks = {card.id: card.deck for card in shipped().cards}
    for deck, size in Counter(decks.values()).items():
        shown = [card for card in seen if decks[card] == deck]
        assert len(shown) > 30 and len(set(shown[:size])) == len(shown[:size]), deck

    table.hold(RED)
    table.choose("table", "season")
    assert table.screen.note.startswith("8 nights")
    assert {each.name: each.score for each in table.screen.contenders} == points
    table.choose("crown", "yes")
    champion = points.most_common(1)[0][0]
    assert isinstance(table.screen, Ladder) and table.screen.title == f"{champion} is the champion!"
    later = table.after_a_power_cut().seat(RED)
    later.choose("table")
    assert "season" not in later.keys
    later.choose("fame")
    assert [(row.label, row.value) for row in later.screen.boards[-1].rows] == [(champion, "1")]
