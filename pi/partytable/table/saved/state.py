"""What lasts beyond the evening. Each change is also sent to the store."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

from partytable.table.layout import Layout
from partytable.table.saved import documents
from partytable.table.saved.documents import SetAside
from partytable.table.saved.fame import Hall
from partytable.table.saved.library import Library
from partytable.table.saved.parsing import parsed, stored
from partytable.table.saved.people import People, StoredPeople
from partytable.table.saved.snapshot import DocumentWritten, Json, Snapshot, Write
from partytable.table.settings import Setting, SettingNames

T = TypeVar("T")


class Saved:
    def __init__(
        self, snapshot: Snapshot, names: SettingNames, keep: Callable[[Write], None]
    ) -> None:
        self._names, self.send = names, keep
        self.replace_with(snapshot)

    def replace_with(self, snapshot: Snapshot) -> None:
        self._documents = dict(snapshot.documents)
        self._typed: dict[str, Any] = {}
        self._damaged = self._mend()
        self._people = People(self.read(StoredPeople), self.keep)
        if (hall := self.read(Hall)).format == 1 and hall.holders:
            self._people.adopt(hall.holders)
        self._library = Library(snapshot, self.send)
        self._layout = Layout.stored(self.document("layout"))
        self._read_settings()

    @property
    def library(self) -> Library:
        return self._library

    @property
    def people(self) -> People:
        return self._people

    @property
    def damaged(self) -> bool:
        """Whether something that was read had to be set aside."""
        return self._damaged

    def read(self, kind: type[T]) -> T:
        name = documents.NAMES[kind]
        if name not in self._typed:
            self._typed[name] = parsed(self.document(name), kind)
        return cast(T, self._typed[name])

    def keep(self, value: object) -> None:
        self.write(documents.NAMES[type(value)], stored(value))

    def set_aside(self, name: str, unreadable: Json) -> None:
        values = [*self.read(SetAside).values, {name: unreadable}]
        self.keep(SetAside(values=values[-documents.MOST_SET_ASIDE :]))

    def document(self, name: str) -> Json:
        return self._documents.get(name, {})

    def write(self, name: str, value: Json) -> None:
        if value != self.document(name):
            self._documents[name] = value
            self._typed.pop(name, None)
            self.send(DocumentWritten(name, value))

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
        return setting.checked(self.document("settings").get(self._names.of(setting)))

    def set(self, setting: Setting[T], value: T) -> None:
        self._write_setting(self._names.of(setting), value)

    @property
    def packs_left_out(self) -> frozenset[str]:
        """The packs that are switched off. So a new import is in play at once."""
        stored = self.document("settings").get("packs_left_out")
        return frozenset(map(str, stored)) if isinstance(stored, list) else frozenset()

    def switch_pack(self, name: str, on: bool) -> None:
        off = self.packs_left_out
        self._write_setting("packs_left_out", sorted(off - {name} if on else off | {name}))

    def _mend(self) -> bool:
        good, bad = documents.checked(self._documents)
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
