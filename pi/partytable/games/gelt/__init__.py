"""Gelt Galore: Pocket Edition at the pads."""

from typing import Any

from partytable.api import LITTLE_ONE, SEATS, Game, Json, Room, Text
from partytable.api.kit import SPINNER, show_of
from partytable.games.gelt import lessons, options, views
from partytable.games.gelt.announcer import GeltAnnouncer
from partytable.games.gelt.bot import GeltBot
from partytable.games.gelt.outcome import BEST_SCORES
from partytable.games.gelt.scene import GeltPlay
from partytable.rules.gelt import pieces
from partytable.rules.gelt.game import Gelt


def deal(room: Room, seats: tuple[int, ...]) -> Json:
    library, off = room.saved.library, room.saved.packs_left_out(GAME.key)
    easy = (options.TATER_TOTS, LITTLE_ONE)
    header: dict[str, Any] = {
        "variant": room.setting(options.VARIANT),
        "party": room.setting(options.PARTY),
        "nights": room.setting(options.NIGHTS),
        "tater_tots": [
            n for n, seat in enumerate(seats) if any(room.option(seat, o) for o in easy)
        ],
        "three_wrong": room.setting(options.THREE_WRONG),
        "sizes": {deck: len(library.deck(deck, off)) for deck in pieces.DECKS},
        "real_cards": room.setting(options.CARDS) == "real",
        "seed": room.rng.getrandbits(48),
    }
    if header["real_cards"]:
        tagged = [tag.deck for tag in room.saved.library.tags.values()]
        header["sizes"] = {d: max(pieces.CARDS_IN_A_DECK, tagged.count(d)) for d in pieces.DECKS}
    if room.setting(options.TWO_DESIGNS):
        designs = sorted(room.rng.sample(pieces.DESIGNS, 2))
        header["bag"] = dict.fromkeys(designs, pieces.PERKS_OF_A_DESIGN)
    return header


def _minutes(room: Room, players: int) -> float:
    """The seconds are those of simulated games."""
    turn, shakeup, candles_and_awards = 24 if room.setting(options.PARTY) else 19, 9, 45
    return (players * (room.setting(options.NIGHTS) * turn + shakeup) + candles_and_awards) / 60


GAME = Game(
    key="gelt",
    title=Text("Gelt Galore"),
    blurb=Text("Spin the dreidel, answer Hanukkah trivia, collect Perks."),
    most=SEATS,
    deal=deal,
    play=GeltPlay,
    rules=Gelt,
    bot=GeltBot,
    announcer=GeltAnnouncer,
    show=show_of(f"{__name__}.painters"),
    assets=__name__,
    sounds=views.SOUNDS,
    minutes=_minutes,
    place=2,
    seat_settings=(options.TATER_TOTS,),
    boards=(BEST_SCORES,),
    settings=(
        options.PARTY,
        options.NIGHTS,
        options.VARIANT,
        options.THREE_WRONG,
        options.TWO_DESIGNS,
        SPINNER,
        options.CARDS,
    ),
    uses_cards=True,
    who_starts=Text("By the book, whoever last made latkes starts."),
    lessons=lessons.BY_THE_BOOK,
    lessons_for=lessons.for_settings,
    party=(options.PARTY, True),
)
