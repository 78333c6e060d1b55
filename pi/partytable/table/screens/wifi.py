"""The box's own Wi-Fi, for the pads and the phone: its hotspot, its country and new networks."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from partytable.signals.events import SECOND
from partytable.table.chooser import ON_A_PAGE
from partytable.table.menus import Submenu, finish
from partytable.table.messages import Refused
from partytable.table.network import WifiRequest, WifiState
from partytable.table.room import Room
from partytable.table.scene import Choice, choice
from partytable.table.settings import LANGUAGE
from partytable.table.views.evening import Page
from partytable.text import Joined, Text
from partytable.text.words import folded

TIME_TO_LOOK_UP = 20 * SECOND
"""News stays up for longer than most, because the host is looking at a phone."""
NAME_BYTES = 32
PASSWORD = re.compile(r"|[ -~]{8,63}|[0-9a-fA-F]{64}")
"""None, for an open network, or one of the two forms that WPA allows."""
PARTS = ON_A_PAGE - 1
"""Back is the last entry."""
NO_COUNTRIES = (
    "AC", "CP", "CQ", "DG", "EA", "EU", "EZ", "IC", "QO", "TA", "UN", "XA", "XB", "XK", "ZZ",
)  # fmt: skip
"""Babel names these too, but ISO 3166-1 has no such countries, and so no radio knows them."""


def hotspot_choice(room: Room) -> Choice:
    if room.devices.wifi.hotspot:
        stop = partial(room.send, WifiRequest(hotspot=False))
        help = Text("The box returns to a network that it knows.")
        return choice("hotspot", Text("Stop hotspot"), stop, help=help)
    start = partial(room.send, WifiRequest(hotspot=True))
    help = Text("The box makes a Wi-Fi network of its own, and leaves any other.")
    return choice("hotspot", Text("Start hotspot"), start, help=help)


def country_choice(room: Room) -> Choice:
    menu = _country_menu(room, lambda code: room.send(WifiRequest(country=code)))
    return menu.choice("country", Text("Wi-Fi country"), help=Text("For a box that travels."))


def check_request(room: Room, request: WifiRequest) -> None:
    """Raises Refused. The menus need no check, since they offer only what is possible."""
    if not room.devices.hardware.can_change_network:
        raise Refused(Text("Only an installed box can change its network."))
    if request.join is None:
        return
    name = request.join.name
    if re.search(r"[\0-\x1f]", name) or not 0 < len(name.encode()) <= NAME_BYTES:
        raise Refused(Text("A network’s name is one line of up to 32 letters."))
    if not PASSWORD.fullmatch(request.join.password):
        raise Refused(Text("A Wi-Fi password has 8 to 63 English letters, digits or marks."))
    if room.devices.wifi.busy:
        raise Refused(Text("The box is changing its network already. Watch the TV."))


def on_wifi_state(room: Room, state: WifiState, awaited: bool) -> None:
    """``awaited`` is whether the phone's codes are up. That screen tells the news itself."""
    room.devices.wifi = state
    if awaited and state.needs_country:
        _country_menu(room, lambda code: room.send(WifiRequest(hotspot=True, country=code)))()
    elif not awaited and (words := state.busy or state.news):
        room.say(words, TIME_TO_LOOK_UP)


class Country(NamedTuple):
    code: str
    name: str


@cache
def countries(language: str) -> list[Country]:
    from babel import Locale, localedata  # slow to load

    locale = Locale.parse(language if localedata.exists(language) else "en")
    names: dict[str, str] = dict(locale.territories.items())
    found = (Country(c, names[c]) for c in names if c.isalpha() and c not in NO_COUNTRIES)
    return sorted(found, key=lambda country: folded(country.name))


def _country_menu(room: Room, chosen: Callable[[str], object]) -> Submenu:
    """One of 249 with one button: in four short menus, as in a dictionary."""
    why = Text("Each has its own rules for Wi-Fi. They are listed by the alphabet.")
    page = Page(Text("Which country is the box in?"), (why,))

    def choices(among: Sequence[Country]) -> Iterator[Choice]:
        size = 1 if len(among) <= PARTS else max(PARTS, math.ceil(len(among) / PARTS))
        for index in range(0, len(among), size):
            part = among[index : index + size]
            first, last = part[0], part[-1]
            if first == last:
                yield choice(first.code, first.name, finish(room, chosen, first.code))
            else:
                key, label = f"{first.code}-{last.code}", Joined(" – ", (first.name, last.name))
                yield Submenu(room, page, partial(choices, part)).choice(key, label)

    return Submenu(room, page, lambda: choices(countries(room.setting(LANGUAGE))))
