"""What lasts beyond the evening. Each change is also sent to the store."""

import json
from collections.abc import Callable
from typing import TypeVar

from partytable.decks.card import BUILTIN, DECK_NAMES, Pack
from partytable.table.layout import Layout
from partytable.table.saved.documents import NAMES, Documents, SetAside, SettingValues
from partytable.table.saved.games import SavedGames
from partytable.table.saved.leaderboards import Hall, Leaderboards
from partytable.table.saved.library import CardIndex, Library
from partytable.table.saved.people import People
from partytable.table.saved.snapshot import Json, Snapshot, Write
from partytable.table.settings import PACKS_LEFT_OUT, Setting, SettingNames, with_packs_on

T = TypeVar("T")


class Saved(Documents):
    def __init__(
        self, snapshot: Snapshot, names: SettingNames, send: Callable[[Write], None]
    ) -> None:
        super().__init__(send)
        self._names = names
        self.games = SavedGames(self)
        self.people = People(self, self.games.replace_person)
        self.leaderboards = Leaderboards(self)
        self.replace_with(snapshot)

    def replace_with(self, snapshot: Snapshot, index: CardIndex | None = None) -> None:
        self.damaged = self.load(snapshot.documents)
        """Whether something that was read had to be set aside."""
        values, known = self.read(SettingValues), self._names
        if odd := {k: v for k, v in values.items() if k in known and not known[k].holds(v)}:
            self.damaged = True
            self.set_aside(NAMES[SettingValues], odd)
        self._save_settings({k: v for k, v in values.items() if k not in odd})
        self.games.replace_with(snapshot)
        if (hall := self.read(Hall)).format == 1:
            self.people.add_by_name(hall.holders)
        self.library = Library(snapshot, self.send, index)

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
