"""The switches by which the host says which packs a game draws its cards from."""

from collections.abc import Iterator
from functools import partial

from partytable.decks.card import BUILTIN, DECK_NAMES, Pack
from partytable.table.game import Game
from partytable.table.menus import Submenu
from partytable.table.room import Room
from partytable.table.scene import Choice, choice
from partytable.table.settings import ON_OFF
from partytable.table.views.evening import Page
from partytable.text import Listed, Plural, Text


def pack_choices(room: Room, spec: Game) -> Iterator[Choice]:
    """For a game's menu, once there is a choice to make."""
    offered = _offered(room, spec.key)
    if spec.uses_cards and len(offered) > 1:
        chosen = len(room.saved.packs_for(spec.key))
        page = Page(
            Text("Decks"), (Text("Where a category has no cards, the built-in ones fill in."),)
        )
        share = Text("{chosen} of {all}", chosen=chosen, all=len(offered))
        menu = Submenu(room, page, partial(_switches, room, spec), stays=True)
        yield menu.choice("decks", Text("Decks"), value=share)


def empty_decks(room: Room, game: str) -> list[str]:
    """The decks that built-in cards fill although they are switched off."""
    library, off = room.saved.library, room.saved.packs_left_out(game)
    if BUILTIN not in off or any(pack.game == game for pack in library.packs):
        return []
    return [deck for deck in DECK_NAMES if not library.chosen(deck, off)]


def _offered(room: Room, game: str) -> list[Pack]:
    return [pack for pack in room.saved.library.packs if pack.game in ("", game)]


def _switches(room: Room, spec: Game) -> Iterator[Choice]:
    for pack in _offered(room, spec.key):
        label = Text("The cards of {game}", game=spec.title) if pack.game else pack.name
        about: Text = Plural("{n} card", "{n} cards", len(pack.cards))
        if pack.name == BUILTIN:
            label = Text("Built-in cards")
            if decks := empty_decks(room, spec.key):
                names = Listed(DECK_NAMES[deck] for deck in decks)
                about = Text("They still fill in for {decks}.", decks=names)
        on = pack.name not in room.saved.packs_left_out(spec.key)
        flip = partial(room.saved.switch_pack, spec.key, pack.name, not on)
        yield choice(f"pack-{pack.name}", label, flip, value=ON_OFF[on], help=about)
