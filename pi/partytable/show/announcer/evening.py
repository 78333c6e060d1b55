"""What is said around the games: welcomes, pages, lessons, awards and results."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from partytable.table.announcing import Announcer, Call, Line, heading, one_of
from partytable.table.views.evening import (
    Attract,
    Award,
    HowTo,
    Ladder,
    Lobby,
    Page,
    Ready,
    Results,
    Service,
)
from partytable.table.views.view import Seat, View
from partytable.text import Listed, Text

PODIUM = 3


class EveningAnnouncer(Announcer):
    def call(self, before: View, view: View) -> Call | None:
        screen, last = view.screen, before.screen
        match screen:
            case Lobby():
                call = _lobby(before, view, screen)
                return call and replace(call, reads_menu=False)
            case Results() if not (isinstance(last, Results) and last.since == screen.since):
                lines = tuple(_results(replace(view, seats=screen.seats or view.seats), screen))
                return Call(lines, piece="podium" * screen.final)
            case Page() if not (isinstance(last, Page) and last.title == screen.title):
                chosen = before.menu.options[before.menu.cursor].label if before.menu else ""
                return Call((*(line for line in heading(view) if line != chosen), *screen.lines))
            case HowTo() if screen != last:
                return Call((screen.title, screen.text))
            case Ready() if not (isinstance(last, Ready) and last.players == screen.players):
                return Call(tuple(_ready(view, screen)))
            case Ladder() if screen != last:
                return Call(tuple(_ladder(screen)), piece="podium" * screen.final)
            case Results() | Page() | HowTo() | Ready() | Ladder():
                return None
        return super().call(before, view)

    def expected(self, view: View) -> Iterable[Line]:
        screen = view.screen
        if isinstance(screen, Results):
            return _margin(screen)
        return (_how_to_go_on(),) if isinstance(screen, Lobby) else ()

    def music(self, view: View) -> str:
        if isinstance(view.screen, Attract | Service) or view.can_pause:
            return ""
        return "thinking" if view.paused else "lobby"


def _lobby(before: View, view: View, lobby: Lobby) -> Call | None:
    names = {seat.number: seat.name for seat in before.seats}
    new = [seat for seat in view.seats if seat.number not in names]
    if len(new) > 1:
        return Call((Text("Good to see you all again!"), _how_to_go_on()))
    if new:
        return Call((_welcome(new[0]), _how_to_go_on() if len(view.seats) == 2 else ""))
    if not isinstance(before.screen, Lobby):
        return Call((_how_to_go_on(),) if view.seats else lobby.lines[:1])
    changed = [seat.name for seat in view.seats if seat.name != names[seat.number]]
    return Call(tuple(changed)) if changed else None


def _ready(view: View, ready: Ready) -> Iterator[str]:
    if len(ready.players) < len(view.seats):
        names = Listed(view.seat(seat).name for seat in ready.players)
        yield Text("{stage}: {names}.", stage=ready.title, names=names)
    yield Text("Slap your button when you are ready.")


def _ladder(ladder: Ladder) -> Iterator[str]:
    yield from (ladder.title, ladder.note)
    for each in ladder.contenders:
        if each.place <= PODIUM and each.score is not None:
            yield Text("{name} has {score}.", name=each.name, score=each.score)


def _welcome(seat: Seat) -> str:
    return one_of(
        seat.number,
        Text("Hello, {name}!", name=seat.name),
        Text("{name} is in!", name=seat.name),
        Text("Good to see you, {name}!", name=seat.name),
    )


def _how_to_go_on() -> str:
    return Text("When everyone is in, hold your button.")


def _results(view: View, results: Results) -> Iterator[str]:
    if results.final:
        yield results.headline
        yield from _margin(results)
    elif results.awards:
        yield results.headline if len(results.awards) == 1 else ""
        yield _award(view, results.awards[-1])


def _award(view: View, award: Award) -> str:
    names = Listed(view.seat(seat).name for seat in award.seats)
    return Text("{award}: {names}!", award=award.title, names=names)


def _margin(results: Results) -> Iterator[str]:
    scores = [each.score for each in results.standings if each.score is not None]
    if len(scores) > 1 and (margin := scores[0] - scores[1]) > 0:
        yield Text("By a margin of {n}.", n=margin) if margin > 1 else Text("By just one!")
    yield results.note
