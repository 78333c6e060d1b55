"""The commentary of Gelt Galore."""

from collections.abc import Iterable

from partytable.api import Call, Line, Plural, Text, View, one_of
from partytable.api.kit import TATER_TOTS, Dreidel, KitAnnouncer, lines
from partytable.games.gelt.views import GeltTable
from partytable.rules.gelt.pieces import DESIGNS, FACE_DECKS

STREAK, FAR_BEHIND = 3, 4
"""Right answers in a row, and points."""


class GeltAnnouncer(KitAnnouncer):
    def __init__(self) -> None:
        super().__init__()
        self._answers: dict[tuple[int, int], bool] = {}
        """By seat and night, so that a verdict which is undone is written over."""
        self._were_far_behind: set[int] = set()
        self._leader: int | None = None
        """The last who was said to lead."""

    def call(self, before: View, view: View) -> Call | None:
        call, table = super().call(before, view), view.screen_as(GeltTable)
        if not call or not table.lighting or table.night_since is None:
            return call
        was_named = isinstance(before.screen, GeltTable) and before.screen.night_since is None
        detail = self.explain(view, table.detail) if table.shakeup else (table.detail,)
        said = "" if was_named else table.headline, *detail, self._standing(view, table)
        return Call(said, piece="shakeup" if table.shakeup else f"night{table.night}")

    def verdict(self, view: View) -> Iterable[Line]:
        table = view.screen_as(GeltTable)
        turn, name = table.night + table.turn, view.seat(table.turn).name
        right = self._answers[table.turn, table.night] = bool(table.card and table.card.right)
        if right and any(gain.item in DESIGNS for gain in table.flights):
            yield _right(turn, name)
        else:
            yield _wrong(turn, name) if not right and not table.flights else table.headline
        yield from self.explain(view, table.detail)

    def changes(self, before: View, view: View) -> Iterable[Line]:
        """What a spin of the Shakeup has paid."""
        table = view.screen_as(GeltTable)
        landed = table.centre.since if isinstance(table.centre, Dreidel) else None
        for gain in table.flights:
            if gain.taker is not None and gain.since == landed:
                name = view.seat(gain.taker).name
                yield Plural("{n} Treat for {who}!", "{n} Treats for {who}!", gain.count, who=name)

    def expected(self, view: View) -> Iterable[Line]:
        table = view.screen_as(GeltTable)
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
            yield from (_right(turn, name), _wrong(turn, name))
        if isinstance(table.centre, Dreidel) and table.centre.face:
            due = FACE_DECKS[table.centre.face], TATER_TOTS
            yield from (
                lines.quoted(card, card.text) for card in table.upcoming if card.deck in due
            )
        yield from super().expected(view)
        yield from calls

    def music(self, view: View) -> str:
        return super().music(view) or "gelt"

    def remark(self, before: View, view: View) -> str:
        last, table = before.screen, view.screen_as(GeltTable)
        if not isinstance(last, GeltTable):
            return ""
        name = view.seat(table.turn).name
        was = {purse.seat: purse.score or 0 for purse in last.purses}
        self._were_far_behind |= {s for s in was if max(was.values()) - was[s] >= FAR_BEHIND}
        if _leaders(table) == [table.turn] and table.turn not in (*_leaders(last), self._leader):
            self._leader = table.turn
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

    def _standing(self, view: View, table: GeltTable) -> str:
        """Who leads, if that is news. Halfway and before the last night, it always is."""
        leaders, is_due = _leaders(table), table.shakeup or table.night == table.rounds
        if len(leaders) != 1 or len(table.purses) < 2 or (leaders == [self._leader] and not is_due):
            return ""
        self._leader, name = leaders[0], view.seat(leaders[0]).name
        best, second, *_ = sorted((purse.score or 0 for purse in table.purses), reverse=True)
        lead = best - second
        return Plural("{name} leads by {n} point.", "{name} leads by {n} points.", lead, name=name)


def _leaders(table: GeltTable) -> list[int]:
    best = max(purse.score or 0 for purse in table.purses)
    return [purse.seat for purse in table.purses if purse.score == best]


def _right(turn: int, name: str) -> str:
    return one_of(
        turn,
        Text("That’s right!"),
        Text("Yes, {name}!", name=name),
        Text("Correct!"),
        Text("You got it!"),
        Text("Well done, {name}!", name=name),
        Text("Exactly!"),
    )


def _wrong(turn: int, name: str) -> str:
    return one_of(
        turn,
        Text("Not quite."),
        Text("Sorry, {name}.", name=name),
        Text("Oh no!"),
        Text("Good try, {name}.", name=name),
    )
