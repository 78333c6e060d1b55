"""Building blocks for menus, which serve the pads and the phones alike."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from partytable.table.room import Room
from partytable.table.scene import Ask, Choice, Scene, Then, choice
from partytable.table.settings import BALANCE, LANGUAGE, MUTE, REDUCED_MOTION, VOLUME, Setting
from partytable.table.views.evening import Page
from partytable.table.views.view import Option, Screen
from partytable.text import Joined, Text


class MenuScene(Scene):
    """A Submenu on the TV, built anew each time so that its values are current, and Back."""

    joinable = True

    def __init__(self, menu: "Submenu") -> None:
        super().__init__(menu.room)
        self.menu, self._page = menu, menu.page
        below = menu.room.scenes.top.screen()
        if not menu.page.game and isinstance(below, Page):  # a game's menus keep its backdrop
            self._page = replace(menu.page, game=below.game)

    def screen(self) -> Screen:
        return self._page

    def ask(self) -> Ask:
        back = choice("back", Text("Back"), self.escape)
        choices = (*self.menu.choices(), back)
        keys = [each.option.key for each in choices] if self.menu.start else []
        start = keys.index(self.menu.start) if self.menu.start in keys else 0
        return Ask("", choices, start=start, paged=True)

    def escape(self) -> None:
        """Leaving a menu that stays open for several choices finishes with all of them."""
        leave = self.room.scenes.pop
        (finish(self.room, leave) if self.menu.stays else leave)()


@dataclass(frozen=True)
class Submenu:
    """The action of a choice that opens a menu. A phone can read it without moving the TV."""

    room: Room
    page: Page
    choices: Callable[[], Iterable[Choice]]
    start: str = ""
    """The key that the cursor starts on."""
    stays: bool = False
    """Whether ``finish`` comes back to it, and leaves it open."""
    scene: type[MenuScene] = MenuScene

    def __call__(self) -> None:
        self.room.scenes.push(self.scene(self))

    def choice(
        self,
        key: str,
        label: str = "",
        *,
        value: str = "",
        help: str = "",
        icon: str = "",
        seat: int | None = None,
    ) -> Choice:
        """Its label is the page's title, unless it is given another."""
        option = Option(key, label or self.page.title, value, icon, seat, help, submenu=True)
        return Choice(option, self)


def finish(room: Room, action: Callable[..., object], *args: object, news: str = "") -> Then:
    """Does it, and closes the menus that led to it. The cursor is then on Start, or its like."""

    def then() -> None:
        action(*args)
        while isinstance(top := room.scenes.top, MenuScene) and not top.menu.stays:
            room.scenes.pop()
        if not top.pausable:
            top.ask_serial += 1
        if news:
            room.say(news)

    return then


def cached(
    choices: Callable[[], Iterable[Choice]], source: Callable[[], object]
) -> Callable[[], list[Choice]]:
    """Each tick asks for a menu several times, so a long one is kept until its source changes."""
    made_from: object = None
    made: list[Choice] = []

    def current() -> list[Choice]:
        nonlocal made_from, made
        before, made_from = made_from, source()
        if made_from is not before and made_from != before:
            made = list(choices())
        return made

    return current


def open_menu(room: Room, page: Page, choices: Callable[[], Iterable[Choice]]) -> None:
    Submenu(room, page, choices)()


def opening(scene: Callable[..., Scene], room: Room, *args: object) -> Then:
    """The action of a choice that opens a scene of its own."""
    return lambda: room.scenes.push(scene(room, *args))


def confirmation(
    room: Room, question: str, yes: str, then: Then, *lines: str, local: bool = False
) -> Submenu:
    """The cursor starts on Back, so that a long press or a second one does no harm."""
    confirm = Choice(Option("yes", yes, destructive=True, local=local), then)
    return Submenu(room, Page(question, lines), lambda: [confirm], start="back")


def setting_choices(
    room: Room, setting: Setting[Any], value: object, change: Callable[[Any], object]
) -> Iterator[Choice]:
    """Holding flips a setting with two values, and lists the values of any other."""
    if not setting.applies(room) or (setting.rare and value == setting.default):
        return
    needs = setting.needs
    values = [each for each in setting.choices if each not in needs or needs[each](room)]
    if value in setting.choices and value not in values:
        value = values[0]

    def pick(new: object) -> Choice:
        words = setting.choices[new]
        news = Text("{setting}: {value}", setting=setting.label, value=words)
        then = finish(room, change, new, news=news)
        return choice(str(new), words, then, help=setting.helps.get(new, ""))

    name, label, words, help = setting.name, setting.label, setting.words(value), setting.help
    if len(values) == 2:
        flip = pick(next(other for other in values if other != value))
        yield choice(name, label, flip.then, value=words, help=help)
    else:
        page = Page(label, (help,) if help else ())
        menu = Submenu(room, page, lambda: map(pick, values), start=str(value))
        yield menu.choice(name, value=words, help=help)


def settings_choices(room: Room, settings: Iterable[Setting[Any]]) -> Iterator[Choice]:
    for setting in settings:
        change = partial(room.saved.set, setting)
        yield from setting_choices(room, setting, room.setting(setting), change)


def language_choice(room: Room) -> Choice:
    """A globe marks it, and each language stands under its own name."""
    (plain,) = settings_choices(room, [LANGUAGE])
    names = Joined("  ·  ", LANGUAGE.choices.values())
    return replace(plain, option=replace(plain.option, value="", icon="globe", help=names))


def comfort_choice(room: Room) -> Choice:
    choices = partial(settings_choices, room, (VOLUME, MUTE, *BALANCE, REDUCED_MOTION))
    page = Page(Text("Sound and motion"))
    return Submenu(room, page, choices).choice("comfort", help=Text("Quieter, or calmer."))
