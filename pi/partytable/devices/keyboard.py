"""The window's keys, as pads and for typing, and its mouse."""

from dataclasses import replace

import pygame

from partytable.signals.events import MS, Scan
from partytable.signals.typed_codes import ENTER, Typist
from partytable.table.layout import KEYS
from partytable.table.messages import BACKSPACE, WINDOW, Shortcut, Timing, Touch

SEATS = {ord(key.lower()): seat for seat, key in enumerate(KEYS)} | {pygame.K_SPACE: 0}
# With a Hebrew or Russian layout no key bears these letters, so their places count instead.
PLACES = {getattr(pygame, f"KSCAN_{key}"): seat for seat, key in enumerate(KEYS)}
FUNCTION_KEYS = {getattr(pygame, f"K_F{number}"): number for number in range(1, 9)}
ENTERS = (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER, pygame.KSCAN_TAB)
LETTERS = {
    **{getattr(pygame, f"KSCAN_{key}"): key for key in "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"},
    **{getattr(pygame, f"KSCAN_KP_{digit}"): digit for digit in "0123456789"},
    **dict.fromkeys(ENTERS, ENTER),
}
PACE = 150 * MS
"""A reader's keys come at least this fast, even when they have to wait for a slow frame."""


class WindowKeys:
    """The window's keys. A code that a reader types among them is a scan, and nothing else."""

    def __init__(self, grain: int) -> None:
        self._timing = Timing(WINDOW, grain)
        self._typist = Typist(PACE)

    def translate(self, event: pygame.event.Event, t: int) -> Touch | Shortcut | Scan | None:
        down = event.type == pygame.KEYDOWN
        letter = LETTERS.get(getattr(event, "scancode", 0))
        if letter and (down or event.type == pygame.KEYUP):
            self._typist.expire(t)
            was_in_a_code = self._typist.in_a_code
            if uid := self._typist.key(t, letter, down):
                return Scan(t, uid)
            if down and was_in_a_code and (letter == ENTER or self._typist.in_a_code):
                return None
        key = translate(event, t)
        return replace(key, timing=self._timing) if isinstance(key, Touch) else key


def translate(event: pygame.event.Event, t: int) -> Touch | Shortcut | None:
    # ``option`` is put there by the display, which knows what it has drawn where.
    if event.type == pygame.MOUSEMOTION and (option := getattr(event, "option", "")):
        return Shortcut(t, "point", option)
    if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
        return Shortcut(t, "click", getattr(event, "option", ""))
    if event.type not in (pygame.KEYDOWN, pygame.KEYUP):
        return None
    down = event.type == pygame.KEYDOWN
    seat = SEATS.get(event.key) if event.key < 128 else PLACES.get(getattr(event, "scancode", 0))
    text = _typed(event) if down else ""
    if seat is not None:
        return Touch(t, seat, down, text=text)
    if not down:
        return None
    match event.key:
        case pygame.K_UP | pygame.K_LEFT:
            return Shortcut(t, "previous")
        case pygame.K_DOWN | pygame.K_RIGHT | pygame.K_TAB:
            return Shortcut(t, "next")
        case pygame.K_RETURN | pygame.K_KP_ENTER:
            return Shortcut(t, "confirm")
        case pygame.K_ESCAPE:
            return Shortcut(t, "escape")
        case pygame.K_F9:
            return Shortcut(t, "click", "phones")
        case pygame.K_BACKSPACE:
            return Shortcut(t, "type", BACKSPACE)
    return Shortcut(t, "type", text) if text else None


def _typed(event: pygame.event.Event) -> str:
    """Only Shift makes a capital, or with Caps Lock no guest could join."""
    text: str = getattr(event, "unicode", "")
    if not text.isprintable():
        return ""
    return text if getattr(event, "mod", 0) & pygame.KMOD_SHIFT else text.lower()


def function_key(event: pygame.event.Event) -> int | None:
    return FUNCTION_KEYS.get(event.key) if event.type == pygame.KEYDOWN else None
