"""The rules that a record's header asks for."""

from typing import Self, cast

from partytable.rules.gremlins.dealt import Gremlins
from partytable.rules.gremlins.moves import GremlinsHeader
from partytable.rules.gremlins.real_deck import RealDeck
from partytable.rules.roster import Roster


class EitherDeck(Roster):
    @classmethod
    def start(cls, header: GremlinsHeader) -> Self:
        return cast(Self, (RealDeck if header.real_deck else Gremlins).start(header))
