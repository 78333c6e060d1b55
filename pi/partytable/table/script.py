"""Scenes whose sequence is an ``async def``, run on the table's clock. There is no event loop.

A script awaits one ``Wait`` at a time, which stands in for the scene until it has a result::

    face = await Choose({Option("nun", nun): NUN, Option("hey", hey): HEY}, seat)
    scan = await (Heard(Scan) | Delay(30 * SECOND))  # Scan | None

A coroutine is never stored or replayed: undo and resume start a new one from the record.
"""

from collections.abc import Callable, Collection, Coroutine, Generator, Iterable, Mapping
from functools import partial
from typing import Any, Generic, Literal, TypeVar, cast

from partytable.table.messages import Touch
from partytable.table.room import Room
from partytable.table.scene import Ask, Choice, Hooks, Scene, Signal, Then, Timer
from partytable.table.views.view import Menu, Option

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
S_co = TypeVar("S_co", bound=Signal, covariant=True)
Script = Coroutine[Any, Any, object]


class Wait(Hooks, Generic[T_co]):
    """Something that a script awaits. It ends by calling ``done``."""

    room: Room
    done: Callable[[Any], None]

    def __await__(self) -> Generator["Wait[Any]", Any, T_co]:
        return cast(T_co, (yield self))

    def __or__(self, other: "Wait[T]") -> "Wait[T_co | T]":
        """Whichever ends first."""
        return First(self, other)

    def giving(self, result: T) -> "Wait[T]":
        """The same wait with another result, to tell it from the others in ``a | b``."""
        return First(self, convert=lambda _: result)

    def start(self, room: Room, done: Callable[[Any], None]) -> None:
        self.room, self.done = room, done
        self.begin()

    def begin(self) -> None:
        """At the start, and again after a pause, whose time and presses do not count."""

    def resumed(self) -> None:
        self.begin()

    def phone_ask(self) -> Ask | None:
        """What phones are offered in place of the pads' menu."""
        return None

    def lit(self) -> frozenset[int] | None:
        return None


class Choose(Wait[T_co]):
    """Tap to move, hold to confirm. Gives the value of the option that was chosen."""

    def __init__(
        self,
        options: Mapping[Option, T_co],
        seat: int | None = None,
        *,
        title: str = "",
        gesture: Literal["choose", "slap", "hold"] = "choose",
        start: int = 0,
        patience: int = Ask.patience,
        by_colour: bool = False,
        paged: bool = True,
        also: Iterable[Choice] = (),
    ) -> None:
        """``also`` are further choices, which do their own thing and leave the script waiting."""
        choices = (Choice(o, partial(self._chosen, value)) for o, value in options.items())
        every = (*choices, *also)
        self._ask = Ask(title, every, gesture, seat, start, patience, by_colour, paged=paged)

    def ask(self) -> Ask | None:
        return self._ask

    def _chosen(self, value: object) -> None:
        self.done(value)


class ChooseByPhone(Choose[T_co]):
    """Buttons on the host's phone and on the seat's, and nothing at the pads."""

    def ask(self) -> None:
        return None

    def phone_ask(self) -> Ask:
        return self._ask


def slap(
    key: str, label: str, seat: int | None = None, patience: int = Ask.patience, button: str = ""
) -> Wait[None]:
    """One slap, of this seat or of anyone. The label is the whole instruction.

    A phone has a ``button`` in its place.
    """
    option = Option(key, label, button=button)
    return Choose({option: None}, seat, gesture="slap", patience=patience)


def hold(
    key: str, label: str, seat: int | None = None, patience: int = Ask.patience, button: str = ""
) -> Wait[None]:
    option = Option(key, label, button=button)
    return Choose({option: None}, seat, gesture="hold", patience=patience)


class Delay(Wait[None]):
    def __init__(self, duration: int) -> None:
        self._duration = duration

    def begin(self) -> None:
        self._due = self.room.now + self._duration

    @property
    def deadline(self) -> int:
        return self._due

    def tick(self) -> None:
        self.done(None)


class Heard(Wait[S_co]):
    """The next signal of this kind, such as a Scan. A Press that it takes is not passed on."""

    def __init__(self, kind: type[S_co]) -> None:
        self._kind = kind

    def signal(self, signal: Signal) -> bool:
        if heard := isinstance(signal, self._kind):
            self.done(signal)
        return heard


