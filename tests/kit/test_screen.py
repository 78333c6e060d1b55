"""The screen that a game of the kit gets without a painter of its own."""

from dataclasses import replace

import pytest

from partytable.kit.views import Buzzing, Dreidel, KitScreen, ScoreLine
from partytable.show.stage import Stage
from partytable.signals.events import SECOND
from partytable.table.views.cards import CardFace
from partytable.text import Text
from tests.evenings.test_plug_in import install  # noqa: F401
from tests.show.samples.props import CHOICES, NOW, choose, crowded, only, ordinary
from tools.gallery.audit import drawn, faults

SCORES = tuple(
    ScoreLine(n, 1250 // 10 ** (n % 4), Text("Stepped out") if n == 2 else "") for n in range(8)
)
CARD = CardFace("Round 2: Travels", "Which of these is a river?", 0, choices=CHOICES)
LEGEND = (
    ("nun", "Nothing"),
    ("gimmel", "Take the pot"),
    ("hey", "Take half"),
    ("shin", "Put 1 in"),
)


def samples():
    for size, seated, players in (("", ordinary, 4), ("-crowded", crowded, 8)):
        screen = KitScreen(
            headline="Who knows it?", scores=SCORES[:players], caption="Question 3 of 10"
        )
        buzzing = Buzzing(tuple(range(players)), NOW - SECOND, 8 * SECOND)
        spin = Dreidel("waiting", 0, legend=LEGEND)
        for name, changes, menu in (
            ("between", {"headline": "Question 3 of 10", "caption": ""}, None),
            ("buzz", {"centre": CARD, "crowd": buzzing}, only("slap", "Slap to answer")),
            ("pick", {"centre": CARD, "turn": 1}, choose(*CHOICES, seat=1)),
            ("spin", {"centre": spin, "turn": 0}, only("slap", "Slap to spin")),
        ):
            yield (
                f"kit-{name}{size}",
                seated(replace(screen, **changes), menu, can_pause=True, game="buzzer"),
            )


@pytest.mark.usefixtures("install")
@pytest.mark.parametrize("size", [(640, 360), (640, 480)], ids=str)
def test_all_text_is_whole_large_clear_and_in_its_place(size):
    stage = Stage(settled=True)
    found = {name: list(faults(*drawn(view, NOW, size, stage))) for name, view in samples()}
    assert {name: wrong for name, wrong in found.items() if wrong} == {}
