"""What a game of Gremlins came to: standings, reaction times, and a kind award for everyone."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import median_low

from partytable.api import (
    MS,
    Award,
    Feat,
    Outcome,
    Play,
    Plural,
    RecordBoard,
    Standing,
    Text,
    duration,
)
from partytable.api.kit import Honour, Tally
from partytable.games.gremlins.head_starts import Reactions
from partytable.rules.gremlins.cards import MULTIPLY, SUNRISE
from partytable.rules.gremlins.dealt import Gremlins
from partytable.rules.gremlins.moves import FlipCard, SlapPile
from partytable.rules.gremlins.real_deck import RealDeck

# Each puts a count into words.
PILES = Plural("Won {n} pile", "Won {n} piles", 0).counting
HAUL = Plural("{n} card in one slap", "{n} cards in one slap", 0).counting
GIZMOS = Plural("Won {n} pile on a Gizmo", "Won {n} piles on a Gizmo", 0).counting
SUNRISES = Plural("Caught {n} Sunrise", "Caught {n} Sunrises", 0).counting
MULTIPLIES = Plural("Flipped {n} Multiply card", "Flipped {n} Multiply cards", 0).counting
FLIPS = Plural("Brought {n} card into play", "Brought {n} cards into play", 0).counting
FIRSTS = Plural("First in {n} race", "First in {n} races", 0).counting
SECONDS = Plural("Second in {n} race", "Second in {n} races", 0).counting
RACES = Plural("Slapped in {n} race", "Slapped in {n} races", 0).counting
HELD = Plural("Held {n} card at dawn", "Held {n} cards at dawn", 0).counting
CAME_BACK = Text("Slapped back in with no cards left")

DEALT = (
    Honour("haul", "card-back", Text("Biggest haul"), HAUL, superlative=True),
    Honour("sunrises", "sunrise", Text("Early bird"), SUNRISES),
    Honour("comebacks", "sparkle", Text("Never gave up"), lambda _: CAME_BACK),
    Honour("piles", "g3", Text("Most piles"), PILES, superlative=True),
    Honour("gizmos", "gizmo", Text("Gizmo’s best friend"), GIZMOS, superlative=True),
    Honour("multiplies", "multiply", Text("Mischief maker"), MULTIPLIES, superlative=True),
    Honour("piles", "g4", Text("Gremlin catcher"), PILES),
    Honour("flips", "g5", Text("Good sport"), FLIPS),
)
REAL = (
    Honour("firsts", "quickest", Text("Quickest hand"), FIRSTS, superlative=True),
    Honour("cards", "card-back", Text("Biggest deck"), HELD, superlative=True),
    Honour("seconds", "g2", Text("Hot on their heels"), SECONDS, superlative=True),
    Honour("races", "g1", Text("Always alert"), RACES, superlative=True),
    Honour("firsts", "g4", Text("Gremlin catcher"), FIRSTS),
    Honour("races", "g5", Text("Good sport"), RACES),
    Honour("cards", "sunrise", Text("Night watch"), HELD),
)
JOINED_IN = "g8", Text("Good company"), Text("Joined in the fun")


def _took(ms: int) -> Text:
    return duration(ms * MS)


QUICKEST = RecordBoard(
    "gremlins-quickest", Text("Quickest slaps"), _took, formerly="Quickest slaps"
)


def of_dealt_game(play: Play[Gremlins], reactions: Reactions) -> Outcome:
    did = Tally(play.seats, play.game.playing)
    for before, move in play.steps:
        if isinstance(move, FlipCard):
            did.add(before.turn, flips=1, multiplies=before.decks[before.turn][0] == MULTIPLY)
        elif isinstance(move, SlapPile) and (pile := before.prize(move.seat, move.at)) is not None:
            won, had = before.piles[pile], before.decks[move.seat]
            did.add(move.seat, piles=1, gizmos=before.burning)
            did.add(move.seat, sunrises=SUNRISE in won, comebacks=not had)
            did.keep_best(move.seat, haul=len(won))
    bests = {seat: min(reactions[seat]) for seat in play.present if reactions.get(seat)}
    details, given = {}, []
    for seat, best in bests.items():
        typical = _took(median_low(reactions[seat]))
        details[seat] = Text("Best {best}, typical {typical}", best=_took(best), typical=typical)
    if quickest := min(bests.values(), default=0):
        holders = tuple(seat for seat in bests if bests[seat] == quickest)
        given = [Award("quickest", Text("Quickest slap"), _took(quickest), holders)]
    feats = (Feat(QUICKEST.key, seat, ms, lower_is_better=True) for seat, ms in bests.items())
    return _ranked(play, details, (*given, *did.one_each(DEALT, given, JOINED_IN)), feats)


def of_real_deck(play: Play[RealDeck], races: Sequence[Iterable[int]]) -> Outcome:
    """Each race has its seats in their decided order."""
    did = Tally(play.seats, play.game.playing)
    for race in races:
        for place, seat in enumerate(race):
            did.add(play.player_at(seat), races=1, firsts=place == 0, seconds=place == 1)
    for player in play.game.playing:
        did.add(player, cards=play.game.rank(player)[0])
    details = {seat: FIRSTS(count) for seat, count in did["firsts"].items() if count}
    return _ranked(play, details, did.one_each(REAL, (), JOINED_IN))


def _ranked(
    play: Play[Gremlins] | Play[RealDeck],
    details: Mapping[int, str],
    awards: Iterable[Award],
    feats: Iterable[Feat] = (),
) -> Outcome:
    ranks = {seat: play.game.rank(play.player_at(seat)) for seat in play.present}
    order, best = sorted(ranks, key=lambda seat: ranks[seat], reverse=True), max(ranks.values())
    standings = (Standing(s, ranks[s][0], ranks[s] == best, details.get(s, "")) for s in order)
    on_multiplies = any(rank != best and rank[0] == best[0] for rank in ranks.values())
    remark = Text("Level on cards: most Multiply cards decides") if on_multiplies else ""
    return Outcome(tuple(standings), ranks, "cards", tuple(awards), tuple(feats), remark)
