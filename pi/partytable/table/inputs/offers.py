"""What phones can choose: a tree of the same choices that the pads get.

``scene`` is what the TV asks, and taking one of its choices moves the TV. ``private`` is one seat's
own pick. The other menus are the host's, but for a guest's pause, and open on the phone.
"""

from collections.abc import Iterable, Sequence

from partytable.table.inputs.host_menus import HOSTS_MENUS, player_option
from partytable.table.menus import Submenu
from partytable.table.messages import Refused
from partytable.table.play import running
from partytable.table.room import Room
from partytable.table.scene import ONLY_AT_THE_TABLE, Ask, Choice
from partytable.table.views.view import Option, PhoneMenu
from partytable.text import Text

STALE = Text("The table has moved on since then, so nothing was changed.")


def menus(room: Room) -> dict[str, PhoneMenu]:
    """Those that go out with every view. The rest are worked out only when they are browsed."""
    sent = ("game", "correct", "play")
    found = {key: PhoneMenu("", _options(HOSTS_MENUS[key](room))) for key in sent}
    if (play := running(room)) and play is room.scenes.top:
        found["scores"] = PhoneMenu("", tuple(player_option(play, seat) for seat in play.present))
    if ask := _scene_ask(room):
        found["scene"] = PhoneMenu(
            ask.title, _options(ask.choices), (), _seats(room, ask), ask.gesture
        )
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
                room.seating.hand_menus_to(sender)
            return chosen
        case ["private", key] if isinstance(sender, int):
            private = room.scenes.top.private_ask(sender)
            return _with_key(private.choices if private else (), key)
        case ["game", "pause"] if isinstance(sender, int):
            chosen = _in_the_hosts_menus(room, path)
            room.seating.hand_menus_to(sender)
            return chosen
        case _ if sender == "host":
            chosen = _in_the_hosts_menus(room, path)
            if not isinstance(chosen.then, Submenu):  # a phone's own menu must not open on the TV
                return chosen
    raise Refused(Text("That is not this phone’s to choose."))


def _scene_ask(room: Room) -> Ask | None:
    ask: Ask | None = room.scenes.top.phone_ask()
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
