"""After a real deck's second Sunrise, each player enters a count: first its tens, then the rest."""

from functools import partial

from partytable.api import SECOND, Ask, Choice, Play, Sound, Text, choice
from partytable.rules.gremlins.cards import BOX, MULTIPLIES
from partytable.rules.gremlins.moves import DeckCount, MultiplyCount
from partytable.rules.gremlins.real_deck import RealDeck

TIME_TO_COUNT = 60 * SECOND


class Counting:
    def __init__(self, play: Play[RealDeck]) -> None:
        self._play = play
        self._tens: range | None = None

    def words(self) -> tuple[str, str]:
        game = self._play.game
        name = self._play.name(game.due[0])
        if game.waiting == "count":
            ask, box = Text("{name}, how many cards?", name=name), BOX
            hint = Text("Count your deck. Piles on the table count for nobody.")
        else:
            ask, box = Text("{name}, how many Multiply cards?", name=name), MULTIPLIES
            hint = Text("Level on cards: most Multiply cards decides")
        if total := game.miscount:
            hint = Text("That makes {total} cards, of {box}. Count again.", total=total, box=box)
        return ask, hint

    def ask(self) -> Ask:
        play, game = self._play, self._play.game
        player = game.due[0]
        if game.waiting == "multiply":
            choices = self._numbers(range(game.most_multiplies(player) + 1), MultiplyCount)
        elif self._tens:
            back = choice("back", Text("Back"), partial(self._narrow_to, None))
            choices = [*self._numbers(self._tens, DeckCount), back]
        else:
            spans = [range(tens, tens + 10) for tens in range(0, BOX - 10, 10)]
            choices = [self._span(span) for span in (*spans, range(BOX - 10, BOX + 1))]
        # Anyone may count for a guest who has stepped out.
        seat = None if player in game.away else play.seats[player]
        return Ask("", tuple(choices), seat=seat, patience=TIME_TO_COUNT)

    def _span(self, span: range) -> Choice:
        label = Text("{least} to {most}", least=span[0], most=span[-1])
        return choice(f"from-{span[0]}", label, partial(self._narrow_to, span))

    def _narrow_to(self, span: range | None) -> None:
        self._tens = span

    def _numbers(self, numbers: range, move: type[DeckCount | MultiplyCount]) -> list[Choice]:
        player = self._play.game.due[0]
        return [choice(str(n), str(n), partial(self._enter, move(player, n))) for n in numbers]

    def _enter(self, count: DeckCount | MultiplyCount) -> None:
        self._play.act(count)
        if self._play.game.miscount:
            self._play.room.cue(Sound.REFUSE)
        self._play.restart()
