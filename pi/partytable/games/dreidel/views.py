"""What the screen shows of a game of dreidel."""

from collections.abc import Mapping
from dataclasses import dataclass

from partytable.api import Joined, Plural, Text
from partytable.api.kit import Face, KitScreen

MEANINGS: dict[Face, str] = {
    "nun": Text("Nothing happens"),
    "gimmel": Text("Take it all"),
    "hey": Text("Take half"),
    "shin": Text("Put one in"),
}


@dataclass(frozen=True, kw_only=True)
class DreidelTable(KitScreen):
    pot: int
    anteing: bool = False

    def for_phones(self) -> Mapping[str, object]:
        pot = Plural("{n} in the pot", "{n} in the pot", self.pot)
        return {**super().for_phones(), "caption": Joined(" · ", (self.caption, pot))}
