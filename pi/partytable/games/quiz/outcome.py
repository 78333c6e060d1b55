"""What a quiz came to: standings, awards and the hall of fame."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from partytable.api import Award, Feat, Outcome, Plural, RecordBoard, Text
from partytable.api.kit import award_for_most, points_outcome
from partytable.rules.quiz import AllAnswered, Buzzed, Quiz, QuizMove

# Each puts a count into words.
IN_A_ROW = Plural("{n} right in a row", "{n} right in a row", 0).counting
BUZZED = Plural("{n} question won at the buzzer", "{n} questions won at the buzzer", 0).counting
ALONE = Plural("{n} answer that nobody else knew", "{n} answers that nobody else knew", 0).counting
STAKED = Plural("Staked {n} point, and won", "Staked {n} points, and won", 0).counting

STREAKS = RecordBoard("quiz-streak", Text("Quiz Night"), IN_A_ROW)


class _Tally:
    """Each count is by player."""

    def __init__(self, moves: Sequence[QuizMove]) -> None:
        self.right, self.buzzed, self.alone = Counter[int](), Counter[int](), Counter[int]()
        self.streak, self.stake = Counter[int](), Counter[int]()
        running = Counter[int]()
        for move in moves:
            if isinstance(move, Buzzed):
                right: tuple[int, ...] = () if move.right is None else (move.right,)
                self.buzzed.update(right)
            elif isinstance(move, AllAnswered):
                right = move.right
                self.alone.update(right if len(right) == 1 else ())
                self.stake.update({p: move.stakes[p] for p in right} if move.stakes else {})
            else:
                continue
            self.right.update(right)
            running = Counter({player: running[player] + 1 for player in right})
            self.streak |= running


def outcome(game: Quiz, moves: Sequence[QuizMove], seats: Sequence[int]) -> Outcome:
    tally, player_at = _Tally(moves), {seats[player]: player for player in sorted(game.playing)}

    def award(
        art: str, title: str, counts: Counter[int], least: int, detail: Callable[[int], str]
    ) -> Iterator[Award]:
        by_seat = {seat: counts[player] for seat, player in player_at.items()}
        return award_for_most(art, title, by_seat, least, detail)

    awards = (
        *award("quiz/bell", Text("Fastest finger"), tally.buzzed, 2, BUZZED),
        *award("quiz/bulb", Text("Bright spark"), tally.alone, 2, ALONE),
        *award("quiz/star", Text("On a roll"), tally.streak, 3, IN_A_ROW),
        *award("quiz/chips", Text("Nerves of steel"), tally.stake, 1, STAKED),
    )
    plain = points_outcome({seat: game.scores[player] for seat, player in player_at.items()})
    standings = (
        replace(each, detail=Plural("{n} right", "{n} right", tally.right[player_at[each.seat]]))
        for each in plain.standings
    )
    streaks = ((seat, tally.streak[player]) for seat, player in player_at.items())
    feats = tuple(Feat(STREAKS.key, seat, streak) for seat, streak in streaks if streak > 1)
    return replace(plain, standings=tuple(standings), awards=awards, feats=feats)
