"""One true, kind award for every player. A superlative goes only to those who really lead."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from partytable.api import MS, Award, Plural, Text, duration
from partytable.rules.gremlins.cards import MULTIPLY
from partytable.rules.gremlins.dealt import Gremlins
from partytable.rules.gremlins.moves import FlipCard, GremlinsMove, SlapPile

BySeat = Mapping[int, int]
Detail = Callable[[int], str]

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


@dataclass
class Tally:
    """What each seat did in a game that the table dealt."""

    flips: Counter[int] = field(default_factory=Counter)
    multiplies: Counter[int] = field(default_factory=Counter)
    piles: Counter[int] = field(default_factory=Counter)
    biggest: Counter[int] = field(default_factory=Counter)
    gizmos: Counter[int] = field(default_factory=Counter)
    sunrises: Counter[int] = field(default_factory=Counter)
    comebacks: Counter[int] = field(default_factory=Counter)


def tally(
    history: Sequence[Gremlins], moves: Sequence[GremlinsMove], seats: Sequence[int]
) -> Tally:
    did = Tally()
    for move, (before, game) in zip(moves, pairwise(history), strict=True):
        if isinstance(move, FlipCard):
            did.flips[seats[before.turn]] += 1
            did.multiplies[seats[before.turn]] += before.decks[before.turn][0] == MULTIPLY
        elif isinstance(move, SlapPile) and game is not before:
            seat, had = seats[move.seat], len(before.decks[move.seat])
            did.piles[seat] += 1
            did.biggest[seat] = max(did.biggest[seat], len(game.decks[move.seat]) - had)
            did.gizmos[seat] += before.burning
            did.sunrises[seat] += game.sunrises - before.sunrises
            did.comebacks[seat] += not had
    return did


def took(ms: int) -> Text:
    return duration(ms * MS)


def of_dealt_game(seats: Sequence[int], did: Tally, best_ms: BySeat) -> tuple[Award, ...]:
    def came_back(_: int) -> Text:
        return Text("Slapped back in with no cards left")

    offers = (
        *_leaders("quickest", Text("Quickest slap"), best_ms, took, min),
        *_leaders("card-back", Text("Biggest haul"), did.biggest, HAUL),
        *_each("sunrise", Text("Early bird"), did.sunrises, SUNRISES),
        *_each("sparkle", Text("Never gave up"), did.comebacks, came_back),
        *_leaders("g3", Text("Most piles"), did.piles, PILES),
        *_leaders("gizmo", Text("Gizmo’s best friend"), did.gizmos, GIZMOS),
        *_leaders("multiply", Text("Mischief maker"), did.multiplies, MULTIPLIES),
        *_each("g4", Text("Gremlin catcher"), did.piles, PILES),
        *_each("g5", Text("Good sport"), did.flips, FLIPS),
    )
    return _one_each(seats, offers)


def of_real_deck(
    seats: Sequence[int], orders: Sequence[Sequence[int]], cards: BySeat
) -> tuple[Award, ...]:
    first, second = (Counter(order[n] for order in orders if len(order) > n) for n in (0, 1))
    raced = Counter(seat for order in orders for seat in order)
    offers = (
        *_leaders("quickest", Text("Quickest hand"), first, FIRSTS),
        *_leaders("card-back", Text("Biggest deck"), cards, HELD),
        *_leaders("g2", Text("Hot on their heels"), second, SECONDS),
        *_leaders("g1", Text("Always alert"), raced, RACES),
        *_each("g4", Text("Gremlin catcher"), first, FIRSTS),
        *_each("g5", Text("Good sport"), raced, RACES),
        *_each("sunrise", Text("Night watch"), cards, HELD),
    )
    return _one_each(seats, offers)


def _each(key: str, title: str, counts: BySeat, detail: Detail) -> Iterator[Award]:
    return (Award(key, title, detail(n), (seat,)) for seat, n in counts.items() if n)


def _leaders(
    key: str, title: str, counts: BySeat, detail: Detail, best: Callable[..., int] = max
) -> Iterator[Award]:
    if top := best(counts.values(), default=0):
        yield Award(key, title, detail(top), tuple(s for s in sorted(counts) if counts[s] == top))


def _one_each(seats: Sequence[int], offers: Iterable[Award]) -> tuple[Award, ...]:
    """Each seat gets the first award that names it."""
    joined_in = Award("g8", Text("Good company"), Text("Joined in the fun"), tuple(seats))
    without, awards = set(seats), []
    for offer in (*offers, joined_in):
        if given := tuple(seat for seat in offer.seats if seat in without):
            awards.append(replace(offer, seats=given))
            without -= set(given)
    return tuple(awards)
