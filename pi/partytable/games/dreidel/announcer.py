"""What is said of a game of dreidel: enough to follow it without reading."""

from collections.abc import Iterator
from dataclasses import replace

from partytable.api import LITTLE_ONE, Call, Line, Plural, Text, View
from partytable.api.kit import Dreidel, KitAnnouncer
from partytable.games.dreidel.scene import MEANINGS, DreidelTable


class DreidelAnnouncer(KitAnnouncer):
    screens = (DreidelTable,)

    def call(self, before: View, view: View) -> Call | None:
        table = view.screen_as(DreidelTable)
        if table.anteing:
            return Call((advice,)) if (advice := self.once(table.headline)) else None
        call = super().call(before, view)
        if call and table.round == table.rounds:
            return replace(call, lines=(self.once(Text("The last round!")), *call.lines))
        return call

    def changes(self, before: View, view: View) -> Iterator[Line]:
        table = view.screen_as(DreidelTable)
        assert table.turn is not None and isinstance(table.centre, Dreidel) and table.centre.face
        spinner = view.seat(table.turn)
        won = sum(gain.count for gain in table.flights if gain.taker == table.turn)
        gelt = {line.seat: line.score or 0 for line in table.scores}
        own = gelt.pop(table.turn)
        if spinner.options.get(LITTLE_ONE.name):  # who cannot read it off the screen
            yield (
                Plural("{n} gelt for you!", "{n} gelt for you!", won)
                if won
                else MEANINGS[table.centre.face]
            )
        if own - won <= max(gelt.values(), default=0) < own and table.round > 1:
            yield Text("{name} takes the lead!", name=spinner.name)

    def music(self, view: View) -> str:
        return "gelt"
