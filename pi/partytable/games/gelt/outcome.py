"""What a game of Gelt Galore came to: its standings, and a true and kind award for everyone."""

from collections import Counter

from partytable.api import Award, Feat, Joined, Outcome, Play, Plural, RecordBoard, Standing, Text
from partytable.api.kit import DECK_NAMES, Honour, Tally
from partytable.rules.gelt.game import Gelt
from partytable.rules.gelt.moves import Answer, Done, Pick, Spun, Swap
from partytable.rules.gelt.pieces import AWARDS, Player

BEST_SCORES = RecordBoard(
    "gelt-points",
    Text("Gelt Galore"),
    lambda n: Plural("{n} point", "{n} points", n),
    formerly="Gelt Galore",
)
AWARD_NAMES = {
    "cultured": Text("Cultured Award"),
    "historian": Text("Historian Award"),
    "traditionalist": Text("Traditionalist Award"),
}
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
"""For each player who has won none of the book's three. None says that nobody did better."""
CAME = "hanukkiah", Text("Good Company"), Text("Came to the party")


def outcome(play: Play[Gelt]) -> Outcome:
    game, seats, scored = play.game, play.seats, play.game.variant == "tokens"
    order = sorted(game.playing, key=lambda player: (-(game.score(player) or 0), player))
    awards = []
    for key, deck in AWARDS.items():
        if holders := tuple(seats[p] for p in order if key in game.players[p].awards):
            detail = _earned(DECK_NAMES[deck], scored, shared=len(holders) > 1)
            awards.append(Award(key, AWARD_NAMES[key], detail, holders))
    return Outcome(
        tuple(
            Standing(seats[p], game.score(p), p in game.winners, _haul(game.players[p], scored))
            for p in order
        ),
        {seats[player]: game.rank(player) for player in order},
        "points",
        (*_tally(play).one_each(HONOURS, awards, CAME), *awards),
        tuple(Feat(BEST_SCORES.key, seats[p], game.players[p].points) for p in order if scored),
        Text("Open your presents!") if game.variant == "presents" else "",
    )


def _tally(play: Play[Gelt]) -> Tally:
    did, in_a_row = Tally(play.seats, play.game.playing), Counter[int]()
    for before, move in play.steps:
        player = before.turn
        match move:
            case Spun():
                did.add(player, spins=1, gimmel=move.face == "gimmel")
            case Answer():
                in_a_row[player] = in_a_row[player] + 1 if move.right else 0
                did.add(player, questions=1, right=move.right)
                did.keep_best(player, streak=in_a_row[player])
                if move.doubter is not None:
                    did.add(move.doubter, doubts=1, steals=move.stolen)
            case Swap() | Pick(choice="swap"):
                did.add(player if move.seat is None else move.seat, swaps=1)
            case Done():
                did.keep_best(player, applause=move.applause)
    for player, holder in enumerate(play.game.players):
        alike = max(holder.perks.values(), default=0) if play.game.variant == "tokens" else 0
        did.add(player, treats=holder.treats, alike=alike)
    return did


def _earned(deck: Text, scored: bool, shared: bool) -> Text:
    if scored and shared:
        return Text("Most {deck} cards: 1 point each", deck=deck)
    if scored:
        return Text("Most {deck} cards: 2 points", deck=deck)
    if shared:
        return Text("Most {deck} cards: 1 Treat each", deck=deck)
    return Text("Most {deck} cards: 1 Treat", deck=deck)


def _haul(player: Player, scored: bool) -> Text:
    perks = Plural("{n} Perk", "{n} Perks", sum(player.perks.values()))
    bonus = player.set_bonus + player.award_points if scored else 0
    parts = (
        Text("1 present") if player.present else perks,
        Plural("{n} Treat", "{n} Treats", player.treats),
        Plural("{n} bonus", "{n} bonus", bonus) if bonus else "",
    )
    return Joined(", ", parts)
