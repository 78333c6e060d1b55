"""Building blocks for menus, which serve the pads and the phones alike."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from partytable.table.room import Room
from partytable.table.scene import Ask, Choice, Scene, Then, choice
from partytable.table.settings import BALANCE, TABLE_SETTINGS, Setting
from partytable.table.views.evening import Page
from partytable.table.views.view import Option, Screen
from partytable.text import Text


class MenuScene(Scene):
    """A page of choices, built anew each time so that its values are current, and Back."""

    joinable = True

    def __init__(
        self, room: Room, page: Page, choices: Callable[[], Iterable[Choice]], start: int = 0
    ) -> None:
        super().__init__(room)
        below = room.scenes.top.screen()
        if not page.game and isinstance(below, Page):  # a game's menus keep its backdrop
            page = replace(page, game=below.game)
        self._page, self._choices, self._start = page, choices, start

    def screen(self) -> Screen:
        return self._page

    def ask(self) -> Ask:
        choices = (*self._choices(), choice("back", Text("Back"), self.room.scenes.pop))
        return Ask("", choices, start=min(self._start, len(choices) - 1))


@dataclass(frozen=True)
class Submenu:
    """The action of a choice that opens a menu. A phone can read it without moving the TV."""

    room: Room
    page: Page
    choices: Callable[[], Iterable[Choice]]
    start: int = 0
    scene: type[MenuScene] = MenuScene

    def __call__(self) -> None:
        self.room.scenes.push(self.scene(self.room, self.page, self.choices, self.start))

    def choice(
        self, key: str, label: str, *, help: str = "", icon: str = "", seat: int | None = None
    ) -> Choice:
        return Choice(Option(key, label, icon=icon, seat=seat, help=help, submenu=True), self)


def open_menu(room: Room, page: Page, choices: Callable[[], Iterable[Choice]]) -> None:
    Submenu(room, page, choices)()


def submenu(
    room: Room, key: str, page: Page, choices: Callable[[], Iterable[Choice]], help: str = ""
) -> Choice:
    return Submenu(room, page, choices).choice(key, page.title, help=help)


def confirmation(
    room: Room, question: str, yes: str, then: Then, *lines: str, local: bool = False
) -> Submenu:
    """The cursor starts on Back, so that a long press or a second one does no harm."""
    confirm = Choice(Option("yes", yes, destructive=True, local=local), then)
    return Submenu(room, Page(question, lines), lambda: [confirm], start=1)


def close(room: Room, kind: type[Scene]) -> None:
    """Takes such a scene off the TV, if one is open, with all that was opened from it."""
    if scene := room.scenes.find(kind):
        room.scenes.back_to(scene)
        room.scenes.pop()


def setting_choice(
    room: Room, setting: Setting[Any], value: object, change: Callable[[Any], object]
) -> Choice:
    """Holding flips a setting with two values, and lists the values of any other."""
    edit: Then = partial(list_values, room, setting, value, change)
    if len(setting.choices) == 2:
        edit = partial(change, next(other for other in setting.choices if other != value))
    return choice(setting.name, setting.label, edit, value=setting.words(value), help=setting.help)


def list_values(
    room: Room, setting: Setting[Any], value: object, change: Callable[[Any], object]
) -> None:
    def pick(new: object) -> None:
        change(new)
        room.scenes.pop()

    values = list(setting.choices)
    options = [choice(str(v), setting.choices[v], partial(pick, v)) for v in values]
    page = Page(setting.label, (setting.help,) if setting.help else ())
    start = values.index(value) if value in values else 0
    room.scenes.push(MenuScene(room, page, lambda: options, start))


def settings_choices(room: Room, settings: Iterable[Setting[Any]]) -> list[Choice]:
    return [
        setting_choice(room, setting, room.setting(setting), partial(room.saved.set, setting))
        for setting in settings
    ]


def balance_choice(room: Room) -> Choice:
    """The three volumes share one entry, which keeps the menu short."""
    page, volumes = Page(Text("Voice, music and effects")), partial(settings_choices, room, BALANCE)
    return submenu(room, "balance", page, volumes, Text("Each has a volume of its own."))


def table_settings_choices(room: Room) -> list[Choice]:
    return [*settings_choices(room, TABLE_SETTINGS), balance_choice(room)]
