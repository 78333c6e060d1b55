"""What phones can choose: a tree of the same choices that the pads get.

``scene`` is what the TV asks, and taking one of its choices moves the TV. ``private`` is one seat's
own pick. The other menus are the host's, but for a guest's pause, and open on the phone.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from partytable.table.menus import Submenu
from partytable.table.messages import Refused
from partytable.table.play import Play, running
from partytable.table.room import Room
from partytable.table.scene import ONLY_AT_THE_TABLE, Ask, Choice, choice
from partytable.table.screens.lessons import LeadIn
from partytable.table.screens.lobby import AttractScene, LobbyScene
from partytable.table.screens.main_menu import game_choices
from partytable.table.screens.pause import (
    leave_choice,
    resume_and_undo,
    standing,
    stepping_out_or_in,
)
from partytable.table.screens.players import merge_and_delete
from partytable.table.screens.results import ResultsScene, crown_choice
from partytable.table.screens.teams import IN_A_GAME, team_choices
from partytable.table.views.evening import Page
from partytable.table.views.view import Option, PhoneMenu
from partytable.text import Text

STALE = Text("The table has moved on since then, so nothing was changed.")


def menus(room: Room) -> dict[str, PhoneMenu]:
    """Those that go out with every view. The rest are worked out only when they are browsed."""
    sent = ("game", "correct", "play")
    found = {key: PhoneMenu("", _options(HOSTS_MENUS[key](room))) for key in sent}
    if (play := running(room)) and play is room.scenes.top:
        found["scores"] = PhoneMenu("", tuple(_player_option(play, seat) for seat in play.present))
    if ask := _scene_ask(room):
        seats = _seats(room, ask)
        found["scene"] = PhoneMenu(ask.title, _options(ask.choices), (), seats, ask.gesture)
    return {key: menu for key, menu in found.items() if menu.options}


def private_menus(room: Room) -> dict[int, PhoneMenu]:
    asks = {seat: room.scenes.top.private_ask(seat) for seat in set(room.phones.seats.values())}
    return {
        seat: PhoneMenu(ask.title, _options(ask.choices), picked=ask.start)
        for seat, ask in asks.items()
        if ask
    }


def browse(room: Room, path: Sequence[str]) -> PhoneMenu:
    menu = _submenu(_in_the_hosts_menus(room, path))
    return PhoneMenu(menu.page.title, _options(menu.choices()), menu.page.lines, stays=menu.stays)


def find(room: Room, path: Sequence[str], sender: int | str | None) -> Choice:
    """The choice at the end of the path. Raises Refused unless it is on offer to the sender."""
    ask = _scene_ask(room)
    match path:
        case ["scene", key] if ask and sender in ("host", *_seats(room, ask)):
            chosen = _with_key(ask.choices, key)
            if chosen.option.local:
                raise Refused(ONLY_AT_THE_TABLE)
            if isinstance(sender, int) and ask.seat is None:
                room.seating.host = sender
            return chosen
        case ["private", key] if isinstance(sender, int):
            private = room.scenes.top.private_ask(sender)
            return _with_key(private.choices if private else (), key)
        case ["game", "pause"] if isinstance(sender, int):
            chosen = _in_the_hosts_menus(room, path)
            room.seating.host = sender
            return chosen
        case _ if sender == "host":
            chosen = _in_the_hosts_menus(room, path)
            if not isinstance(chosen.then, Submenu):  # a phone's own menu must not open on the TV
                return chosen
    raise Refused(Text("That is not this phone’s to choose."))


def _scene_ask(room: Room) -> Ask | None:
    ask = room.scenes.top.phone_ask()
    return None if ask and ask.seat is not None and room.is_bot(ask.seat) else ask


def _seats(room: Room, ask: Ask) -> tuple[int, ...]:
    """Whose phones get these buttons. Of the pads' own menu, those whose pads could work it."""
    seated, scene = tuple(sorted(set(room.phones.seats.values()))), room.scenes.top
    at_the_pads = scene.ask() if seated else None
    if at_the_pads is None and not scene.pausable:
        return seated
    if at_the_pads is None or at_the_pads.identity != ask.identity or ask.gesture != "choose":
        return () if ask.seat is None else (ask.seat,)
    owner = room.seating.host if ask.seat is None else ask.seat
    return seated if owner is None or not room.pads.working(owner) else (owner,)


