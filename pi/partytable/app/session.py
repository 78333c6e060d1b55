"""The table with its bots. ``loop`` drives this by the real clock, ``simulation`` by its own."""

import logging
from collections.abc import Callable, Iterable
from functools import partial
from random import Random

from msgspec.structs import replace

from partytable.signals.events import MS, Edge
from partytable.signals.usb import Lamp
from partytable.table.bots import Bots
from partytable.table.engine import Engine
from partytable.table.messages import Input, Output, Shown, Touch
from partytable.table.settings import TV_DELAY
from partytable.table.views.cues import Cue
from partytable.table.views.view import View

log = logging.getLogger("partytable")
MOST_FAILURES = 50


def soonest(deadlines: Iterable[int | None]) -> int | None:
    return min((due for due in deadlines if due is not None), default=None)


class Session:
    """With ``recovers``, a failure in a scene or a bot leads to the lobby. Tests want to see it."""

    def __init__(self, engine: Engine, rng: Random, recovers: bool = False) -> None:
        self._recovers, self._rng = recovers, rng
        self._engine, self._table = engine, engine.table
        self._bots = Bots(engine.table.games.bots, rng)
        self._changes = engine.table.changes
        self.cued: Callable[[Cue], None] = lambda cue: None
        """Hears each cue before the view is built, which takes a third of a verdict's time."""
        self._guarded(self._refresh_view)

    def lamps(self, seats: frozenset[int]) -> frozenset[Lamp]:
        return self._table.lamps(seats)

    def put(self, event: Edge | Input) -> None:
        if isinstance(event, Shown):  # The TV takes a while longer to show it.
            event = replace(event, t=event.t + self._table.room.setting(TV_DELAY) * MS)
        self._engine.put(event)
        if isinstance(event, Shown) and event.stamp == self.view.stamp:
            self._guarded(partial(self._bots.shown, event.t))

    def run(self, now: int) -> list[Output]:
        """Afterwards, ``view`` is a new object if, and only if, it has changed."""
        outputs: list[Output] = []
        for _ in range(MOST_FAILURES):  # the inputs behind one that failed are still waiting
            if self._guarded(lambda: self._run(now, outputs)):
                return outputs
        raise RuntimeError("even the lobby keeps failing")

    def _guarded(self, step: Callable[[], None]) -> bool:
        try:
            step()
        except Exception:
            if not self._recovers:
                raise
            log.exception("Something failed, and the table went back to the lobby.")
            self._bots = Bots(self._table.games.bots, self._rng)
            self._table.recover()
            self._refresh_view()
            return False
        return True

    def _refresh_view(self) -> None:
        self.view: View = self._table.view()

    def _run(self, now: int, outputs: list[Output]) -> None:
        for push in self._bots.act(now):
            self._engine.put(Touch(push.t, push.seat, True, bot=True))
            self._engine.put(Touch(push.t + push.duration, push.seat, False, bot=True))
        for output in self._engine.run(now):
            outputs.append(output)
            if isinstance(output, Cue):
                self.cued(output)
        table = self._table
        if table.changes != self._changes:
            self._changes = table.changes
            if (view := table.view()) != self.view:
                self.view = view
                self._bots.seat_as_in(view)
                self._bots.see(view, now)

    @property
    def deadline(self) -> int | None:
        return soonest((self._engine.deadline, self._bots.deadline))
