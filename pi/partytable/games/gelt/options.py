"""The settings of Gelt Galore, and the choice of decks."""

from collections.abc import Iterator
from functools import partial

from partytable.api import (
    ON_OFF,
    Choice,
    Listed,
    Page,
    Plural,
    Room,
    Setting,
    Text,
    choice,
    open_menu,
    pack_choice,
)
from partytable.api.kit import BUILTIN, DECK_NAMES, empty_decks

VARIANT = Setting(
    "variant",
    Text("Play with"),
    "tokens",
    {"tokens": Text("Tokens"), "treats": Text("Real treats"), "presents": Text("Presents")},
    Text("With real treats or presents there is no score: everyone wins."),
    next_game=True,
)
PARTY = Setting(
    "party",
    Text("Party rules"),
    False,
    ON_OFF,
    Text("Everyone plays every turn: doubt, applaud and vote."),
    next_game=True,
)
NIGHTS = Setting(
    "nights",
    Text("Length"),
    8,
    {8: Text("Eight nights"), 4: Text("Four nights")},
    Text("Four nights take about half as long."),
    next_game=True,
)
THREE_WRONG = Setting(
    "three_wrong",
    Text("Three wrong twist"),
    False,
    ON_OFF,
    Text("Three misses in a row earn an easier card."),
    next_game=True,
)
TWO_DESIGNS = Setting(
    "two_designs",
    Text("Two designs twist"),
    False,
    ON_OFF,
    Text("Fewer kinds of Perk, so more set bonuses."),
    next_game=True,
)
CARDS = Setting(
    "cards",
    Text("Cards"),
    "screen",
    {"screen": Text("On screen"), "real": Text("Real cards")},
    Text("Real cards are scanned at the reader, or simply read out."),
    next_game=True,
)
TATER_TOTS = Setting(
    "tater_tots",
    Text("Tater Tots"),
    False,
    ON_OFF,
    Text("Easier questions in Gelt Galore, for the young."),
    badge=lambda on: Text("Tots"),
)


def pack_choices(room: Room) -> Iterator[Choice]:
    packs = room.saved.library.packs
    if len(packs) > 1:
        chosen = sum(pack.name not in room.saved.packs_left_out for pack in packs)
        page = Page(
            Text("Decks"), (Text("Where a category has no cards, the built-in ones fill in."),)
        )
        pick = partial(open_menu, room, page, partial(_packs, room))
        yield choice(
            "decks",
            Text("Decks"),
            pick,
            value=Text("{chosen} of {all}", chosen=chosen, all=len(packs)),
        )


def _packs(room: Room) -> Iterator[Choice]:
    for pack in room.saved.library.packs:
        about: Text = Plural("{n} card", "{n} cards", len(pack.cards))
        if pack.name == BUILTIN and (decks := empty_decks(room)):
            about = Text(
                "They still fill in for {decks}.", decks=Listed(DECK_NAMES[d] for d in decks)
            )
        yield pack_choice(room, pack.name, about)