class Touched(Wait[Touch]):
    """The next pad to go down, of these seats or of any. Beside a Choose it hears nothing."""

    def __init__(self, seats: Collection[int] | None = None) -> None:
        self._seats = seats

    def lit(self) -> frozenset[int] | None:
        return None if self._seats is None else frozenset(self._seats)

    def touch(self, touch: Touch) -> None:
        if touch.down and (self._seats is None or touch.seat in self._seats):
            self.done(touch)


class Callback(Wait[T_co]):
    """Hands ``launch`` a function, and gives what that is called with: for other scenes."""

    def __init__(self, launch: Callable[[Callable[[T_co], None]], object]) -> None:
        self._launch = launch

    def start(self, room: Room, done: Callable[[Any], None]) -> None:
        super().start(room, done)
        self._launch(done)


class _Delegating(Hooks):
    """Hands its hooks to some waits. The menu is that of the first which has one."""

    def waits(self) -> Iterable[Wait[Any]]:
        raise NotImplementedError

    def ask(self) -> Ask | None:
        return next(filter(None, (wait.ask() for wait in self.waits())), None)

    def private_ask(self, seat: int) -> Ask | None:
        return next(filter(None, (wait.private_ask(seat) for wait in self.waits())), None)

    def own_menu(self) -> Menu | None:
        return next(filter(None, (wait.own_menu() for wait in self.waits())), None)

    def timers(self) -> Iterable[Timer]:
        return ((wait.deadline, wait.tick) for wait in self.waits())

    def signal(self, signal: Signal) -> bool:
        return any(wait.signal(signal) for wait in self.waits())

    def touch(self, touch: Touch) -> None:
        for wait in self.waits():
            wait.touch(touch)

    def shown(self, t: int) -> None:
        for wait in self.waits():
            wait.shown(t)


class First(_Delegating, Wait[T_co]):
    """Whichever of several ends first. The lamps are those of the first that has any."""

    def __init__(self, *waits: Wait[Any], convert: Callable[[Any], T_co] | None = None) -> None:
        self._waits, self._convert, self._ended = waits, convert, False

    def waits(self) -> Iterable[Wait[Any]]:
        return (wait for wait in self._waits if not self._ended)

    def begin(self) -> None:
        self._ended = False
        for wait in self.waits():
            wait.start(self.room, self._end)

    def resumed(self) -> None:
        for wait in self.waits():
            wait.resumed()

    def phone_ask(self) -> Ask | None:
        return next(filter(None, (wait.phone_ask() for wait in self.waits())), None)

    def lit(self) -> frozenset[int] | None:
        return next((lit for wait in self.waits() if (lit := wait.lit()) is not None), None)

    def _end(self, result: object) -> None:
        if not self._ended:
            self._ended = True
            self.done(self._convert(result) if self._convert else result)


class Scripted(_Delegating, Scene):
    """A scene that hands its hooks to whatever its script waits for. It supplies ``screen``."""

    waiting: Wait[object] = Wait()
    _script: Script | None = None

    def run(self, script: Script, then: Then = lambda: None) -> None:
        """Drops any script in progress, and runs this one. ``then`` follows its end."""
        self._script, self._then = script, then
        self._continue(script, None)

    def _continue(self, script: Script, result: object) -> None:
        self.waiting = Scripted.waiting
        try:
            wait: Wait[object] = script.send(result)
        except StopIteration:
            if script is self._script:
                self._then()
            return
        if script is self._script:  # or else it has started another in its place
            self.waiting = wait
            self.ask_serial += 1
            wait.start(self.room, partial(self._wait_ended, script, wait))

    def _wait_ended(self, script: Script, wait: Wait[object], result: object) -> None:
        if wait is self.waiting:
            self._continue(script, result)

    def waits(self) -> Iterable[Wait[Any]]:
        return (self.waiting,)

    def phone_ask(self) -> Ask | None:
        return self.waiting.phone_ask() or super().phone_ask()

    def lit(self) -> frozenset[int]:
        lit = self.waiting.lit()
        return super().lit() if lit is None else lit

    def resumed(self) -> None:
        self.ask_serial += 1
        self.waiting.resumed()
