"""The wiring file: which GPIO pin each pad, lamp and tilt switch is on."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Struct

from partytable.decks.encoding import text_of
from partytable.decks.toml_file import TomlFile, shown
from partytable.errors import BadInput
from partytable.signals.events import Build

DEFAULT = Path(__file__).with_name("wiring.toml")
PURIST = Path(__file__).with_name("wiring-purist.toml")
FORMAT = 1
LARGEST = 32_000
RESERVED = {
    0: "add-on boards' memory",
    1: "add-on boards' memory",
    14: "the serial console",
    15: "the serial console",
}
_ADVICE = 'lines read like [pads], pad1 = 17 or build = "easy", with straight quotes'
_PREFIXES = {"pads": "pad", "lamps": "lamp", "dreidel": "tilt"}
_CHOICES = {"buttons_per_seat": "1 or 4", "build": "'spindle' or 'easy'"}
_KEYS = {
    "pads": "buttons_per_seat and pad1 to pad8, or to pad16 with four buttons a seat",
    "lamps": "lamp1 to lamp8, or to lamp4 with four buttons a seat",
    "dreidel": "build and tilt1 to tilt4",
}


def _section(name: str, pins: int, *settings: tuple[str, Any, object]) -> Any:
    pin = Annotated[int, msgspec.Meta(ge=0, le=27)] | None
    fields = [*settings, *((f"{_PREFIXES[name]}{n + 1}", pin, None) for n in range(pins))]
    section = msgspec.defstruct(name, fields, frozen=True, forbid_unknown_fields=True)
    return name, section, section()


_WiringFile: Any = msgspec.defstruct(
    "WiringFile",
    [
        ("format", Annotated[int, msgspec.Meta(ge=FORMAT, le=FORMAT)]),
        _section("pads", 16, ("buttons_per_seat", Annotated[int, msgspec.Meta(ge=1, le=4)], 1)),
        _section("lamps", 8),
        _section("dreidel", 4, ("build", Build, "spindle")),
    ],
    forbid_unknown_fields=True,
)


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
    path = path or DEFAULT
    with path.open("rb") as file:
        return parse(file.read(LARGEST + 1), str(path))


def parse(data: bytes, name: str) -> Wiring:
    if len(data) > LARGEST:
        cause = f"this is far too long to be a wiring file, which has {LARGEST // 1000} kB at most"
        raise BadInput(name, 1, cause)
    file = TomlFile(name, text_of(data, name), _ADVICE)
    try:
        parsed = msgspec.convert(file.data, _WiringFile)
    except msgspec.ValidationError as error:
        raise _explained(str(error), file) from None
    buttons = parsed.pads.buttons_per_seat
    if buttons not in (1, 4):
        raise _wrong_value(file, "pads", "buttons_per_seat")
    seats = 8 if buttons == 1 else 4
    users: dict[int, tuple[str, str]] = {}
    pads = _pins(file, parsed.pads, "pads", seats * buttons, users)
    lamps = _pins(file, parsed.lamps, "lamps", seats, users)
    tilts = _pins(file, parsed.dreidel, "dreidel", 4, users)
    _check_whole_sets(file, "pads", pads, buttons, "a seat needs all four buttons")
    _check_whole_sets(file, "dreidel", tilts, 4, "a dreidel needs all four switches")
    if not pads and not tilts:
        raise file.error("nothing is wired: add [pads] with a line such as pad1 = 17")
    return Wiring(pads, lamps, tilts, parsed.dreidel.build, buttons)


def _explained(message: str, file: TomlFile) -> BadInput:
    """Rewords msgspec's error for a builder."""
    if "format" not in file.data:
        return file.error("the file must begin with the line: format = 1")
    if (version := file.data["format"]) != FORMAT or type(version) is not int:
        return file.error(f"this release reads format {FORMAT}, not {shown(version)}", "format")
    place = re.search(r"(?: - at `\$\.(pads|lamps|dreidel)(?:\.(\w+))?`)?$", message)
    assert place
    section, key = place.groups()
    if unknown := re.fullmatch(r"(?s).*? unknown field `(.*)`", message[: place.start()]):
        section, key = (section, unknown[1]) if section else (unknown[1], None)
    if key is None:
        cause = f"{shown(section)} is none of the sections [pads], [lamps] and [dreidel]"
        return file.error(cause, section)
    return _unknown_key(file, section, key) if unknown else _wrong_value(file, section, key)


def _wrong_value(file: TomlFile, section: str, key: str) -> BadInput:
    value = file.data[section][key]
    if key in _CHOICES:
        cause = f"{key} must be {_CHOICES[key]}, not {shown(value)}"
    elif type(value) is int:
        cause = f"{key} must be 2 to 27: a GPIO (BCM) number, not a place on the header"
    else:
        cause = f"{key} needs a bare GPIO number, such as 17, not {shown(value)}"
    return file.error(cause, section, key)


def _unknown_key(file: TomlFile, section: str, key: str) -> BadInput:
    return file.error(f"[{section}] has no {shown(key)}: it takes {_KEYS[section]}", section, key)


def _pins(
    file: TomlFile, parsed: Struct, section: str, most: int, users: dict[int, tuple[str, str]]
) -> Mapping[int, int]:
    """``users`` has the section and key of each pin that is taken, and gains this section's."""
    pins = {}
    for key in file.data.get(section, ()):
        if key in _CHOICES:
            continue
        number, pin = int(key.removeprefix(_PREFIXES[section])), getattr(parsed, key)
        if number > most:
            raise _unknown_key(file, section, key)
        if pin in RESERVED:
            cause = f"{key} cannot use GPIO {pin}, which is kept for {RESERVED[pin]}"
            raise file.error(cause, section, key)
        if user := users.get(pin):
            cause = f"{key} cannot use GPIO {pin}: {user[1]} has it (line {file.line(*user)})"
            raise file.error(cause, section, key)
        users[pin], pins[number] = (section, key), pin
    return dict(sorted(pins.items()))


def _check_whole_sets(
    file: TomlFile, section: str, pins: Mapping[int, int], size: int, why: str
) -> None:
    prefix = _PREFIXES[section]
    for number in pins:
        first = number - (number - 1) % size
        if missing := set(range(first, first + size)) - set(pins):
            cause = f"{prefix}{min(missing)} is missing: {why}"
            raise file.error(cause, section, f"{prefix}{number}")
