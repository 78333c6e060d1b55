"""A scene is one screen of the evening, and an Ask is what it wants from the pads."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal

from partytable.signals.events import SECOND, ReaderSignal, SwitchSignal
from partytable.table.messages import Refused, Touch
from partytable.table.pads import Holds
from partytable.table.room import Room
from partytable.table.views.view import Menu, Option, Screen, Secret
from partytable.text import Text

Then = Callable[[], object]
Timer = tuple[int | None, Then]
Signal = SwitchSignal | ReaderSignal

ONLY_AT_THE_TABLE = Text("A phone cannot choose that. Use a pad or key at the table.")


def earliest(timers: Iterable[Timer]) -> Timer:
    """The timer that is due first. Among equals, the one that is listed first."""
    running = ((due, then) for due, then in timers if due is not None)
    return min(running, key=lambda timer: timer[0], default=(None, lambda: None))


@dataclass(frozen=True)
class Choice:
    option: Option
    then: Then
    refusal: str = ""

    def only_if(self, possible: bool, why_not: str) -> "Choice":
        """A choice that comes and goes keeps its row, for guests who count their taps."""

        def refuse() -> None:
            raise Refused(why_not)

        return self if possible else Choice(replace(self.option, help=why_not), refuse, why_not)


def choice(
    key: str,
    label: str,
    then: Then,
    *,
    value: str = "",
    icon: str = "",
    seat: int | None = None,
    help: str = "",
    local: bool = False,
) -> Choice:
    return Choice(Option(key, label, value, icon, seat, help, local=local), then)


@dataclass(frozen=True)
class Ask:
    title: str
    choices: tuple[Choice, ...]
    gesture: Literal["choose", "slap", "hold"] = "choose"
    seat: int | None = None
    """Whose decision it is. Without one, a menu is the host's, and a slap or hold anyone's."""
    start: int = 0
    """Where the cursor starts."""
    patience: int = 25 * SECOND
    """How long a seat's own decision waits before another pad may stand in for it."""
    by_colour: bool = False
    """Multiple choice: the four colours of that seat's Buzz! handset pick the first four."""
    back: str = "back"
    """The key of the choice that two pads take, when they are held together outside a game."""
    paged: bool = False
    """Whether a long menu comes a page at a time, which changes each choice's place in it."""

    @property
    def identity(self) -> object:
        """Labels and values may change under the cursor; the question is still the same."""
        return self.title, self.seat, tuple(each.option.key for each in self.choices)


class Hooks:
    """What the table calls on a scene, and a scripted scene on whatever its script waits for."""

    def ask(self) -> Ask | None:
        return None

    def private_ask(self, seat: int) -> Ask | None:
        """What this seat may pick unseen, on its phones or Buzz! colours, while others do too.

        ``Ask.start`` is its pick so far, or -1.
        """
        return None

    def own_menu(self) -> Menu | None:
        """The instruction to show, for a scene that has no Ask because it reads the pads itself."""
        return None

    def timers(self) -> Iterable[Timer]:
        """For a scene with several. One with a single timer overrides ``deadline`` and ``tick``."""
        return ()

    @property
    def deadline(self) -> int | None:
        """When ``tick`` is due. Each tick must move or clear it."""
        return earliest(self.timers())[0]

    def tick(self) -> None:
        earliest(self.timers())[1]()

    def signal(self, signal: Signal) -> bool:
        """Sees every decoded signal first. Return True to keep a Press from being a touch."""
        return False

    def touch(self, touch: Touch) -> None:
        """A seat's pad went down or up while there is no Ask."""

    def shown(self, t: int) -> None:
        """The screen has put up the view of the room's latest ``stamp``."""


class Scene(Hooks):
    """Override what the scene needs. Only the top of the room's stack is seen or hears."""

    joinable = False
    """Whether a slap on a free pad takes that seat."""
    pausable = False
    waits_for_voice = False
    """Whether its deadline waits while the announcer is in the middle of something."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.since = room.now
        self.ask_serial = 0
        """Raise this when the same Ask is a new question, so that old presses do not answer it."""
        self.cursor: tuple[object, int] = (None, 0)
        """The Chooser's: the question that the cursor last stood in, and where."""
        self.page: tuple[object, int] = (None, 0)
        """The Chooser's as well: which page of a long menu is up."""

    def screen(self) -> Screen:
        raise NotImplementedError

    def phone_ask(self) -> Ask | None:
        """What phones show as buttons: the host's, and that of the Ask's seat."""
        ask = self.ask()
        if ask and ask.gesture != "choose":
            (only,) = ask.choices
            button = replace(only.option, label=only.option.button or Text("Go on"))
            return replace(ask, choices=(Choice(button, only.then),))
        if ask or self.pausable or not (menu := self.own_menu()):
            return ask
        return Ask("", (choice("enter", menu.options[0].button or Text("Go on"), self.enter),))

    def lit(self) -> frozenset[int]:
        """The lamps to light while there is no Ask."""
        return frozenset(self.room.seats)

    def secret(self) -> Secret | None:
        return None

    def joined(self, touch: Touch) -> None:
        """A slap took a free seat. That press means nothing else."""

    def enter(self) -> None:
        """Enter on a keyboard, while there is no Ask."""

    def point_at(self, index: int) -> None:
        """The arrows or the mouse have reached this option of ``own_menu``."""

    def clicked(self, key: str) -> None:
        """The mouse has clicked on something of the screen's own."""

    def typed(self, text: str, is_a_pad: bool) -> bool:
        """A letter at a laptop. Return True to keep it from being a pad's touch."""
        return False

    def resumed(self) -> None:
        """The scene above this one has gone."""

    def on_closed(self) -> None:
        """This scene has gone, in whatever way."""

    def escape(self) -> None:
        """Esc on a keyboard."""
        self.room.scenes.pop()

    def pause(self) -> None:
        """Two pads were held. Only asked of scenes that are ``pausable``."""


class FixedScene(Scene):
    """A screen that does not change while it is up, and what it asks."""

    def __init__(self, room: Room, screen: Screen, ask: Callable[[], Ask]) -> None:
        super().__init__(room)
        self._screen, self._ask = screen, ask

    def screen(self) -> Screen:
        return self._screen

    def ask(self) -> Ask:
        return self._ask()


class HoldScene(Scene):
    """Reads the pads itself, and takes anyone's hold. A hold, Enter or its timer goes on."""

    hold: Option
    """What a hold does, in words."""
    until: int | None = None
    """When ``timeout`` is due."""

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.holds = Holds()

    def held(self) -> None:
        self.enter()

    def timeout(self) -> None:
        self.enter()

    def own_menu(self) -> Menu | None:
        return Menu("", (self.hold,), "hold", holding_since=self.holds.since)

    def touch(self, touch: Touch) -> None:
        self.holds.touch(touch)

    def timers(self) -> Iterable[Timer]:
        return (self.holds.due, self.held), (self.until, self.timeout)

    def resumed(self) -> None:
        self.holds.clear()


class Slides(HoldScene):
    """Moves on by itself, but not under a hold, which does not wait for the announcer either."""

    joinable = True
    is_read_aloud = False

    @property
    def waits_for_voice(self) -> bool:  # type: ignore[override]
        return self.is_read_aloud and not self.holds.due

    def timers(self) -> Iterable[Timer]:
        return [(self.holds.due, self.held) if self.holds.due else (self.until, self.timeout)]
