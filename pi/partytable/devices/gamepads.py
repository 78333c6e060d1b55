"""Gamepads through SDL, for systems that have no evdev."""

from contextlib import suppress

import pygame

from partytable.signals.events import MS
from partytable.signals.usb import (
    BUZZ_MODELS,
    FIRST_BUZZ_CODE,
    KNOWN_GRAINS,
    Button,
    Device,
    Kind,
    Plugged,
)

USUAL_GRAIN = 8 * MS
"""SDL does not say how often a device reports, and this is what most of them do."""


class Gamepads:
    def __init__(self) -> None:
        self._devices: dict[int, Device] = {}
        self._joysticks: dict[int, object] = {}  # SDL reports buttons only while they are open

    def start(self) -> None:
        with suppress(pygame.error):
            pygame.joystick.init()

    def translate(self, event: pygame.event.Event, t: int) -> Button | Plugged | None:
        if event.type == pygame.JOYDEVICEADDED:
            with suppress(pygame.error):  # it may be gone again already
                self._plug_in(pygame.joystick.Joystick(event.device_index))
        elif (device := self._devices.get(getattr(event, "instance_id", -1))) is None:
            return None
        elif event.type == pygame.JOYDEVICEREMOVED:
            del self._devices[event.instance_id], self._joysticks[event.instance_id]
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            down = event.type == pygame.JOYBUTTONDOWN
            return Button(t, device.handle, FIRST_BUZZ_CODE + event.button, down)
        else:
            return None
        return Plugged(t, tuple(self._devices.values()))

    def _plug_in(self, joystick: "pygame.joystick.JoystickType") -> None:
        number, guid = joystick.get_instance_id(), joystick.get_guid()
        model = f"{guid[10:12]}{guid[8:10]}:{guid[18:20]}{guid[16:18]}"
        kind: Kind = "buzz" if model in BUZZ_MODELS else "gamepad"
        grain = KNOWN_GRAINS.get(model, USUAL_GRAIN)
        self._devices[number] = Device(str(number), kind, joystick.get_name(), model, grain=grain)
        self._joysticks[number] = joystick
