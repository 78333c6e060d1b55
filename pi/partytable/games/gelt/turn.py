"""What the steps of a Gelt Galore turn share.

A turn is a chain of Steps. Which one comes next follows from the record alone, and every chance
follows from the header's seed and the turn's number. So a resume or an undo never rolls again.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from partytable.api import LANGUAGE, LITTLE_ONE, SECOND, Ask, Choice, Play, Secret, Text, Then
from partytable.games.gelt.crowd import Crowd
from partytable.games.gelt.gains import gains, sound_of
from partytable.games.gelt.options import TATER_TOTS
from partytable.games.gelt.stored import Notes
from partytable.games.gelt.views import CardFace, Clapping, Dreidel, Gain
from partytable.rules.gelt.game import Gelt
from partytable.rules.gelt.moves import Answer, GeltHeader, GeltMove
from partytable.signals.events import ReaderSignal, SwitchSignal

ON_A_CARD = 75 * SECOND
"""Thinking and singing take a while, and must not be taken for a dead pad."""


@dataclass(frozen=True)
class Step:
    headline: str
    detail: str = ""
    centre: Dreidel | CardFace | None = None
    ask: Ask | None = None
    wait: int | None = None
    """After this long, ``then``."""
    then: Then | None = None
    listen: Callable[[SwitchSignal | ReaderSignal], None] | None = None
    secret: Secret | None = None
    on_verdict: Callable[[bool], None] | None = None
    lighting: bool = False
    about: int | None = None
    """The player whom the headline speaks to, if that is not the spinner."""
    crowd: Crowd | None = None
    ovation: Clapping | None = None
    """The meter stays up after the applause."""
    doubter: int | None = None
    afresh: Then | None = None
    """Builds the step again after a correction, if it depends on what the players hold."""


class Turns(Play[Gelt]):
    header: GeltHeader
    moves: list[GeltMove]
    notes: Notes

    _step = Step("")
    _step_since = 0
    gains: tuple[Gain, ...] = ()
    spinner = 0
    """The player whose turn is on screen. The rules move on as soon as it is scored."""

    def next_step(self) -> None:
        raise NotImplementedError

    @property
    def step(self) -> Step:
        return self._step

    def show(self, step: Step) -> None:
        self._step, self._step_since = step, self.room.now
        self.ask_serial += 1
        self.waits_for_voice = step.crowd is None  # speech must not stretch the time to doubt
        if step.crowd:
            step.crowd.begin()

    def amend(self, **changes: Any) -> None:
        """Change the step on screen. It stays the same question, and its time runs on."""
        self._step = replace(self._step, **changes)

    @property
    def deadline(self) -> int | None:
        if self._step.crowd:
            return self._step.crowd.deadline
        return None if self._step.wait is None else self._step_since + self._step.wait

    def offer_choice(
        self,
        player: int,
        headline: str,
        choices: list[Choice],
        centre: CardFace | None = None,
        afresh: Then | None = None,
    ) -> None:
        """A menu with one option is skipped."""
        if len(choices) == 1:
            choices[0].then()
        else:
            ask = Ask("", tuple(choices), seat=self.seats[player])
            self.show(Step(headline, centre=centre, ask=ask, about=player, afresh=afresh))

    def offer_holdings(self, player: int, headline: str, choices: list[Choice]) -> None:
        """A menu made of what the players or the bag hold. A correction starts it again."""
        self.offer_choice(player, headline, choices, afresh=self.next_step)

    def move(self, action: GeltMove, **notes: object) -> None:
        before = self.game
        self.act(action, **notes)
        moved = gains(before, self.game, self.seats, self.room.now)
        self.gains = (*(gain for gain in self.gains if gain.since == self.room.now), *moved)
        if sound := sound_of(moved, before, self.game):
            self.room.cue(sound, *sorted({gain.taker for gain in moved if gain.taker is not None}))

    def luck(self, what: str) -> Random:
        return Random(f"{self.header.seed}/{self.game.turns}/{what}")

    def is_bot(self, player: int) -> bool:
        return self.room.is_bot(self.seats[player])

    def is_little(self, player: int) -> bool:
        return self.room.option(self.seats[player], LITTLE_ONE)

    def plays_tots(self, player: int) -> bool:
        return self.is_little(player) or self.room.option(self.seats[player], TATER_TOTS)

    def seats_of(self, players: Iterable[int]) -> tuple[int, ...]:
        return tuple(self.seats[player] for player in players)

    @property
    def judge(self) -> int:
        """The next guest on the left who is no Little one, or else the spinner.

        Bots cannot hear an answer, so they judge only their own.
        """
        if self.is_bot(self.spinner):
            return self.spinner
        others = self.game.others(self.spinner)
        return next(
            (p for p in others if not self.is_bot(p) and not self.is_little(p)), self.spinner
        )

    def reading_aloud(self, face: CardFace) -> str:
        """Asks the judge to read a card that the announcer cannot."""
        reads, judge = self.room.devices.reads_aloud, self.judge
        spoken = reads(face.text, face.language or self.room.setting(LANGUAGE))
        if (face.text and spoken) or judge == self.spinner:
            return ""
        return Text("{name}, read the card aloud", name=self.name(judge))

    def won_cards(self) -> set[str]:
        return {move.card for move in self.moves if isinstance(move, Answer) and move.right}
