"""Phones that wait for a pad, which proves whose phone each is."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from partytable.signals.events import SECOND
from partytable.table.messages import ClaimSeat, Refused, Reply, Touch
from partytable.table.room import Room
from partytable.table.scene import Timer
from partytable.table.views.cues import Sound
from partytable.table.views.view import HOLD
from partytable.text import Listed, Text

TIME_TO_CLAIM = 20 * SECOND


@dataclass
class _Claim:
    ticket: int
    order: ClaimSeat
    until: int
    hold: Touch | None = None


class Claims:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._waiting: dict[int, _Claim] = {}
        """By the seat that is asked for."""
        self._notice = ""

    @property
    def pending(self) -> bool:
        return bool(self._waiting)

    def open(self, ticket: int, order: ClaimSeat) -> None:
        room, seat = self._room, order.seat
        if room.scenes.top.pausable:
            raise Refused(Text("A game is running. Claim your seat in a pause, or between games."))
        if not self._has_a_guest(seat):
            raise Refused(Text("Nobody sits there any more."))
        self.withdraw(order.phone)
        if seat in self._waiting:
            raise Refused(Text("Another phone is claiming that seat. Try again in a moment."))
        self._waiting[seat] = _Claim(ticket, order, room.now + TIME_TO_CLAIM)
        self._announce()

    def withdraw(self, phone: str) -> None:
        for claim in list(self._waiting.values()):
            if phone and claim.order.phone == phone:
                self._end(claim, Text("That claim was taken back."))

    def answered_by(self, touch: Touch) -> bool:
        """Whether this press is for a waiting phone, and so means nothing else."""
        claim = self._waiting.get(touch.seat)
        if claim is None or self._room.scenes.top.pausable or not self._has_a_guest(touch.seat):
            return False
        if not touch.down:
            claim.hold = None
        elif claim.order.hold:
            claim.hold = touch
        else:
            self._grant(claim)
        return touch.down

    def timers(self) -> Iterator[Timer]:
        room = self._room
        for claim in self._waiting.values():
            if room.scenes.top.pausable:
                why = Text("The game has carried on. Claim your seat in the next pause.")
                yield room.now, partial(self._end, claim, why)
            if claim.hold:
                yield claim.hold.t + HOLD, partial(self._grant, claim)
            late = Text("No pad was pressed in time. Try again.")
            yield claim.until, partial(self._end, claim, late)

    def _has_a_guest(self, seat: int) -> bool:
        return seat in self._room.seats and not self._room.is_bot(seat)

    def _grant(self, claim: _Claim) -> None:
        self._room.cue(Sound.JOIN, claim.order.seat)
        self._room.seating.picking.pop(claim.order.seat, None)
        self._end(claim)

    def _end(self, claim: _Claim, refusal: str | None = None) -> None:
        del self._waiting[claim.order.seat]
        self._room.send(Reply(claim.ticket, refusal))
        self._announce()

    def _announce(self) -> None:
        room = self._room
        if not self._waiting:
            if room.remark and room.remark[0].text == self._notice:
                room.drop_remark()
            return
        names = Listed(map(room.name, self._waiting))
        if any(claim.order.hold for claim in self._waiting.values()):
            self._notice = Text("{names}: if that new phone is yours, hold your pad.", names=names)
        else:
            self._notice = Text("{names}: press your pad to link your phone.", names=names)
        room.say(self._notice, TIME_TO_CLAIM)
