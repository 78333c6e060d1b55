"""What a game of dreidel came to: standings, awards and the hall of fame."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from partytable.api import Feat, Outcome, Plural, RecordBoard, Text
from partytable.api.kit import award_for_most, points_outcome
from partytable.rules.dreidel import DreidelGame, DreidelMove, SpinDreidel

IN_ONE_SPIN = Plural("{n} gelt in one spin", "{n} gelt in one spin", 0)
BIGGEST_POTS = RecordBoard("dreidel-pot", Text("Dreidel"), IN_ONE_SPIN.counting)
FOR_A_FACE = {
    "gimmel": (Text("Golden touch"), Plural("{n} Gimmel", "{n} Gimmels", 0)),
    "shin": (Text("Heart of gold"), Plural("{n} Shin", "{n} Shins", 0)),
    "nun": (Text("Endless patience"), Plural("{n} Nun", "{n} Nuns", 0)),
}


def outcome(
    game: DreidelGame, steps: Iterable[tuple[DreidelGame, DreidelMove]], seats: Sequence[int]
) -> Outcome:
    """``steps`` has each move with the game as it stood before."""
    spun, best = Counter[tuple[int, str]](), Counter[int]()
    for before, move in steps:
        if isinstance(move, SpinDreidel):
            spun[before.turn, move.face] += 1
            best[before.turn] = max(best[before.turn], before.winnings(move.face))
    player_at = {seats[player]: player for player in sorted(game.playing)}
    pots = {seat: best[player] for seat, player in player_at.items()}
    awards = [*award_for_most("dreidel/pot", Text("Jackpot"), pots, 3, IN_ONE_SPIN.counting)]
    for face, (title, detail) in FOR_A_FACE.items():
        counts = {seat: spun[player, face] for seat, player in player_at.items()}
        awards += award_for_most(f"dreidel-{face}", title, counts, 3, detail.counting)
    gelt = {seat: game.gelt[player] for seat, player in player_at.items()}
    feats = tuple(Feat(BIGGEST_POTS.key, seat, pot) for seat, pot in pots.items() if pot)
    return replace(points_outcome(gelt, Text("gelt")), awards=tuple(awards), feats=feats)
