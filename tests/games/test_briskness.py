"""How long games take and how much is said, on the virtual clock."""

import re
from collections import Counter
from dataclasses import dataclass
from statistics import mean

import pytest

from partytable import plugins
from partytable.app.narration import Narration
from partytable.signals.events import SECOND
from partytable.table.bots import SKILLS
from partytable.table.views.view import SEAT_NAMES
from partytable.text import languages
from tests.table.evening import Evening

SLOW = pytest.mark.system


@dataclass
class Played:
    promised: int
    minutes: float
    said: list


def played(game, players, seed, **settings):
    """As ``partytable simulate`` plays it."""
    table, said = Evening(seed, **settings), []
    Narration(table, said.append)
    table.plug_in_dreidel()
    table.seat(*range(players)).choose(game)
    promised = table.view.menu.options[table.keys.index("start")].value.number
    for seat in range(players):
        table.guests.add(seat, SKILLS[plugins.installed()[game].bot.simulated_as])
    table.choose("start")
    table.play_to_results()
    return Played(promised, table.now / (60 * SECOND), said)


@pytest.mark.parametrize(
    ("game", "players", "settings"),
    [
        ("gelt", 2, {"nights": 4}),
        ("gremlins", 3, {}),
        ("quiz", 4, {"quiz_length": 10}),
        ("dreidel", 4, {}),
        pytest.param("gelt", 5, {}, marks=SLOW),
        pytest.param("gelt", 8, {"party": True, "nights": 4}, marks=SLOW),
        pytest.param("gremlins", 8, {"all_at_once": True}, marks=SLOW),
        pytest.param("gremlins", 4, {"pace": "gentle"}, marks=SLOW),
    ],
    ids=str,
)
def test_the_menu_says_about_how_long_a_game_takes(game, players, settings):
    games = [played(game, players, seed, **settings) for seed in (1, 2, 3)]
    assert games[0].promised == pytest.approx(mean(g.minutes for g in games), rel=0.15, abs=1)


def test_heats_and_a_best_of_three_take_longer_than_one_game():
    def promised(**settings):
        table = Evening(**settings).seat(*range(8))
        return table.table.games["gremlins"].duration(table.table.room)

    assert promised(all_at_once=True) == "About 3 minutes"
    assert promised(all_at_once=False) == promised(all_at_once=True, best_of=3) == "About 8 minutes"


@pytest.mark.parametrize("seed", [11, *(pytest.param(n, marks=SLOW) for n in range(12, 17))])
def test_eight_play_gelt_in_24_minutes_and_2200_words(seed):
    game = played("gelt", 8, seed)
    assert game.minutes <= 24
    assert len(" ".join(game.said).split()) <= 2200


@pytest.mark.parametrize(("players", "language"), [(2, "en"), (5, "es"), (8, "en")])
def test_no_five_patterns_make_half_of_what_is_said_in_gremlins(players, language):
    said = played("gremlins", players, 1, language=language).said
    names = "|".join(map(languages.wording(language), SEAT_NAMES))
    patterns = Counter(re.sub(rf"{names}|\d+", "_", line) for line in said)
    assert sum(count for _, count in patterns.most_common(5)) < 0.4 * len(said)


@pytest.mark.parametrize("newcomers", [0, 2])
def test_only_a_newcomer_is_told_how_to_play_and_only_once(newcomers):
    table, said = Evening(nights=4).seat(0, 1, 2), []
    for seat in range(newcomers):
        table.table.room.seating.identify(seat, ("Ann", "Ben")[seat])
    Narration(table, said.append)
    table.choose("gelt", "start")
    table.until(lambda: table.get_ready() or table.view.can_pause, seconds=300)
    said.clear()
    for seat in range(3):
        table.guests.add(seat, SKILLS["steady"])
    table.play_to_results()
    for advice in ("Slap to spin", "tap to move, and hold to answer"):
        assert sum(advice in line for line in said) == bool(newcomers)


@pytest.mark.parametrize("variant", ["treats", "presents"])
def test_the_announcer_copes_without_a_score(variant, caplog):
    said = played("gelt", 2, 1, nights=4, variant=variant, party=True).said
    assert "The last round!" in said and not any("lead" in line.split() for line in said)
    assert not caplog.records
