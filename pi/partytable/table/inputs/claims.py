"""Phones that wait for a pad, which proves whose phone each is."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from partytable.signals.events import SECOND
from partytable.table.messages import ClaimSeat, Refused, Reply, Touch
from partytable.table.play import Play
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
        self._waiting: dict[int | None, _Claim] = {}
        """By the seat that is asked for. None takes any."""
        self._said = ""

    @property
    def pending(self) -> bool:
        return bool(self._waiting)

    def open(self, ticket: int, order: ClaimSeat) -> None:
        room, seat = self._room, order.seat
        if room.scenes.top.pausable:
            raise Refused(Text("A game is running. Claim your seat in a pause, or between games."))
        if seat is not None and (seat not in room.seats or room.is_bot(seat)):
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
        room, seat = self._room, touch.seat
        claim = self._waiting.get(seat) or self._waiting.get(None)
        if claim is None or room.scenes.top.pausable:
            return False
        if not touch.down:
            if claim.hold and claim.hold.seat == seat:
                claim.hold = None
            return False
        if seat in room.seats and not room.is_bot(seat):
            if seat in claim.order.have_phones:
                claim.hold = touch
            else:
                self._grant(claim, seat)
        elif claim.order.seat is not None or room.scenes.find(Play) is not None:
            return False  # nobody sits down by phone in the middle of a game
        else:
            room.seating.join(seat)
            self._end(claim, seat=seat)
        return True

    def timers(self) -> Iterator[Timer]:
        room = self._room
        for claim in self._waiting.values():
            if room.scenes.top.pausable:
                why = Text("The game has carried on. Claim your seat in the next pause.")
                yield room.now, partial(self._end, claim, why)
            if claim.hold:
                yield claim.hold.t + HOLD, partial(self._grant, claim, claim.hold.seat)
            late = Text("No pad was pressed in time. Try again.")
            yield claim.until, partial(self._end, claim, late)

    def _grant(self, claim: _Claim, seat: int) -> None:
        self._room.cue(Sound.JOIN, seat)
        self._room.seating.picking.pop(seat, None)
        self._end(claim, seat=seat)

    def _end(self, claim: _Claim, refusal: str | None = None, seat: int | None = None) -> None:
        del self._waiting[claim.order.seat]
        self._room.send(Reply(claim.ticket, refusal, seat))
        self._announce()

    def _announce(self) -> None:
        room = self._room
        if not self._waiting:
            if room.remark and room.remark[0].text == self._said:
                room.drop_remark()
            return
        names = Listed(room.name(seat) for seat in self._waiting if seat is not None)
        if None in self._waiting:
            self._said = Text("A phone is claiming a seat: its owner, press your pad.")
        elif any(seat in claim.order.have_phones for seat, claim in self._waiting.items()):
            self._said = Text("{names}: if that new phone is yours, hold your pad.", names=names)
        else:
            self._said = Text("{names}: press your pad to link your phone.", names=names)
        room.say(self._said, TIME_TO_CLAIM)
