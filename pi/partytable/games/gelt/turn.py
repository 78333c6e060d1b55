"""What the parts of a Gelt Galore turn share."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Never, TypeVar

from msgspec import Meta, Struct

from partytable.api import Count, Option
from partytable.api.kit import Cost, KitNotes, KitPlay, RestartAfterPause, Reward, Wait
from partytable.games.gelt.gains import gains, sound_of
from partytable.games.gelt.options import TATER_TOTS
from partytable.rules.gelt.game import Gelt
from partytable.rules.gelt.moves import Answer, Done, GeltHeader, GeltMove, Percent

T = TypeVar("T")


class PromptCard(Struct, frozen=True, omit_defaults=True):
    card: str = ""


class Owed(Struct, frozen=True):
    """The payout of a prompt, from its confirmation until all is paid."""

    turn: Count
    reward: Reward | Cost
    count: Annotated[int, Meta(ge=1, le=10**9)]
    players: tuple[Count, ...]
    card: PromptCard
    applause: Percent = 0


class GeltNotes(KitNotes, frozen=True):
    owed: Owed | None = None


class GeltTurn(KitPlay[Gelt]):
    header: GeltHeader
    moves: list[GeltMove]
    notes: GeltNotes

    doubter: int | None = None
    corrected = False
    """Whether the host has given or taken something in this pause."""

    @property
    def spinner(self) -> int:
        assert self.active is not None
        return self.active

    @property
    def judge(self) -> int:
        return self.judge_of(self.spinner)

    def move(self, move: GeltMove, **notes: object) -> None:
        """Acts, and shows what changes hands."""
        before = self.game
        self.act(move, **notes)
        moved = gains(before, self.game, self.seats, self.room.now)
        self.flights = (*(gain for gain in self.flights if gain.since == self.room.now), *moved)
        if sound := sound_of(moved, before, self.game):
            self.room.cue(sound, *sorted({gain.taker for gain in moved if gain.taker is not None}))

    def unless_corrected(self) -> Wait[Never]:
        """Goes beside a menu that is made of what the players or the bag hold."""
        return RestartAfterPause(self, lambda: self.corrected)

    async def choose_holding(self, player: int, headline: str, options: Mapping[Option, T]) -> T:
        return await self.choose(player, headline, options, unless=self.unless_corrected())

    def plays_tots(self, player: int) -> bool:
        return self.is_little(player) or self.room.option(self.seats[player], TATER_TOTS)

    # What the kit asks

    @property
    def turn_number(self) -> int:
        return self.game.turns

    @property
    def seed(self) -> int:
        return self.header.seed

    def others(self, player: int) -> list[int]:
        return self.game.others(player)

    def cards_out(self) -> Collection[str]:
        """Those that were won. A wrong answer's card goes back."""
        return {move.card for move in self.moves if isinstance(move, Answer) and move.right}

    def stacked(self, deck: str) -> Iterable[str]:
        """The first release noted no card: its open one is the next of its header's."""
        if self.notes.cards:
            return ()
        saved = self.room.saved
        chosen = saved.library.deck(deck, saved.packs_left_out(self.spec.key))
        played = {move.card for move in self.moves if isinstance(move, Answer | Done)}
        return [c for c in self.header.cards.get(deck, ()) if c in chosen and c not in played]
