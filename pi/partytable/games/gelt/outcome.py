"""What a game of Gelt Galore came to."""

from collections.abc import Iterable, Sequence

from partytable.api import Award, Feat, Joined, Outcome, Plural, RecordBoard, Standing, Text
from partytable.api.kit import DECK_NAMES
from partytable.games.gelt import honours
from partytable.rules.gelt.game import Gelt
from partytable.rules.gelt.moves import GeltMove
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


def outcome(game: Gelt, history: Iterable[tuple[Gelt, GeltMove]], seats: Sequence[int]) -> Outcome:
    order = sorted(game.playing, key=lambda player: (-(game.score(player) or 0), player))
    scored = game.variant == "tokens"
    awards = []
    for key, deck in AWARDS.items():
        if holders := [player for player in order if key in game.players[player].awards]:
            detail = _earned(DECK_NAMES[deck], scored, shared=len(holders) > 1)
            holding = tuple(seats[player] for player in holders)
            awards.append(Award(key, AWARD_NAMES[key], detail, holding))
    return Outcome(
        tuple(
            Standing(seats[p], game.score(p), p in game.winners, _haul(game.players[p], scored))
            for p in order
        ),
        {seats[player]: (game.score(player) or 0,) for player in order},
        "points",
        (*honours.awards(game, history, seats), *awards),
        tuple(Feat(BEST_SCORES.key, seats[p], game.players[p].points) for p in order if scored),
        Text("Open your presents!") if game.variant == "presents" else "",
    )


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
