"""From the lobby to a game: what to play, how, and the table's own menu."""

from collections.abc import Iterator
from functools import partial

from partytable.table.game import Catalogue, Game
from partytable.table.menus import (
    balance_choice,
    confirmation,
    list_values,
    open_menu,
    settings_choices,
    submenu,
)
from partytable.table.messages import Request
from partytable.table.room import Room
from partytable.table.scene import Ask, Choice, Scene, choice
from partytable.table.screens import starting
from partytable.table.screens.lessons import Lessons
from partytable.table.screens.packs import pack_choices
from partytable.table.screens.phone import phone_choice
from partytable.table.screens.players import add_bot, players_choice
from partytable.table.screens.resume import resume_choice
from partytable.table.screens.season import season_choice
from partytable.table.screens.stick import stick_choices
from partytable.table.screens.tagging import tagging_choice
from partytable.table.screens.usb import usb_choices
from partytable.table.service.menu import service_choice
from partytable.table.settings import LANGUAGE, TABLE_SETTINGS
from partytable.table.views.evening import Board, Fame, Page
from partytable.table.views.view import Screen
from partytable.text import Joined, Text

FEW_PLAYERS = 3
"""How many seats a lone guest's game is filled up to."""


def open_main_menu(room: Room, games: Catalogue) -> None:
    open_menu(room, Page(Text("What shall we play?")), partial(_main_choices, room, games))


def _main_choices(room: Room, games: Catalogue) -> Iterator[Choice]:
    for spec in games.values():
        page = Page(spec.title, game=spec.key)
        set_up = partial(open_menu, room, page, partial(_game_choices, room, spec))
        yield choice(spec.key, spec.title, set_up, icon=spec.key, help=spec.blurb)
    yield from resume_choice(room, games)
    yield players_choice(room)
    yield submenu(
        room,
        "table",
        Page(Text("Table")),
        partial(_table_choices, room, games),
        Text("Sound, phone, real cards and checks."),
    )
    yield language_choice(room)


def _game_choices(room: Room, spec: Game) -> Iterator[Choice]:
    guests = len(room.seats)
    label = Text("Start heats") if guests > spec.seats_in_a_game(room) else Text("Start")
    if guests < spec.fewest:
        label = Text("Start with bots")
    yield choice(
        "start", label, partial(_start, room, spec), value=spec.duration(room), help=spec.blurb
    )
    if spec.lessons_now(room):
        yield choice(
            "lessons",
            Text("How to play"),
            lambda: room.scenes.push(Lessons(room, spec)),
            help=Text("The rules, in pictures."),
        )
    starter = Text("By lot") if room.seating.starter is None else room.name(room.seating.starter)
    pick = partial(_pick_starter, room, spec)
    yield choice("starter", Text("Who starts"), pick, value=starter, help=spec.who_starts)
    yield from settings_choices(room, spec.settings)
    yield from pack_choices(room, spec)
    yield from spec.more_choices(room)


def _start(room: Room, spec: Game) -> None:
    if len(room.seats) < spec.fewest:
        while len(room.seats) < max(spec.fewest, min(FEW_PLAYERS, spec.most)):
            add_bot(room, "steady")
    starting.start(room, spec)


def _pick_starter(room: Room, spec: Game) -> None:
    def pick(seat: int | None) -> None:
        room.seating.starter = seat
        room.scenes.pop()

    def choices() -> Iterator[Choice]:
        for seat in sorted(room.seats):
            yield choice(f"seat-{seat}", room.name(seat), partial(pick, seat), seat=seat)
        yield choice("lot", Text("By lot"), partial(pick, None))

    open_menu(room, Page(Text("Who starts?"), (spec.who_starts,)), choices)


def _table_choices(room: Room, games: Catalogue) -> Iterator[Choice]:
    yield from settings_choices(room, (each for each in TABLE_SETTINGS if each is not LANGUAGE))
    yield balance_choice(room)
    yield choice(
        "fame",
        Text("Hall of fame"),
        lambda: room.scenes.push(HallOfFame(room, games)),
        help=Text("This table’s records."),
    )
    yield from season_choice(room)
    yield phone_choice(room)
    yield tagging_choice(room)
    yield from usb_choices(room)
    yield from stick_choices(room)
    yield service_choice(room)
    if room.devices.hardware.can_power_off:
        off = partial(room.send, Request("power-off"))
        advice = Text("Pull the plug once the screen has gone dark.")
        sure = confirmation(room, Text("Power off?"), Text("Power off"), off, advice, local=True)
        yield choice("power-off", Text("Power off"), sure, help=Text("Before you pull the plug."))
    if room.devices.hardware.can_exit:
        yield choice(
            "exit",
            Text("Close the table"),
            partial(room.send, Request("exit")),
            help=Text("Ends the program."),
            local=True,
        )


def language_choice(room: Room) -> Choice:
    """A globe marks it, and each language stands under its own name."""
    change = partial(room.saved.set, LANGUAGE)
    offer = partial(list_values, room, LANGUAGE, room.setting(LANGUAGE), change)
    names = Joined("  ·  ", LANGUAGE.choices.values())
    return choice(LANGUAGE.name, LANGUAGE.label, offer, icon="globe", help=names)


def boards(room: Room, games: Catalogue) -> tuple[Board, ...]:
    return room.leaderboards.hall.shown(games.boards, room.saved.people.by_id)


class HallOfFame(Scene):
    def __init__(self, room: Room, games: Catalogue) -> None:
        super().__init__(room)
        self._screen = Fame(boards(room, games))

    def screen(self) -> Screen:
        return self._screen

    def ask(self) -> Ask:
        return Ask("", (choice("back", Text("Slap to go back"), self.room.scenes.pop),), "slap")
