"""What lasts beyond the evening. Each change is also sent to the store."""

import json
from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from partytable.decks.card import BUILTIN, DECK_NAMES, Pack
from partytable.rules.core import Count
from partytable.table.layout import Layout
from partytable.table.phones import StoredPhones
from partytable.table.saved.games import BetweenGames, Failure, SavedGames, Shelf
from partytable.table.saved.leaderboards import Hall, Leaderboards, Season
from partytable.table.saved.library import CardIndex, Library
from partytable.table.saved.parsing import parsed, split_valid, valid_part
from partytable.table.saved.people import People, StoredPeople
from partytable.table.saved.snapshot import DocumentWritten, Json, Snapshot, Write
from partytable.table.settings import PACKS_LEFT_OUT, Setting, SettingNames, with_packs_on
from partytable.table.usb import USB_DOCUMENT, StoredUsb

T = TypeVar("T")
SET_ASIDE = "set-aside"
MOST_SET_ASIDE = 20


class SetAside(Struct, frozen=True):
    """The newest unreadable values, each under the name of its document."""

    format: Literal[1] = 1
    values: list[dict[str, Any]] = []


class SpinCounts(Struct, frozen=True, forbid_unknown_fields=True):
    """Of the dreidel's fairness test."""

    nun: Count = 0
    gimmel: Count = 0
    hey: Count = 0
    shin: Count = 0


SettingValues = dict[str, bool | int | str | list[str]]
"""By name. Those of a game that is not installed just now are kept too."""
TaggingPlaces = dict[str, str]
"""For each stack of printed cards, the id of the card at which tagging stopped."""

NAMES: dict[type, str] = {
    SettingValues: "settings",
    StoredPeople: "people",
    StoredPhones: "phones",
    StoredUsb: USB_DOCUMENT,
    Layout: "layout",
    Hall: "fame",
    Season: "season",
    BetweenGames: "series",
    Shelf: "shelf",
    Failure: "failure",
    TaggingPlaces: "tagging",
    SpinCounts: "dreidel-test",
    SetAside: SET_ASIDE,
}


def checked(documents: Mapping[str, Json]) -> tuple[dict[str, Json], dict[str, Json]]:
    """The documents without their unreadable parts, and those parts, both by name."""
    good, bad = {}, {}
    for kind, name in NAMES.items():
        good[name], bad[name] = split_valid(documents.get(name, {}), kind)
    return good, {name: parts for name, parts in bad.items() if parts}


def read_document(documents: Mapping[str, Json], kind: type[T]) -> T:
    """For code that runs without a table. Unreadable parts are left out."""
    return valid_part(documents.get(NAMES[kind], {}), kind)


class Saved:
    """One document of each type in ``NAMES``, and the parts that work on them."""

    def __init__(
        self, snapshot: Snapshot, names: SettingNames, send: Callable[[Write], None]
    ) -> None:
        self.send, self._names = send, names
        self.games = SavedGames(self)
        self.people = People(self, self.games.replace_person)
        self.leaderboards = Leaderboards(self)
        self.replace_with(snapshot)

    def replace_with(self, snapshot: Snapshot, index: CardIndex | None = None) -> None:
        """Whatever cannot be read is set aside."""
        good, bad = checked(snapshot.documents)
        settings, known = good["settings"], self._names
        if odd := {k: v for k, v in settings.items() if k in known and not known[k].holds(v)}:
            good["settings"] = {k: v for k, v in settings.items() if k not in odd}
            bad["settings"] = {**bad.get("settings", {}), **odd}
        self._values: dict[type, Any] = {kind: parsed(good[n], kind) for kind, n in NAMES.items()}
        for name in bad:
            self.send(DocumentWritten(name, good[name]))
        for name, unreadable in bad.items():
            self.set_aside(name, unreadable)
        self.damaged = bool(bad)
        self._save_settings(self.read(SettingValues))
        self.games.replace_with(snapshot)
        if (hall := self.read(Hall)).format == 1:
            self.people.add_by_name(hall.holders)
        self.library = Library(snapshot, self.send, index)

    def read(self, kind: type[T]) -> T:
        return cast(T, self._values[kind])

    def save(self, value: Struct | Json, kind: type | None = None) -> None:
        """A dict does not tell which document it is, so it needs its ``kind``."""
        kind = kind or type(value)
        if value != self._values[kind]:
            self._values[kind] = value
            self.send(DocumentWritten(NAMES[kind], value))

    def change(self, kind: type[Struct], **changes: object) -> None:
        self.save(replace(self.read(kind), **changes))

    def set_aside(self, name: str, unreadable: Json) -> None:
        values = [*self.read(SetAside).values, {name: unreadable}]
        self.change(SetAside, values=values[-MOST_SET_ASIDE:])

    def remove_person(self, who: str, into: str | None = None) -> None:
        """Deletes a person from all that is saved, or merges them ``into`` another."""
        if into is None:
            traces = [json.dumps(text) for text in (who, self.people.by_id[who].name)]
            values = self.read(SetAside).values
            clean = [each for each in values if not any(t in json.dumps(each) for t in traces)]
            self.save(SetAside(values=clean))
        self.leaderboards.remove_person(who, into)
        self.people.remove(who, into)

    @property
    def layout(self) -> Layout:
        return self.read(Layout)

    # Settings, and the switches of packs

    def setting(self, setting: Setting[T]) -> T:
        return setting.checked(self.read(SettingValues).get(self._names.of(setting)))

    def set(self, setting: Setting[T], value: T) -> None:
        self._save_settings({**self.read(SettingValues), self._names.of(setting): value})

    def switch_pack(self, game: str, pack: str, on: bool) -> None:
        off = self._switched_off(game) - {pack} if on else self._switched_off(game) | {pack}
        self._save_settings({**self.read(SettingValues), f"{PACKS_LEFT_OUT}.{game}": sorted(off)})

    def packs_for(self, game: str) -> tuple[Pack, ...]:
        """The packs that the host wants in the game with this key."""
        off = self.packs_left_out(game)
        return tuple(pack for pack in self.library.packs if pack.name not in off)

    def packs_left_out(self, game: str) -> frozenset[str]:
        """Those that are switched off, and other games' own. So a new import is in play at once."""
        others = {pack.name for pack in self.library.packs if pack.game not in ("", game)}
        return self._switched_off(game) | others

    def empty_decks(self, game: str) -> list[str]:
        """The decks that built-in cards fill although they are switched off."""
        off = self.packs_left_out(game)
        if BUILTIN not in off or any(pack.game == game for pack in self.library.packs):
            return []
        return [deck for deck in DECK_NAMES if not self.library.chosen(deck, off)]

    def forget_removed_packs(self) -> None:
        """So that a pack's "off" does not pass to the next one of that name."""
        names = {pack.name for pack in self.library.packs}
        self._save_settings(with_packs_on(self.read(SettingValues), lambda name: name not in names))

    def _switched_off(self, game: str) -> frozenset[str]:
        """Until a game's switch is used, it follows the single list of earlier releases."""
        settings = self.read(SettingValues)
        own, shared = settings.get(f"{PACKS_LEFT_OUT}.{game}"), settings.get(PACKS_LEFT_OUT)
        if isinstance(own, list):
            return frozenset(own)
        off = frozenset(shared if isinstance(shared, list) else ())
        has_own_cards = any(pack.game == game for pack in self.library.packs)
        return off | {BUILTIN} if has_own_cards else off

    def _save_settings(self, values: Json) -> None:
        self.save(values, SettingValues)
        self.settings = {name: self.setting(each) for name, each in self._names.items()}
        """The value of every declared setting, by its stored name."""
