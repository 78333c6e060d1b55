"""What guests see of Gremlins. Until a slap wins or it glows, only the cards tell a match."""

from collections.abc import Collection, Iterator, Sequence

from partytable.api import Joined, Listed, Play, Plural, Race, Room, Text, clockwise, duration
from partytable.games.gremlins.flip import GLOW, Flip
from partytable.games.gremlins.options import ANY_LOCATION, LOCATION, LOCATIONS
from partytable.games.gremlins.views import GremlinsTable, Hand, Spot
from partytable.rules.gremlins.cards import GIZMO, MULTIPLY, SUNRISE
from partytable.rules.gremlins.dealt import Gremlins


def locations(play: Play[Gremlins]) -> Sequence[int]:
    """A different one for each pile: first what guests have chosen, then by the seat's number."""
    if play.game.all_at_once:
        return range(len(LOCATIONS))
    wishes = {seat: play.room.option(seat, LOCATION) for seat in play.seats}
    chosen = [(seat, wish) for seat, wish in wishes.items() if wish != ANY_LOCATION]
    given: dict[int, int] = {}
    for seat, wish in (*chosen, *((seat, seat) for seat in play.seats)):
        if seat not in given:
            nearest = clockwise(wish, len(LOCATIONS))
            given[seat] = next(each for each in nearest if each not in given.values())
    return [given[seat] for seat in play.seats]


def counting(
    play: Play[Gremlins], places: Sequence[int], frozen: Collection[int], count: int, since: int
) -> GremlinsTable:
    return GremlinsTable(
        tuple(_spots(play, places, None)),
        tuple(_hands(play, frozen, heard=())),
        None,
        since,
        Text("Hands ready!"),
        Text("Slap when two cards match"),
        play.game.sunrises,
        countdown=count,
        stage=play.series.stage,
    )


def showing(play: Play[Gremlins], places: Sequence[int], flip: Flip) -> GremlinsTable:
    return GremlinsTable(
        tuple(_spots(play, places, flip)),
        tuple(_hands(play, flip.frozen, flip.heard)),
        play.seats[flip.player],
        flip.laid,
        *(_verdict(play.room, flip, flip.race) if flip.race else _call(play, flip)),
        play.game.sunrises,
        0 if flip.wins else flip.multiply,
        captures=tuple(flip.captures),
        race=flip.race,
        stage=play.series.stage,
        shared_pile=flip.onto if play.game.all_at_once else None,
    )


def _hands(play: Play[Gremlins], frozen: Collection[int], heard: Collection[int]) -> Iterator[Hand]:
    for player in sorted(play.game.playing):
        seat, deck, away = play.seats[player], play.game.decks[player], player in play.game.away
        yield Hand(seat, len(deck), seat in frozen, play.series.wins[seat], away, seat in heard)


def _spots(play: Play[Gremlins], places: Sequence[int], flip: Flip | None) -> Iterator[Spot]:
    game = play.game
    for pile in range(len(game.piles)) if game.all_at_once else sorted(game.playing):
        cards, seat = game.piles[pile], None if game.all_at_once else play.seats[pile]
        if flip and flip.onto == pile and flip.card == GIZMO and not flip.burnt:
            cards = flip.pile
        under, top = (None, None, *cards)[-2:] if flip else (None, None)
        glowing = bool(flip and flip.glowing and pile in game.open)
        yield Spot(seat, places[pile], len(cards), top, under, glowing)


def frozen_line(room: Room, frozen: Collection[int]) -> str:
    if not frozen:
        return ""
    names = Listed(map(room.name, sorted(frozen)))
    return Plural("{names} is frozen", "{names} are frozen", len(frozen), names=names)


def _call(play: Play[Gremlins], flip: Flip) -> tuple[str, str]:
    """The headline and the line below it, while no slap has won."""
    flipper = play.name(flip.player)
    if flip.glowing:
        calls = {SUNRISE: Text("Slap the Sunrise!"), GIZMO: Text("Gizmo! Slap!")}
        return calls.get(flip.card, Text("Match! Slap!")), ""
    if flip.burnt:
        return Text("Gizmo, but nothing to grab"), Text("Its pile leaves the game")
    if flip.card == MULTIPLY:
        more = Text("Three more flips") if flip.multiply else Text("But that was the last card")
        return Text("{name} multiplies", name=flipper), more
    return Text("{name} flips", name=flipper), frozen_line(play.room, flip.frozen)


def _verdict(room: Room, flip: Flip, race: Race) -> tuple[str, str]:
    first, *others = [(room.name(c.taker), c.cards) for c in flip.captures if c.taker is not None]
    also = Listed(Text("{name} takes {count}", name=who, count=n) for who, n in others)
    return _take(flip.card, *first), Joined(". ", (_timing(room, race), also if others else ""))


def _take(card: str, who: str, n: int) -> Text:
    if card == SUNRISE:
        return Plural(
            "Sunrise! {name} takes {n} card", "Sunrise! {name} takes {n} cards", n, name=who
        )
    if card == GIZMO:
        return Plural("Gizmo! {name} takes {n} card", "Gizmo! {name} takes {n} cards", n, name=who)
    return Plural("Match! {name} takes {n} card", "Match! {name} takes {n} cards", n, name=who)


def _timing(room: Room, race: Race) -> str:
    first, *rest = race.slaps
    if first.after >= GLOW:  # that is no reaction, and nobody wants to read how slow it was
        return ""
    time = duration(first.after)
    if race.head_start_decided:
        return Text("In {time}, with a head start", time=time)
    if not rest:
        return Text("In {time}", time=time)
    name = room.name(rest[0].seat)
    if race.dead_heat:
        return Text(
            "In {time}, a dead heat with {name}: the smaller deck goes first", time=time, name=name
        )
    return Text("In {time}, {margin} ahead of {name}", time=time, margin=race.margin, name=name)
