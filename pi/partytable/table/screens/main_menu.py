"""From the lobby to a game: what to play, how, and the table's own menu."""

from collections.abc import Iterator
from functools import partial

from partytable.decks.card import BUILTIN, DECK_NAMES, Pack
from partytable.table.game import Game
from partytable.table.menus import (
    MenuScene,
    Submenu,
    comfort_choice,
    confirmation,
    finish,
    language_choice,
    opening,
    settings_choices,
)
from partytable.table.messages import Request
from partytable.table.room import Room
from partytable.table.saved.people import StoredPeople
from partytable.table.scene import Ask, Choice, FixedScene, choice
from partytable.table.screens.lessons import lessons_choice
from partytable.table.screens.phone import phone_choice
from partytable.table.screens.players import add_bot, players_choice
from partytable.table.screens.results import ResultsScene, season_choice
from partytable.table.screens.starting import Resume, resume_choice, start
from partytable.table.screens.stick import stick_choices
from partytable.table.screens.tagging import tagging_choice
from partytable.table.screens.usb import usb_choices
from partytable.table.service.menu import service_choice
from partytable.table.settings import ON_OFF
from partytable.table.views.evening import Board, Fame, Page
from partytable.text import Listed, Plural, Text

FEW_PLAYERS = 3
"""How many seats a lone guest's game is filled up to."""


def open_main_menu(room: Room) -> None:
    page, choices = Page(Text("What shall we play?")), partial(_main_choices, room)
    Submenu(room, page, choices, start="resume", stays=True)()


def _main_choices(room: Room) -> Iterator[Choice]:
    yield from game_choices(room)
    yield from resume_choice(room)
    yield players_choice(room)
    menu = Submenu(room, Page(Text("Table")), partial(_table_choices, room))
    yield menu.choice("table", help=Text("Sound, phone, real cards and checks."))


class GameMenu(MenuScene):
    def escape(self) -> None:
        """The cursor stays on this game, for a guest who is looking through them."""
        self.room.scenes.pop()


def game_choices(room: Room) -> Iterator[Choice]:
    """The last game played comes first, so that every other is a few taps on.

    It swaps places with the usual first, and the rest stay where guests know them.
    """
    keys, last = list(room.catalogue), room.saved.read(StoredPeople).last_game
    swapped = {keys[0]: last, last: keys[0]} if last in keys else {}
    for spec in (room.catalogue[swapped.get(key, key)] for key in keys):
        page, options = Page(spec.title, game=spec.key), partial(_game_choices, room, spec)
        menu = Submenu(room, page, options, stays=True, scene=GameMenu)
        yield menu.choice(spec.key, icon=spec.key, help=spec.blurb)


def _game_choices(room: Room, spec: Game) -> Iterator[Choice]:
    """The first two settings that apply share a page with Start. The rest fall under More."""
    guests = len(room.seats)
    label = Text("Start heats") if guests > spec.seats_in_a_game(room) else Text("Start")
    if guests < spec.fewest:
        label = Text("Start with bots")
    begin = partial(_start, room, spec)
    yield choice("start", label, begin, value=spec.duration(room), help=spec.blurb)
    settings = list(settings_choices(room, spec.settings))
    yield from settings[:2]
    yield from spec.more_choices(room)
    yield from _pack_choices(room, spec)
    yield from lessons_choice(room, spec)
    if spec.who_starts and guests > 1:
        yield _starter_choice(room, spec)
    yield from settings[2:]


def _start(room: Room, spec: Game) -> None:
    """The host's phone can start a game over any idle screen."""
    if resume := room.scenes.find(Resume):
        resume.give_up()
    elif room.scenes.find(ResultsScene):
        room.games.end_series()
        room.scenes.to_lobby()
    if len(room.seats) < spec.fewest:
        while len(room.seats) < max(spec.fewest, min(FEW_PLAYERS, spec.most)):
            add_bot(room, "steady")
    start(room, spec)


def _starter_choice(room: Room, spec: Game) -> Choice:
    def pick(key: str, seat: int | None) -> Choice:
        then = finish(room, setattr, room.seating, "starter", seat)
        return choice(key, name(seat), then, seat=seat)

    def name(seat: int | None) -> str:
        return Text("By lot") if seat is None else room.name(seat)

    def choices() -> Iterator[Choice]:
        yield from (pick(f"seat-{seat}", seat) for seat in sorted(room.seats))
        yield pick("lot", None)

    menu = Submenu(room, Page(Text("Who starts?"), (spec.who_starts,)), choices)
    now = name(room.seating.starter)
    return menu.choice("starter", Text("Who starts"), value=now, help=spec.who_starts)


def _table_choices(room: Room) -> Iterator[Choice]:
    yield comfort_choice(room)
    yield phone_choice(room)
    yield from _exit_choices(room)
    back = Ask("", (choice("back", Text("Slap to go back"), room.scenes.pop),), "slap")
    fame = opening(FixedScene, room, Fame(boards(room)), lambda: back)
    yield choice("fame", Text("Hall of fame"), fame, help=Text("This table’s records."))
    yield from season_choice(room)
    yield language_choice(room)
    yield from stick_choices(room)
    yield tagging_choice(room)
    yield from usb_choices(room)
    yield service_choice(room)


def _exit_choices(room: Room) -> Iterator[Choice]:
    if room.devices.hardware.can_power_off:
        off = partial(room.send, Request("power-off"))
        advice = Text("Pull the plug once the screen has gone dark.")
        sure = confirmation(room, Text("Power off?"), Text("Power off"), off, advice, local=True)
        yield sure.choice("power-off", Text("Power off"), help=Text("Before you pull the plug."))
    if room.devices.hardware.can_exit:
        close, help = partial(room.send, Request("exit")), Text("Ends the program.")
        yield choice("exit", Text("Close the table"), close, help=help, local=True)


def boards(room: Room) -> tuple[Board, ...]:
    return room.leaderboards.hall.shown(room.catalogue.boards, room.saved.people.by_id)


def _pack_choices(room: Room, spec: Game) -> Iterator[Choice]:
    """The switches for the packs that a game draws from, once there is a choice to make."""
    offered = _offered(room, spec.key)
    if spec.uses_cards and len(offered) > 1:
        note = Text("Where a category has no cards, the built-in ones fill in.")
        page, chosen = Page(Text("Decks"), (note,)), len(room.saved.packs_for(spec.key))
        share = Text("{chosen} of {all}", chosen=chosen, all=len(offered))
        menu = Submenu(room, page, partial(_switches, room, spec), stays=True)
        yield menu.choice("decks", value=share)


def _offered(room: Room, game: str) -> list[Pack]:
    return [pack for pack in room.saved.library.packs if pack.game in ("", game)]


def _switches(room: Room, spec: Game) -> Iterator[Choice]:
    for pack in _offered(room, spec.key):
        label = Text("The cards of {game}", game=spec.title) if pack.game else pack.name
        about: Text = Plural("{n} card", "{n} cards", len(pack.cards))
        if pack.name == BUILTIN:
            label = Text("Built-in cards")
            if decks := room.saved.empty_decks(spec.key):
                names = Listed(DECK_NAMES[deck] for deck in decks)
                about = Text("They still fill in for {decks}.", decks=names)
        on = pack.name not in room.saved.packs_left_out(spec.key)
        flip = partial(room.saved.switch_pack, spec.key, pack.name, not on)
        yield choice(f"pack-{pack.name}", label, flip, value=ON_OFF[on], help=about)
