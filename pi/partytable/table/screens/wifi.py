"""The box's own Wi-Fi, for the pads and the phone: its hotspot, its country and new networks."""

import re
from functools import partial

from partytable.signals.events import SECOND
from partytable.table.messages import Refused
from partytable.table.network import WifiRequest, WifiState
from partytable.table.room import Room
from partytable.table.scene import Choice, choice
from partytable.table.screens.countries import country_menu
from partytable.text import Text

TIME_TO_LOOK_UP = 20 * SECOND
"""News stays up for longer than most, because the host is looking at a phone."""
NAME_BYTES = 32
PASSWORD = re.compile(r"|[ -~]{8,63}|[0-9a-fA-F]{64}")
"""None, for an open network, or one of the two forms that WPA allows."""


def hotspot_choice(room: Room) -> Choice:
    if room.devices.wifi.hotspot:
        stop = partial(room.send, WifiRequest(hotspot=False))
        help = Text("The box returns to a network that it knows.")
        return choice("hotspot", Text("Stop hotspot"), stop, help=help)
    start = partial(room.send, WifiRequest(hotspot=True))
    help = Text("The box makes a Wi-Fi network of its own, and leaves any other.")
    return choice("hotspot", Text("Start hotspot"), start, help=help)


def country_choice(room: Room) -> Choice:
    menu = country_menu(room, lambda code: room.send(WifiRequest(country=code)))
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
        country_menu(room, lambda code: room.send(WifiRequest(hotspot=True, country=code)))()
    elif not awaited and (words := state.busy or state.news):
        room.say(words, TIME_TO_LOOK_UP)
