"""A true and kind award for each player who has won none of the book's three. It scores nothing."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from partytable.api import Award, Plural, Text
from partytable.rules.gelt.game import Gelt
from partytable.rules.gelt.moves import Answer, Done, GeltMove, Pick, Spun, Swap

Tally = Mapping[str, Counter[int]]


@dataclass(frozen=True)
class Honour:
    counted: str
    drawing: str
    title: Text
    detail: Callable[[int], Text]
    """It says what the player did, and never that nobody did better."""
    least: int = 1


HONOURS = (
    Honour("steals", "hand", Text("Sharpest Ears"),
           lambda n: Plural("Doubted rightly once", "Doubted rightly {n} times", n)),
    Honour("applause", "sparkle", Text("Showstopper"),
           lambda n: Text("Took the applause meter to {percent}%", percent=n), least=40),
    Honour("streak", "flame", Text("On Fire"),
           lambda n: Plural("{n} right answer in a row", "{n} right answers in a row", n), least=2),
    Honour("alike", "latke", Text("Collector"),
           lambda n: Plural("{n} Perk of one kind", "{n} Perks of one kind", n), least=3),
    Honour("treats", "gelt", Text("Sweet Tooth"),
           lambda n: Plural("Ended with {n} Treat", "Ended with {n} Treats", n), least=4),
    Honour("gimmel", "dreidel-gimmel", Text("Lucky Spinner"),
           lambda n: Plural("Spun gimmel once", "Spun gimmel {n} times", n), least=2),
    Honour("swaps", "bag", Text("Deal Maker"),
           lambda n: Plural("Made {n} swap", "Made {n} swaps", n)),
    Honour("right", "tick", Text("Bright Spark"),
           lambda n: Plural("{n} right answer", "{n} right answers", n)),
    Honour("doubts", "hand", Text("Brave Heart"),
           lambda n: Plural("Dared to doubt once", "Dared to doubt {n} times", n)),
    Honour("questions", "sufganiyah", Text("Good Sport"),
           lambda n: Plural("Took on {n} question", "Took on {n} questions", n)),
    Honour("spins", "dreidel-nun", Text("Dreidel Dancer"),
           lambda n: Plural("Spun the dreidel once", "Spun the dreidel {n} times", n)),
)  # fmt: skip


def awards(
    end: Gelt, history: Iterable[tuple[Gelt, GeltMove]], seats: Sequence[int]
) -> list[Award]:
    """``history`` is each move, with the game as it was before it."""
    tally, given = _tally(end, history), []
    waiting = [player for player in sorted(end.playing) if not end.players[player].awards]
    for honour in HONOURS * len(waiting):  # a title comes twice only once all have had their turn
        counts = tally[honour.counted]
        best = max(waiting, key=counts.__getitem__, default=None)
        if best is not None and counts[best] >= honour.least:
            waiting.remove(best)
            given.append(
                Award(honour.drawing, honour.title, honour.detail(counts[best]), (seats[best],))
            )
    company = Text("Good Company"), Text("Came to the party")
    return given + [Award("hanukkiah", *company, (seats[player],)) for player in waiting]


def _tally(end: Gelt, history: Iterable[tuple[Gelt, GeltMove]]) -> Tally:
    tally: defaultdict[str, Counter[int]] = defaultdict(Counter)
    in_a_row = Counter[int]()
    for game, move in history:
        player = game.turn
        match move:
            case Spun():
                tally["spins"][player] += 1
                tally["gimmel"][player] += move.face == "gimmel"
            case Answer():
                tally["questions"][player] += 1
                tally["right"][player] += move.right
                in_a_row[player] = in_a_row[player] + 1 if move.right else 0
                tally["streak"][player] = max(tally["streak"][player], in_a_row[player])
                if move.doubter is not None:
                    tally["doubts"][move.doubter] += 1
                    tally["steals"][move.doubter] += move.stolen
            case Swap() | Pick(choice="swap"):
                tally["swaps"][player if move.seat is None else move.seat] += 1
            case Done():
                tally["applause"][player] = max(tally["applause"][player], move.applause)
    for player, holder in enumerate(end.players):
        tally["treats"][player] = holder.treats
        tally["alike"][player] = max(holder.perks.values(), default=0) * (end.variant == "tokens")
    return tally
