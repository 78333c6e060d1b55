"""What a game of Gremlins came to: standings, reaction times, and the next head starts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import median_low

from partytable.api import Award, Feat, Outcome, RecordBoard, Standing, Text
from partytable.games.gremlins import awards
from partytable.rules.gremlins.dealt import Gremlins
from partytable.rules.gremlins.real_deck import RealDeck

Reactions = Mapping[int, Sequence[int]]
"""Each seat's slaps, in milliseconds after the card appeared."""


QUICKEST = RecordBoard(
    "gremlins-quickest", Text("Quickest slaps"), awards.took, formerly="Quickest slaps"
)
ENOUGH_SLAPS = 3
HEAD_START_RANGE = 10, 800


def of_dealt_game(
    game: Gremlins, did: awards.Tally, seats: Sequence[int], reactions: Reactions
) -> Outcome:
    finishers = [seats[player] for player in sorted(game.playing)]
    bests = {seat: min(reactions[seat]) for seat in finishers if reactions.get(seat)}
    details = {
        seat: Text(
            "Best {best}, typical {typical}",
            best=awards.took(best),
            typical=awards.took(median_low(reactions[seat])),
        )
        for seat, best in bests.items()
    }
    given = awards.of_dealt_game(finishers, did, bests)
    feats = tuple(Feat(QUICKEST.key, s, ms, lower_is_better=True) for s, ms in bests.items())
    return replace(_ranked(game, seats, details, given), feats=feats)


def of_real_deck(
    game: RealDeck, seats: Sequence[int], races: Sequence[Mapping[int, int]]
) -> Outcome:
    orders = [list(race) for race in races if race]
    cards = {seats[player]: game.rank(player)[0] for player in sorted(game.playing)}
    firsts = {seat: sum(order[0] == seat for order in orders) for seat in cards}
    details = {seat: awards.FIRSTS(count) for seat, count in firsts.items() if count}
    return _ranked(game, seats, details, awards.of_real_deck(list(cards), orders, cards))


def _ranked(
    game: Gremlins | RealDeck,
    seats: Sequence[int],
    details: Mapping[int, str],
    given: tuple[Award, ...],
) -> Outcome:
    ranks = {seats[player]: game.rank(player) for player in sorted(game.playing)}
    order = sorted(ranks, key=lambda seat: ranks[seat], reverse=True)
    winners = [seats[player] for player in game.winners]
    on_multiplies = any(ranks[s][0] == ranks[order[0]][0] and s not in winners for s in order)
    return Outcome(
        tuple(Standing(s, ranks[s][0], s in winners, details.get(s, "")) for s in order),
        ranks,
        "cards",
        given,
        remark=Text("Level on cards: most Multiply cards decides") if on_multiplies else "",
    )


def adapted(
    head_starts: Mapping[int, int], reactions: Reactions, winners: list[int]
) -> dict[int, int]:
    """Each head start, moved halfway to the seat's lag behind its typical rival.

    Fifty milliseconds too many let a child win most games, so no fixed guess stays fair.
    """
    typical = {s: median_low(ms) for s, ms in reactions.items() if len(ms) >= ENOUGH_SLAPS}
    least, most = HEAD_START_RANGE
    result = {}
    for seat, start in head_starts.items():
        rivals = [ms - head_starts.get(s, 0) for s, ms in typical.items() if s != seat]
        if start and seat in typical and rivals:
            result[seat] = (start + typical[seat] - median_low(rivals)) // 2
        elif start:  # too few slaps to measure, most often because all came too late
            result[seat] = start + (-50 if seat in winners else 50)
    return {seat: max(least, min(most, round(ms, -1))) for seat, ms in result.items()}
