"""What the parts of a Gelt Galore turn share."""

from collections.abc import Collection, Iterable, Iterator
from typing import Annotated

from msgspec import Meta, Struct

from partytable.api import Count, GameSound
from partytable.api.kit import Cost, Gain, KitNotes, KitPlay, Reward
from partytable.games.gelt import options, views
from partytable.rules.gelt.game import Gelt
from partytable.rules.gelt.moves import Answer, Done, GeltHeader, GeltMove, Percent
from partytable.rules.gelt.pieces import Player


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

    @property
    def spinner(self) -> int:
        assert self.active is not None
        return self.active

    @property
    def judge(self) -> int:
        return self.judge_of(self.spinner)

    @property
    def owed(self) -> Owed | None:
        """The payout of this turn's prompt, while it is being paid."""
        owed = self.notes.owed
        due = owed and owed.turn == self.game.turns and self.game.waiting == "prompt"
        return owed if due else None

    def move(self, move: GeltMove, **notes: object) -> None:
        """Acts, and shows what changes hands."""
        before = self.game
        self.act(move, **notes)
        moved = list(self._gains(before))
        self.flights = (*(gain for gain in self.flights if gain.since == self.room.now), *moved)
        if moved:
            takers = {gain.taker for gain in moved if gain.taker is not None}
            self.room.cue(_sound_of(moved), *sorted(takers))
        elif _presents(before) != _presents(self.game):
            self.room.cue(views.UNWRAP)

    def _gains(self, before: Gelt) -> Iterator[Gain]:
        now = self.room.now
        purses = list(zip(self.seats, before.players, self.game.players, strict=True))
        for item in ("treat", *views.PERK_NAMES):
            changes = {seat: _count(new, item) - _count(old, item) for seat, old, new in purses}
            source = next((seat for seat, change in changes.items() if change < 0), None)
            yield from (Gain(item, n, source, seat, now) for seat, n in changes.items() if n > 0)
        holders = {old.present.id: seat for seat, old, _ in purses if old.present}
        for seat, _, new in purses:
            if new.present and holders[new.present.id] != seat:
                yield Gain("present", 1, holders[new.present.id], seat, now)

    def plays_tots(self, player: int) -> bool:
        return self.is_little(player) or self.room.option(self.seats[player], options.TATER_TOTS)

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


def _count(player: Player, item: str) -> int:
    return player.treats if item == "treat" else player.perks.get(item, 0)


def _presents(game: Gelt) -> list[object]:
    return [player.present for player in game.players]


def _sound_of(moved: list[Gain]) -> GameSound:
    if any(gain.source is not None for gain in moved):
        return views.SWAP
    return views.TREAT if all(gain.item == "treat" for gain in moved) else views.PERK
