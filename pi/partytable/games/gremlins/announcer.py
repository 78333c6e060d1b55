"""The commentary of Gremlins. It speaks only of slaps, so a match and a miss sound the same."""

from collections.abc import Iterable, Iterator

from partytable.api import MS, Announcer, Call, Line, Race, Text, View, one_of
from partytable.api.kit import lines as kit_lines
from partytable.games.gremlins.views import GremlinsTable, Hand, Practice, RealTable
from partytable.rules.gremlins.cards import SUNRISE

FRESH = 2200 * MS
"""By then the next card is out, and the last race is old news."""
STREAK, FAR_BEHIND = 3, 8


class GremlinsAnnouncer(Announcer):
    screens = (GremlinsTable, RealTable, Practice)

    def __init__(self) -> None:
        super().__init__()
        self._winners: list[int] = []
        self._leader: int | None = None
        self._were_far_behind: set[int] = set()

    def call(self, before: View, view: View) -> Call | None:
        screen, last = view.screen, before.screen
        if isinstance(screen, RealTable):
            return self._real_deck(last, view, screen)
        if isinstance(screen, Practice):
            said = isinstance(last, Practice) and last.headline == screen.headline
            return None if said else Call((screen.headline,))
        assert isinstance(screen, GremlinsTable)
        if not isinstance(last, GremlinsTable):
            return Call((screen.stage, screen.headline, self.once(screen.detail)))
        old = last.race if last.flipped_at == screen.flipped_at else None
        if screen.race and not old:
            return self._win(view, screen, screen.race)
        frozen = _newly_frozen(view, last.players, screen.players)
        lines = [*self._later_slaps(view, old, screen.race), *frozen]
        return Call(tuple(lines), interrupts=False, fresh_for=FRESH) if lines else None

    def expected(self, view: View) -> Iterable[Line]:
        names = [seat.name for seat in view.seats]
        for turn in (len(self._winners), len(self._winners) + 1):
            yield from (_cheer(turn, name) for name in names)
        yield from (kit_lines.A_PHOTO_FINISH, _streak(STREAK), _lead(False), _lead(True))
        yield from (_also(len(self._winners) + 1, name) for name in names)
        for line in (_freeze, _sunrise):
            yield from map(line, names)

    def music(self, view: View) -> str:
        return "gremlins" if isinstance(view.screen, GremlinsTable) else ""

    def _real_deck(self, last: object, view: View, table: RealTable) -> Call | None:
        if not isinstance(last, RealTable):
            return Call((table.stage, table.headline, table.detail))
        if table.phase in ("report", "count"):
            return None if table.headline == last.headline else Call((table.headline,))
        if table.sunrises > last.sunrises:
            return Call((Text("One more Sunrise to go!"),), piece="sunrise")
        if table.phase != "decided" or not table.race:
            frozen = _newly_frozen(view, last.hands, table.hands)
            return Call(tuple(frozen)) if frozen else None
        if last.phase == "decided":
            lines = _runner_up(view, last.race, table.race)
            return Call(tuple(lines), interrupts=False, fresh_for=FRESH)
        cheer = self._first_slap(view, table.race)
        return Call((cheer, *_runner_up(view, None, table.race)), fresh_for=FRESH)

    def _win(self, view: View, table: GremlinsTable, race: Race) -> Call:
        cheer, rest = self._first_slap(view, race), self._later_slaps(view, None, race)
        if any(capture.top == SUNRISE for capture in table.captures):
            name = view.seat(self._winners[-1]).name
            return Call((_sunrise(name), *rest), fresh_for=2 * FRESH, piece="sunrise")
        return Call((cheer, self._remark(table), *rest), fresh_for=FRESH)

    def _later_slaps(self, view: View, old: Race | None, race: Race | None) -> Iterator[str]:
        known = len(old.slaps) if old else 1
        if not race or len(race.slaps) <= known:
            return
        winners = [(n, slap.seat) for n, slap in enumerate(race.slaps) if n >= known and slap.won]
        for place, seat in winners:
            yield _also(len(self._winners) + place - 1, view.seat(seat).name)
        if known == 1 and not winners:
            yield from kit_lines.margin(race)

    def _first_slap(self, view: View, race: Race) -> str:
        seat = race.winners[0]
        self._winners.append(seat)
        return _cheer(len(self._winners) - 1, view.seat(seat).name)

    def _remark(self, table: GremlinsTable) -> str:
        winner, decks = self._winners[-1], {hand.seat: hand.deck or 0 for hand in table.players}
        most = max(decks.values())
        self._were_far_behind |= {seat for seat in decks if most - decks[seat] >= FAR_BEHIND}
        leads_alone = [seat for seat in decks if decks[seat] == most] == [winner]
        if leads_alone and winner != self._leader:
            had_a_leader, self._leader = self._leader is not None, winner
            comeback = winner in self._were_far_behind
            self._were_far_behind.discard(winner)
            if had_a_leader:
                return _lead(comeback)
        run = next((n for n, s in enumerate(reversed(self._winners)) if s != winner), None)
        run = len(self._winners) if run is None else run
        return _streak(run) if run >= STREAK else ""


def _newly_frozen(view: View, before: Iterable[Hand], hands: Iterable[Hand]) -> list[str]:
    was = {hand.seat for hand in before if hand.frozen}
    new = [hand.seat for hand in hands if hand.frozen and hand.seat not in was]
    return [_freeze(view.seat(new[0]).name)] if len(new) == 1 else []


def _runner_up(view: View, old: Race | None, race: Race) -> Iterator[str]:
    """The table cannot see real cards, so it does not know whether the second slap has won."""
    if len(race.slaps) > 1 and not (old and len(old.slaps) > 1):
        yield from kit_lines.margin(race)
        name = view.seat(race.slaps[1].seat).name
        yield Text("On a pair, {name} takes the other pile", name=name)


def _cheer(turn: int, name: str) -> str:
    return one_of(
        turn,
        Text("{name} takes it!", name=name),
        Text("That goes to {name}!", name=name),
        Text("{name} got there!", name=name),
        Text("Nice one, {name}!", name=name),
        Text("{name} pounces!", name=name),
        Text("Quick hands, {name}!", name=name),
        Text("{name} saw it!", name=name),
        Text("Snapped up by {name}!", name=name),
    )


def _also(turn: int, name: str) -> str:
    return one_of(
        turn,
        Text("And {name} too!", name=name),
        Text("Then {name}!", name=name),
        Text("One for {name}!", name=name),
        Text("And {name}!", name=name),
        Text("Plus {name}!", name=name),
    )


def _sunrise(name: str) -> str:
    return Text("{name} slaps the Sunrise!", name=name)


def _freeze(name: str) -> str:
    return Text("{name} is on ice.", name=name)


def _streak(wins: int) -> str:
    return Text("That’s {n} in a row!", n=wins)


def _lead(comeback: bool) -> str:
    return Text("What a comeback!") if comeback else Text("And into the lead!")