def _in_the_hosts_menus(room: Room, path: Sequence[str]) -> Choice:
    if len(path) < 2 or path[0] not in HOSTS_MENUS:
        raise Refused(STALE)
    found = _with_key(HOSTS_MENUS[path[0]](room), path[1])
    for key in path[2:]:
        found = _with_key(_submenu(found).choices(), key)
    return found


def _with_key(choices: Iterable[Choice], key: str) -> Choice:
    for each in choices:
        if each.option.key == key:
            return each
    raise Refused(STALE)


def _submenu(opener: Choice) -> Submenu:
    if not isinstance(opener.then, Submenu):
        raise Refused(STALE)
    return opener.then


def _options(choices: Iterable[Choice]) -> tuple[Option, ...]:
    return tuple(each.option for each in choices)


# The menus that open on the host's phone, and not on the TV


def _game(room: Room) -> Iterator[Choice]:
    top = room.scenes.top
    if top.pausable:
        yield choice("pause", Text("Pause or undo"), top.pause)
        if isinstance(top, Play):
            yield from (each for each in top.host_choices() if not each.refusal)
    elif play := running(room):
        yield from resume_and_undo(play)
    elif isinstance(top, ResultsScene) and top.can_undo:
        yield choice("undo", Text("Undo"), top.undo, help=top.play.undo_label())
    elif isinstance(top, LeadIn):
        yield choice("back", Text("Back"), top.escape)


def _play(room: Room) -> Iterator[Choice]:
    """The games, on any idle screen."""
    top = room.scenes.top
    idle = isinstance(top, LobbyScene | AttractScene) or top.ask() is not None
    if idle and room.seats and not running(room):
        yield from game_choices(room)


def _players(room: Room) -> Iterator[Choice]:
    """In a pause."""
    if (play := running(room)) and play is not room.scenes.top:
        for seat in play.present:
            ways = partial(_corrections, play, seat)
            menu = Submenu(room, Page(room.name(seat)), ways, stays=True)
            yield Choice(_player_option(play, seat), menu)


def _player_option(play: Play[Any], seat: int) -> Option:
    name = play.room.name(seat)
    return Option(f"seat-{seat}", name, standing(play, seat), seat=seat, submenu=True)


def _corrections(play: Play[Any], seat: int) -> Iterator[Choice]:
    def correct(each: Choice) -> None:
        before = len(play.lines)
        each.then()
        if len(play.lines) == before:
            raise Refused(Text("There is none left."))
        if play.room.scenes.top is play:  # the host has not said to carry on
            play.pause()

    offered = *play.corrections(seat), *stepping_out_or_in(play, seat), leave_choice(play, seat)
    return (replace(each, then=partial(correct, each)) for each in offered)


def _people(room: Room) -> Iterator[Choice]:
    def choices(who: str) -> Iterator[Choice]:
        if room.seating.seat_of(who) is not None and (running(room) or room.games.unfinished):
            raise Refused(Text("They are at the table. Finish or quit the game first."))
        return merge_and_delete(room, who)

    for who, person in room.saved.people.by_id.items():
        yield Submenu(room, Page(person.name), partial(choices, who)).choice(who)


def _season(room: Room) -> Iterator[Choice]:
    """The key counts the games, so that a phone ends only the season that it showed."""
    if running(room):
        raise Refused(IN_A_GAME)
    if games := room.leaderboards.season.games:
        yield crown_choice(room, f"crown-{games}")


HOSTS_MENUS: dict[str, Callable[[Room], Iterable[Choice]]] = {
    "game": _game,
    "play": _play,
    "correct": _players,
    "people": _people,
    "season": _season,
    "teams": team_choices,
}
