"""What lasts beyond the evening. Each change is also sent to the store."""

import json
from collections.abc import Callable, Mapping
from typing import TypeVar, cast

from partytable.decks.card import BUILTIN, Pack
from partytable.table.layout import Layout
from partytable.table.saved.documents import Documents, SetAside, checked
from partytable.table.saved.fame import Hall
from partytable.table.saved.games import SavedGames
from partytable.table.saved.leaderboards import Leaderboards
from partytable.table.saved.library import CardIndex, Library
from partytable.table.saved.people import People, StoredPeople
from partytable.table.saved.snapshot import Snapshot, Write
from partytable.table.settings import (
    PACKS_LEFT_OUT,
    PackSetting,
    Setting,
    SettingNames,
    with_packs_on,
)

T = TypeVar("T")


class Saved(Documents):
    def __init__(
        self, snapshot: Snapshot, names: SettingNames, send: Callable[[Write], None]
    ) -> None:
        super().__init__(send)
        self._names = names
        self.games = SavedGames(self)
        self.leaderboards = Leaderboards(self)
        self.replace_with(snapshot)

    def replace_with(self, snapshot: Snapshot, index: CardIndex | None = None) -> None:
        self.load(snapshot.documents)
        self.damaged = self._set_aside_bad_values(snapshot)
        """Whether something that was read had to be set aside."""
        self.games.replace_with(snapshot)
        self.people = People(self.read(StoredPeople), self.save, self.games.replace_person)
        if (hall := self.read(Hall)).format == 1 and hall.holders:
            self.people.adopt(hall.holders)
        self.library = Library(snapshot, self.send, index)
        self._read_settings()

    def remove_person(self, who: str, heir: str | None = None) -> None:
        """Deletes a person from all that is saved or, with an heir, merges them into the heir."""
        if heir is None:
            traces = [json.dumps(text) for text in (who, self.people.by_id[who].name)]
            values = self.read(SetAside).values
            clean = [each for each in values if not any(t in json.dumps(each) for t in traces)]
            self.save(SetAside(values=clean))
        self.leaderboards.remove_person(who, heir)
        self.people.remove(who, heir)

    @property
    def layout(self) -> Layout:
        return self.read(Layout)

    @property
    def settings(self) -> Mapping[str, object]:
        """The value of every declared setting, by its stored name."""
        return self._settings

    def setting(self, setting: Setting[T]) -> T:
        if isinstance(setting, PackSetting):
            return cast(T, setting.pack not in self.packs_left_out(setting.game))
        return setting.checked(self.document("settings").get(self._names.of(setting)))

    def set(self, setting: Setting[T], value: T) -> None:
        if isinstance(setting, PackSetting):
            off, pack = self._switched_off(setting.game), {setting.pack}
            off = off - pack if value else off | pack
            self._write_setting(f"{PACKS_LEFT_OUT}.{setting.game}", sorted(off))
        else:
            self._write_setting(self._names.of(setting), value)

    def packs_for(self, game: str) -> tuple[Pack, ...]:
        """The packs that the host wants in the game with this key."""
        off = self.packs_left_out(game)
        return tuple(pack for pack in self.library.packs if pack.name not in off)

    def packs_left_out(self, game: str) -> frozenset[str]:
        """Those that are switched off, and other games' own. So a new import is in play at once."""
        others = {pack.name for pack in self.library.packs if pack.game not in ("", game)}
        return self._switched_off(game) | others

    def forget_removed_packs(self) -> None:
        """So that a pack's "off" does not pass to the next one of that name."""
        names = {pack.name for pack in self.library.packs}
        settings = self.document("settings")
        if (cleaned := with_packs_on(settings, lambda name: name not in names)) != settings:
            self.write("settings", cleaned)

    def _switched_off(self, game: str) -> frozenset[str]:
        """Until a game's switch is used, it follows the single list of earlier releases."""
        settings = self.document("settings")
        own, shared = settings.get(f"{PACKS_LEFT_OUT}.{game}"), settings.get(PACKS_LEFT_OUT)
        if isinstance(own, list):
            return frozenset(own)
        off = frozenset(shared if isinstance(shared, list) else ())
        has_own_cards = any(pack.game == game for pack in self.library.packs)
        return off | {BUILTIN} if has_own_cards else off

    def _set_aside_bad_values(self, snapshot: Snapshot) -> bool:
        good, bad = checked(snapshot.documents)
        settings, known = good.get("settings", {}), self._names
        if odd := {k: v for k, v in settings.items() if k in known and not known[k].holds(v)}:
            good["settings"] = {k: v for k, v in settings.items() if k not in odd}
            bad["settings"] = {**bad.get("settings", {}), **odd}
        for name in bad:
            self.write(name, good[name])
        for name, unreadable in bad.items():
            self.set_aside(name, unreadable)
        return bool(bad)

    def _write_setting(self, name: str, value: object) -> None:
        self.write("settings", {**self.document("settings"), name: value})
        self._read_settings()

    def _read_settings(self) -> None:
        self._settings = {name: self.setting(each) for name, each in self._names.items()}
