"""Settings are declared once; the pad menus, the phone and the store all work from that."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from partytable.text import InContext, Text, languages

if TYPE_CHECKING:
    from partytable.table.room import Room

T = TypeVar("T")
ON_OFF = {True: InContext("switch", "On"), False: InContext("switch", "Off")}


@dataclass(frozen=True, eq=False)
class Setting(Generic[T]):
    name: str
    label: str
    default: T
    choices: Mapping[T, str]
    help: str = ""
    worked_out: Container[T] = field(default=(), kw_only=True)
    """Further values that the table may arrive at by itself, but that nobody can choose."""
    wording: Callable[[T], str] = field(default=str, kw_only=True)
    """Puts such a value into words."""
    badge: Callable[[T], str] | None = field(default=None, kw_only=True)
    """For a seat setting: what stands under a guest's name while it is not at its default."""
    next_game: bool = field(default=False, kw_only=True)
    """Whether a change has to wait for the next game. The table then says so."""
    applies: "Callable[[Room], bool]" = field(default=lambda room: True, kw_only=True)
    """The menus hide it while this is false."""
    needs: "Mapping[T, Callable[[Room], bool]]" = field(default_factory=dict, kw_only=True)
    """The same for single values. While one is hidden, the next stands in for it."""
    helps: Mapping[T, str] = field(default_factory=dict, kw_only=True)
    """A line of help for single values."""
    rare: bool = field(default=False, kw_only=True)
    """It is on the host's phone, and in the menus only while it is not at its default."""

    def words(self, value: T) -> str:
        return self.choices[value] if value in self.choices else self.wording(value)

    def allows(self, value: object) -> bool:
        # True == 1 in Python, so the type has to agree as well.
        return any(type(value) is type(choice) and value == choice for choice in self.choices)

    def holds(self, value: object) -> bool:
        same_type = type(value) is type(self.default)
        return self.allows(value) or (same_type and cast(T, value) in self.worked_out)

    def checked(self, stored: object) -> T:
        return cast(T, stored) if self.holds(stored) else self.default


PACKS_LEFT_OUT = "packs_left_out"
"""With a dot and a game's key after it, the stored name of that game's list."""


def with_packs_on(settings: Mapping[str, Any], which: Callable[[str], bool]) -> dict[str, Any]:
    """The stored settings, with those packs switched on for every game."""
    changed = dict(settings)
    for key, off in settings.items():
        if key.partition(".")[0] == PACKS_LEFT_OUT and isinstance(off, list):
            changed[key] = [name for name in off if not which(str(name))]
    return changed


class SettingNames(dict[str, Setting[Any]]):
    """Settings by the names under which they are stored, and by which the phone knows them."""

    def add(self, settings: Iterable[Setting[Any]], game: str = "", added: bool = False) -> None:
        """An added game's names start with its key, so that no two games can share one."""
        for setting in settings:
            if setting not in self.values():
                plain = not added and setting.name not in self
                self[setting.name if plain else f"{game}.{setting.name}"] = setting

    def of(self, setting: Setting[Any]) -> str:
        if self.get(setting.name) is setting:
            return setting.name
        return next((name for name, each in self.items() if each is setting), setting.name)


def milliseconds(ms: int) -> Text:
    return Text("{ms} ms", ms=ms)


def allowance(
    label: str, help: str, steps: Iterable[int], helps: Mapping[int, str]
) -> Setting[int]:
    """How much earlier the slaps of a slow kind of device count. It is stored with them."""
    choices = {ms: milliseconds(ms) if ms else Text("No allowance") for ms in steps}
    return Setting("allowance", label, 0, choices, help, wording=milliseconds, helps=helps)


_EARLIER_STEPS = (10, 55, 85)
"""Volumes that earlier releases offered, and may have stored."""


def _percent(n: int) -> Text:
    return Text("{percent}%", percent=n)


VOLUME: Setting[int] = Setting(
    "volume",
    Text("Volume"),
    70,
    {n: _percent(n) for n in (10, 25, 40, 70, 100)},
    Text("How loud the table’s sounds are."),
    worked_out=_EARLIER_STEPS,
    wording=_percent,
)


def _share(name: str, label: str, default: int, help: str) -> Setting[int]:
    steps = {0: ON_OFF[False]} | {n: _percent(n) for n in (25, 40, 70, 100)}
    return Setting(name, label, default, steps, help, worked_out=_EARLIER_STEPS, wording=_percent)


VOICE = _share(
    "voice_volume", Text("Voice"), 100, Text("With the voice off, a player reads aloud.")
)
MUSIC = _share("music_volume", Text("Music"), 70, Text("It dips whenever the announcer speaks."))
EFFECTS = _share(
    "effects_volume", Text("Effects"), 100, Text("The sounds of pads, cards and prizes.")
)
BALANCE = (VOICE, MUSIC, EFFECTS)
"""Each has a share of the table's volume."""
MUTE = Setting("mute", Text("Mute"), False, ON_OFF, Text("No sound at all. The lamps still work."))
REDUCED_MOTION = Setting(
    "reduced_motion",
    Text("Reduced motion"),
    False,
    ON_OFF,
    Text("Things appear in place instead of flying."),
)
LANGUAGE: Setting[str] = Setting(
    "language",
    Text("Language"),
    "en",
    languages.names(),
    Text("For the TV, the voice and the phones."),
    worked_out=(languages.PSEUDO,),
)
TV_DELAY: Setting[int] = Setting(
    "tv_delay_ms",
    Text("TV delay"),
    0,
    {ms: milliseconds(ms) for ms in (0, 30, 60, 100, 150, 200, 300)},
    Text("Races wait this long for the TV to show a card."),
    worked_out=range(301),
    wording=milliseconds,
)
TV_CONTROL = Setting(
    "tv_control",
    Text("TV control"),
    True,
    ON_OFF,
    Text("The box wakes the TV, and the TV’s remote works the menus."),
)
TABLE_SETTINGS = (VOLUME, MUTE, REDUCED_MOTION, LANGUAGE, *BALANCE, TV_DELAY, TV_CONTROL)

HEAD_START: Setting[int] = Setting(
    "head_start_ms",
    Text("Head start"),
    0,
    {0: InContext("head start", "None")} | {ms: milliseconds(ms) for ms in (100, 200, 300, 500)},
    Text("Slaps count as this much earlier. It adapts between games."),
    worked_out=range(2001),
    wording=milliseconds,
    badge=lambda ms: Text("{ms} ms ahead", ms=ms),
)
LITTLE_ONE = Setting(
    "little_one",
    Text("Little one"),
    False,
    ON_OFF,
    Text("For a child who cannot read yet: easy cards and a fair start."),
    badge=lambda on: Text("Little one"),
)
OWN_LANGUAGE: Setting[str] = Setting(
    "language",
    Text("Own language"),
    "",
    {"": Text("The table’s"), **languages.names()},
    Text("Their questions also come in this language."),
    badge=lambda code: languages.names()[code],
)
SEAT_SETTINGS: tuple[Setting[Any], ...] = (LITTLE_ONE, OWN_LANGUAGE, HEAD_START)
"""The table's own. Games add theirs."""
LONGEST_NAME = 24
