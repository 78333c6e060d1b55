"""What a quiz came to: standings, awards and the hall of fame."""

from collections import Counter

from partytable.api import Outcome, Play, Plural, RecordBoard, Text
from partytable.api.kit import Honour, Tally, points_outcome
from partytable.rules.quiz import AllAnswered, Buzzed, Quiz

# Each puts a count into words.
IN_A_ROW = Plural("{n} right in a row", "{n} right in a row", 0).counting
BUZZED = Plural("{n} question won at the buzzer", "{n} questions won at the buzzer", 0).counting
ALONE = Plural("{n} answer that nobody else knew", "{n} answers that nobody else knew", 0).counting
STAKED = Plural("Staked {n} point, and won", "Staked {n} points, and won", 0).counting
RIGHT = Plural("{n} right", "{n} right", 0).counting

STREAKS = RecordBoard("quiz-streak", Text("Quiz Night"), IN_A_ROW)
HONOURS = (
    Honour("buzzed", "quiz/bell", Text("Fastest finger"), BUZZED, least=2),
    Honour("alone", "quiz/bulb", Text("Bright spark"), ALONE, least=2),
    Honour("streak", "quiz/star", Text("On a roll"), IN_A_ROW, least=3),
    Honour("staked", "quiz/chips", Text("Nerves of steel"), STAKED),
)


def outcome(play: Play[Quiz]) -> Outcome:
    did, in_a_row = Tally(play.seats, play.game.playing), Counter[int]()
    for move in play.moves:
        if isinstance(move, Buzzed | AllAnswered):
            in_a_row = Counter({player: in_a_row[player] + 1 for player in move.winners})
            for player in move.winners:
                did.add(player, right=1, buzzed=isinstance(move, Buzzed))
                did.keep_best(player, streak=in_a_row[player])
                if isinstance(move, AllAnswered):
                    stake = move.stakes[player] if move.stakes else 0
                    did.add(player, alone=len(move.right) == 1, staked=stake)
    return points_outcome(
        {seat: play.game.scores[play.player_at(seat)] for seat in play.present},
        awards=did.for_most(HONOURS),
        feats=did.feats(STREAKS, "streak", least=2),
        detail=lambda seat: RIGHT(did["right"][seat]),
    )
