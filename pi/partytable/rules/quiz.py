"""Quiz Night's scoring. The rules know each question's points, but not its text."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Self

from msgspec import Meta

from partytable.rules.core import Count, Forbidden, Header, Join, Metadata, Move, PlayerNumber, put
from partytable.rules.roster import MOST_SEATS, ComingOrGoing, Roster


class QuizHeader(Header, frozen=True):
    points: tuple[Count, ...]
    """One number for each question."""
    cards: Metadata[tuple[str, ...]] = ()
    """Each question's id."""
    rounds: Metadata[tuple[Count, ...]] = ()
    """How many questions each has."""
    title: Metadata[str] = ""
    """The pack's name. A draw has none."""
    final: Metadata[bool] = False
    pen_and_paper: Metadata[bool] = False
    real_cards: Metadata[bool] = False
    seed: Metadata[int] = 0


class Buzzed(Move, tag="buzz", frozen=True):
    """Closes a question that was raced for."""

    wrong: tuple[PlayerNumber, ...] = ()
    """Those who lose half its points. A Little one loses nothing, and so is not listed."""
    right: PlayerNumber | None = None

    @property
    def winners(self) -> tuple[int, ...]:
        return () if self.right is None else (self.right,)


class AllAnswered(Move, tag="all", frozen=True):
    """Closes a question that went to everyone."""

    right: tuple[PlayerNumber, ...] = ()
    stakes: tuple[Count, ...] | None = None
    """In the final, one for each player."""

    @property
    def winners(self) -> tuple[int, ...]:
        return self.right


class Skip(Move, tag="skip", frozen=True):
    """Closes a question without any score."""


class Adjust(Move, tag="adjust", frozen=True):
    """The host's correction."""

    seat: PlayerNumber
    by: Annotated[int, Meta(ge=-(10**9), le=10**9)]


class EndQuiz(Move, tag="end", frozen=True):
    """Ends the game before its last question."""


QuizMove = Buzzed | AllAnswered | Skip | Adjust | EndQuiz | Join | ComingOrGoing


@dataclass(frozen=True)
class Quiz(Roster):
    points: tuple[int, ...]
    scores: tuple[int, ...]
    asked: int = 0
    """How many questions have been closed."""
    ended: bool = False

    @classmethod
    def start(cls, header: QuizHeader) -> Self:
        seats = header.count_players(2, MOST_SEATS)
        if not header.points:
            raise Forbidden('"points" needs a number for each question, and there is none')
        return cls(header.points, (0,) * seats)

    @property
    def seats(self) -> int:
        return len(self.scores)

    @property
    def over(self) -> bool:
        return self.ended or self.asked == len(self.points) or len(self.playing) < 2

    @property
    def worth(self) -> int:
        """The points of the question that is due."""
        return self.points[self.asked]

    def rank(self, seat: int) -> tuple[int]:
        return (self.scores[seat],)

    def apply(self, move: QuizMove) -> Self:
        match move:
            case Buzzed(wrong):
                self._check_in(*wrong, *move.winners)
                losses = dict.fromkeys(wrong, -(self.worth // 2))
                return self._close(losses | dict.fromkeys(move.winners, self.worth))
            case AllAnswered(right, stakes):
                self._check_in(*right)
                staked = self._checked_stakes(stakes)
                losses = {seat: -stake for seat, stake in enumerate(staked)}
                return self._close(losses | {seat: self.worth + staked[seat] for seat in right})
            case Skip():
                return self._close({})
            case Adjust(seat, by):
                self._check_playing(seat)
                return replace(self, scores=put(self.scores, seat, max(0, self.scores[seat] + by)))
            case EndQuiz():
                return replace(self, ended=True)
            case Join():
                self._check_room()
                lowest = min(self.scores[seat] for seat in self.playing)
                return replace(self, scores=(*self.scores, lowest))
        return self._come_or_go(move)._never_empty()

    def report(self) -> dict[str, Any]:
        state = {"over": self.over, "asked": self.asked, "scores": list(self.scores)}
        return state | super().report()

    def _close(self, gains: dict[int, int]) -> Self:
        scores = (max(0, score + gains.get(seat, 0)) for seat, score in enumerate(self.scores))
        return replace(self, scores=tuple(scores), asked=self.asked + 1)

    def _checked_stakes(self, stakes: tuple[int, ...] | None) -> tuple[int, ...]:
        if stakes is None:
            return (0,) * self.seats
        if len(stakes) != self.seats:
            raise Forbidden(f'"stakes" must have a number for each of the {self.seats} players')
        for seat, (stake, score) in enumerate(zip(stakes, self.scores, strict=True)):
            if stake > score:
                raise Forbidden(f"seat {seat} stakes {stake}, but has only {score}")
            if stake:
                self._check_in(seat)
        return stakes
