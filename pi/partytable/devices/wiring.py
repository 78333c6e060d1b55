"""The wiring file: which GPIO pin each pad, lamp and tilt switch is on."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar, get_args

from partytable.decks.encoding import text_of
from partytable.decks.toml_file import TomlFile, shown
from partytable.errors import BadInput
from partytable.signals.events import Build

T = TypeVar("T")
DEFAULT = Path(__file__).with_name("wiring.toml")
PURIST = Path(__file__).with_name("wiring-purist.toml")
FORMAT = 1
LARGEST = 32_000
RESERVED = {
    **dict.fromkeys((0, 1), "add-on boards' memory"),
    **dict.fromkeys((14, 15), "the serial console"),
}
_ADVICE = 'lines read like [pads], pad1 = 17 or build = "easy", with straight quotes'
_PREFIXES = {"pads": "pad", "lamps": "lamp", "dreidel": "tilt"}
_KEYS = {
    "pads": "buttons_per_seat and pad1 to pad8, or to pad16 with four buttons a seat",
    "lamps": "lamp1 to lamp8, or to lamp4 with four buttons a seat",
    "dreidel": "build and tilt1 to tilt4",
}


@dataclass(frozen=True)
class Wiring:
    """Each mapping leads from a number, counted from 1, to a GPIO number."""

    pads: Mapping[int, int]
    lamps: Mapping[int, int]
    tilts: Mapping[int, int]
    build: Build = "spindle"
    buttons_per_seat: int = 1
    """With 4, pad ``4 * (seat - 1) + k`` is that seat's button for seat ``k``'s Location."""

    @property
    def inputs(self) -> dict[str, int]:
        """The GPIO of each line, by the name that its edges carry."""
        pads = {f"pad{number}": pin for number, pin in self.pads.items()}
        return pads | {f"tilt{number}": pin for number, pin in self.tilts.items()}


def chosen(named: Path | None, own: Path) -> Path | None:
    """The file that was named; or else the host's own, if there is one; or else the default."""
    return named or (own if os.path.exists(own) else None)


def load(path: Path | None = None) -> Wiring:
    if path is None:  # ours needs no guess at its encoding, which would slow the launch
        return _read(TomlFile(DEFAULT, DEFAULT.read_text("utf-8"), _ADVICE))
    with path.open("rb") as file:
        return parse(file.read(LARGEST + 1), str(path))


def parse(data: bytes, name: str) -> Wiring:
    if len(data) > LARGEST:
        cause = f"this is far too long to be a wiring file, which has {LARGEST // 1000} kB at most"
        raise BadInput(name, 1, cause)
    return _read(TomlFile(name, text_of(data, name), _ADVICE))


def _read(file: TomlFile) -> Wiring:
    _check_outline(file)
    buttons = _take_choice(file, "pads", "buttons_per_seat", (1, 4))
    build: Build = _take_choice(file, "dreidel", "build", get_args(Build))
    seats = 8 if buttons == 1 else 4
    users: dict[int, str] = {}
    pads = _pins(file, "pads", seats * buttons, users)
    lamps = _pins(file, "lamps", seats, users)
    tilts = _pins(file, "dreidel", 4, users)
    _check_whole_sets(file, "pads", pads, buttons, "a seat needs all four buttons")
    _check_whole_sets(file, "dreidel", tilts, 4, "a dreidel needs all four switches")
    if not pads and not tilts:
        raise file.error("nothing is wired: add [pads] with a line such as pad1 = 17")
    return Wiring(pads, lamps, tilts, build, buttons)


def _check_outline(file: TomlFile) -> None:
    if "format" not in file.data:
        raise file.error("the file must begin with the line: format = 1")
    if (version := file.data.pop("format")) != FORMAT or type(version) is not int:
        raise file.error(f"this release reads format {FORMAT}, not {shown(version)}", "format")
    for section, keys in file.data.items():
        if section not in _PREFIXES or not isinstance(keys, dict):
            cause = f"{shown(section)} is none of the sections [pads], [lamps] and [dreidel]"
            raise file.error(cause, section)


def _take_choice(file: TomlFile, section: str, key: str, choices: tuple[T, ...]) -> T:
    """Takes the key out of its section, so that only pins are left. The default comes first."""
    value: T = file.data.get(section, {}).pop(key, choices[0])
    if value not in choices or type(value) is not type(choices[0]):
        cause = f"{key} must be {' or '.join(map(repr, choices))}, not {shown(value)}"
        raise file.error(cause, section, key)
    return value


def _pins(file: TomlFile, section: str, most: int, users: dict[int, str]) -> Mapping[int, int]:
    """``users`` says who has each pin that is taken, and gains this section's."""
    numbers = {f"{_PREFIXES[section]}{number}": number for number in range(1, most + 1)}
    pins = file.data.get(section, {})
    for key, pin in pins.items():
        if key not in numbers:
            cause = f"[{section}] has no {shown(key)}: it takes {_KEYS[section]}"
        elif type(pin) is not int:
            cause = f"{key} needs a bare GPIO number, such as 17, not {shown(pin)}"
        elif not 0 <= pin <= 27:
            cause = f"{key} must be 2 to 27: a GPIO (BCM) number, not a place on the header"
        elif pin in RESERVED:
            cause = f"{key} cannot use GPIO {pin}, which is kept for {RESERVED[pin]}"
        elif pin in users:
            cause = f"{key} cannot use GPIO {pin}: {users[pin]}"
        else:
            users[pin] = f"{key} has it (line {file.line(section, key)})"
            continue
        raise file.error(cause, section, key)
    return {number: pins[key] for key, number in numbers.items() if key in pins}


def _check_whole_sets(
    file: TomlFile, section: str, pins: Mapping[int, int], size: int, why: str
) -> None:
    prefix = _PREFIXES[section]
    for number in pins:
        first = number - (number - 1) % size
        if missing := set(range(first, first + size)) - set(pins):
            cause = f"{prefix}{min(missing)} is missing: {why}"
            raise file.error(cause, section, f"{prefix}{number}")
