"""The host of Gelt Galore. The whole game can be followed by ear."""

from collections.abc import Iterable, Iterator

from partytable.api import Call, Line, Listed, Plural, Text, View, one_of
from partytable.api.kit import TATER_TOTS, Dreidel, KitAnnouncer, lines
from partytable.games.gelt.gains import PERK_NAMES
from partytable.games.gelt.views import GeltTable
from partytable.rules.gelt.pieces import FACE_DECKS

STREAK, FAR_BEHIND = 3, 4
"""Right answers in a row, and points."""


class GeltAnnouncer(KitAnnouncer):
    def __init__(self) -> None:
        super().__init__()
        self._answers: dict[tuple[int, int], bool] = {}
        """By seat and night, so that a verdict which is undone is written over."""
        self._were_far_behind: set[int] = set()

    def call(self, before: View, view: View) -> Call | None:
        call, table = super().call(before, view), _table(view)
        if call and table.lighting:
            piece = "shakeup" if table.shakeup else f"night{table.night}"
            return Call((table.headline, table.detail, *_scores(view, table)), piece=piece)
        return call

    def verdict(self, view: View) -> Iterable[Line]:
        table = _table(view)
        turn, name = table.night + table.turn, view.seat(table.turn).name
        right = self._answers[table.turn, table.night] = bool(table.card and table.card.right)
        if not right and not table.gains:
            return (_wrong(turn, name),)
        if right and len(table.gains) == 1 and table.gains[0].item in PERK_NAMES:
            return _right(turn), _draws(name, table.gains[0].item)
        return (table.headline,)

    def changes(self, before: View, view: View) -> Iterable[Line]:
        table, last = _table(view), before.screen
        is_new = isinstance(last, GeltTable) and last.gains != table.gains
        return _handed(view, table) if is_new or isinstance(table.centre, Dreidel) else ()

    def expected(self, view: View) -> Iterable[Line]:
        table = _table(view)
        seats = [purse.seat for purse in table.purses if not purse.absent] or [table.turn]
        following = next((seat for seat in seats if seat > table.turn), seats[0])
        turn, name = table.night + table.turn, view.seat(table.turn).name
        calls = [
            lines.your_spin(night + seat, view.seat(seat).name)
            for night in (table.night, table.night + 1)
            for seat in (table.turn, following)
        ]
        if table.lighting:
            yield calls[0]
        elif table.card and table.card.right is None:
            yield from (_right(turn), _wrong(turn, name))
        if isinstance(table.centre, Dreidel) and table.centre.face:
            due = FACE_DECKS[table.centre.face], TATER_TOTS
            yield from (
                lines.quoted(card, card.text) for card in table.upcoming if card.deck in due
            )
        yield from super().expected(view)
        yield from calls
        yield from (_draws(name, perk) for perk in PERK_NAMES if perk != "goody")

    def music(self, view: View) -> str:
        return super().music(view) or "gelt"

    def remark(self, before: View, view: View) -> str:
        last, table = before.screen, _table(view)
        if not isinstance(last, GeltTable):
            return ""
        name = view.seat(table.turn).name
        was = {purse.seat: purse.score or 0 for purse in last.purses}
        self._were_far_behind |= {s for s in was if max(was.values()) - was[s] >= FAR_BEHIND}
        if _leaders(table) == [table.turn] and table.turn not in _leaders(last):
            if table.turn not in self._were_far_behind:
                return Text("{name} takes the lead!", name=name)
            self._were_far_behind.remove(table.turn)
            return Text("What a comeback! {name} takes the lead!", name=name)
        run = 0
        for night in range(table.night, 0, -1):
            if self._answers.get((table.turn, night)) is False:
                break
            run += (table.turn, night) in self._answers
        return Text("That’s {n} in a row!", n=run) if run >= STREAK else ""


def _table(view: View) -> GeltTable:
    assert isinstance(view.screen, GeltTable)
    return view.screen


def _leaders(table: GeltTable) -> list[int]:
    best = max(purse.score or 0 for purse in table.purses)
    return [purse.seat for purse in table.purses if purse.score == best]


def _scores(view: View, table: GeltTable) -> Iterator[str]:
    """Who leads, each night. Everyone's points, halfway."""
    ranked = sorted(table.purses, key=lambda purse: -(purse.score or 0))
    leaders, best = _leaders(table), ranked[0].score
    if best is None or (table.night == 1 and not table.shakeup):
        return
    if table.shakeup:
        for purse in ranked:
            yield Text("{name} has {score}.", name=view.seat(purse.seat).name, score=purse.score)
    elif len(leaders) == 1:
        name, margin = view.seat(leaders[0]).name, best - (ranked[1].score or 0)
        yield Plural("{name} leads by {n} point.", "{name} leads by {n} points.", margin, name=name)
    elif len(leaders) == len(ranked):
        yield Text("It’s all level.")
    else:
        names = Listed(view.seat(seat).name for seat in leaders)
        yield Text("{names} share the lead.", names=names)


def _handed(view: View, table: GeltTable) -> Iterator[str]:
    """What passed from one player to another."""
    for gain in table.gains:
        if gain.source is not None and gain.taker is not None:
            name = view.seat(gain.taker).name
            if gain.item == "treat":
                yield Plural(
                    "{name} gets {n} Treat.", "{name} gets {n} Treats.", gain.count, name=name
                )
            elif gain.item in PERK_NAMES:
                yield Text("{name} gets: {perk}.", name=name, perk=PERK_NAMES[gain.item])


def _right(turn: int) -> str:
    return one_of(
        turn, Text("That’s right!"), Text("Correct!"), Text("You got it!"), Text("Exactly right!")
    )


def _wrong(turn: int, name: str) -> str:
    return one_of(
        turn,
        Text("Not this time, {name}.", name=name),
        Text("Good try, {name}, but no.", name=name),
        Text("Sorry, {name}, that’s not it.", name=name),
    )


def _draws(name: str, perk: str) -> str:
    return Text("{name} wins a Perk: {perk}.", name=name, perk=PERK_NAMES[perk])
