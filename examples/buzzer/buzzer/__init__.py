"""Buzzer: ten trivia questions. The first to slap answers, and wins a point or loses one."""

from dataclasses import dataclass, replace
from typing import Any, Self

from partytable.api import Header, Leave, Lesson, Move, PlayerNumber, Text, put
from partytable.api.kit import TRIVIA_DECKS, KitGame, KitPlay, Question, draw

QUESTIONS = 10


class Answered(Move, tag="answered", frozen=True):
    right: bool
    seat: PlayerNumber | None = None
    """None if nobody slapped."""


@dataclass(frozen=True)
class Buzzer:
    """The rules: an immutable value, which knows no clock, pads or cards."""

    points: tuple[int, ...]
    asked: int = 0
    left: frozenset[int] = frozenset()

    @classmethod
    def start(cls, header: Header) -> Self:
        return cls((0,) * header.count_players(2, 8))

    @property
    def over(self) -> bool:
        return self.asked == QUESTIONS or len(self.points) - len(self.left) < 2

    def apply(self, move: Answered | Leave) -> Self:
        match move:
            case Leave(player):
                return replace(self, left=self.left | {player})
            case Answered(right, player) if player is not None:
                score = max(0, self.points[player] + (1 if right else -1))
                return replace(self, points=put(self.points, player, score), asked=self.asked + 1)
            case _:
                return replace(self, asked=self.asked + 1)

    def report(self) -> dict[str, Any]:
        return {"over": self.over, "asked": self.asked, "points": list(self.points)}


class BuzzerPlay(KitPlay[Buzzer]):
    async def script(self) -> None:
        """One question. The kit runs it again until the game is over."""
        self.number = self.game.asked + 1
        deck = self.luck("deck").choice(TRIVIA_DECKS)
        question = Question(self, await draw(self, deck))
        player = await question.buzz(self.players)
        right = player is not None and await question.ask()
        self.act(Answered(right, player))
        await question.show_result(right)

    @property
    def turn_number(self) -> int:
        return self.game.asked

    def score(self, player: int) -> int:
        return self.game.points[player]

    def progress(self) -> tuple[int, int, str]:
        caption = Text("Question {number} of {all}", number=self.number, all=QUESTIONS)
        return self.number, QUESTIONS, caption


HOW = Text("The first to slap answers. Right wins a point, and wrong loses one.")
GAME = KitGame(
    key="buzzer",
    title=Text("Buzzer"),
    blurb=Text("Ten questions. Slap first!"),
    rules=Buzzer,
    play=BuzzerPlay,
    lessons=(Lesson("buzz", Text("Know it? Slap!"), HOW),),
    uses_cards=True,
    assets=__name__,
)
