"""What lasts beyond the evening. Each change is also sent to the store."""

import json
from collections.abc import Callable, Mapping
from typing import TypeVar

from partytable.table.layout import Layout
from partytable.table.saved.documents import Documents, SetAside, checked
from partytable.table.saved.fame import Hall
from partytable.table.saved.games import SavedGames
from partytable.table.saved.leaderboards import Leaderboards
from partytable.table.saved.library import CardIndex, Library
from partytable.table.saved.people import People, StoredPeople
from partytable.table.saved.snapshot import Snapshot, Write
from partytable.table.settings import PackSetting, Setting, SettingNames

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
        self._layout = Layout.stored(self.document("layout"))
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
        return self._layout

    def learn(self, layout: Layout) -> None:
        self._layout = layout
        self.write("layout", layout.document())

    @property
    def settings(self) -> Mapping[str, object]:
        """The value of every declared setting, by its stored name."""
        return self._settings

    def setting(self, setting: Setting[T]) -> T:
        if isinstance(setting, PackSetting):
            return setting.checked(setting.pack not in self.packs_left_out)
        return setting.checked(self.document("settings").get(self._names.of(setting)))

    def set(self, setting: Setting[T], value: T) -> None:
        if isinstance(setting, PackSetting):
            off, pack = self.packs_left_out, {setting.pack}
            self._write_setting("packs_left_out", sorted(off - pack if value else off | pack))
        else:
            self._write_setting(self._names.of(setting), value)

    @property
    def packs_left_out(self) -> frozenset[str]:
        """The packs that are switched off. So a new import is in play at once."""
        stored = self.document("settings").get("packs_left_out")
        return frozenset(map(str, stored)) if isinstance(stored, list) else frozenset()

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
