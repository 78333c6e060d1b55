"""What guests see of Gremlins. Until a slap wins or it glows, only the cards tell a match."""

from collections.abc import Collection

from partytable.api import Joined, Listed, Play, Plural, Race, Room, Text, clockwise, duration
from partytable.games.gremlins.flip import GLOW, Flip
from partytable.games.gremlins.options import ANY_LOCATION, LOCATION, LOCATIONS
from partytable.games.gremlins.views import GremlinsTable, Hand, Spot
from partytable.rules.gremlins.cards import GIZMO, MULTIPLY, SUNRISE
from partytable.rules.gremlins.dealt import Gremlins


def _locations(room: Room, seats: tuple[int, ...]) -> list[int]:
    """A different one each: first what guests have chosen, then by the number of the seat."""
    wishes = {seat: room.option(seat, LOCATION) for seat in seats}
    chosen = [(seat, wish) for seat, wish in wishes.items() if wish != ANY_LOCATION]
    given: dict[int, int] = {}
    for seat, wish in (*chosen, *((seat, seat) for seat in seats)):
        if seat not in given:
            nearest = clockwise(wish, len(LOCATIONS))
            given[seat] = next(each for each in nearest if each not in given.values())
    return [given[seat] for seat in seats]


def frozen_line(room: Room, frozen: Collection[int]) -> str:
    if not frozen:
        return ""
    names = Listed(map(room.name, sorted(frozen)))
    return Plural("{names} is frozen", "{names} are frozen", len(frozen), names=names)


class GremlinsBoard:
    """Reads the game, and changes nothing."""

    def __init__(self, play: Play[Gremlins]) -> None:
        self._play = play
        self._shared = play.game.all_at_once
        self._locations = (
            range(len(LOCATIONS)) if self._shared else _locations(play.room, play.seats)
        )

    def spot_number(self, pile: int) -> int:
        return pile if self._shared else self._play.seats[pile]

    def lit(self, flip: Flip | None) -> frozenset[int]:
        if flip is None:
            return frozenset(self._play.present) - set(self._play.away)
        takers = {capture.taker for capture in flip.captures if capture.taker is not None}
        return frozenset(takers or {self._play.seats[flip.player]})

    def counting(self, count: int, since: int, frozen: Collection[int]) -> GremlinsTable:
        return GremlinsTable(
            self._spots(None, frozen),
            None,
            since,
            Text("Hands ready!"),
            Text("Slap when two cards match"),
            self._play.game.sunrises,
            countdown=count,
            stage=self._play.series.stage,
            crowd=self._crowd(None, frozen),
        )

    def showing(self, flip: Flip, frozen: Collection[int]) -> GremlinsTable:
        play = self._play
        return GremlinsTable(
            self._spots(flip, frozen),
            play.seats[flip.player],
            flip.laid,
            *(self._verdict(flip, flip.race) if flip.race else self._call(flip, frozen)),
            play.game.sunrises,
            0 if flip.wins else flip.multiply,
            captures=tuple(flip.captures),
            race=flip.race,
            stage=play.series.stage,
            crowd=self._crowd(flip, frozen),
            shared_pile=flip.onto if self._shared else None,
        )

    def _crowd(self, flip: Flip | None, frozen: Collection[int]) -> tuple[Hand, ...]:
        players = sorted(self._play.game.playing) if self._shared else ()
        return tuple(self._hand(player, flip, frozen) for player in players)

    def _hand(self, player: int, flip: Flip | None, frozen: Collection[int]) -> Hand:
        game, seat = self._play.game, self._play.seats[player]
        return Hand(
            seat,
            len(game.decks[player]),
            seat in frozen,
            self._play.series.wins[seat],
            player in game.away,
            flip is not None and seat in flip.heard,
        )

    def _spots(self, flip: Flip | None, frozen: Collection[int]) -> tuple[Spot, ...]:
        game = self._play.game
        piles = range(len(game.piles)) if self._shared else sorted(game.playing)
        return tuple(self._spot(pile, flip, frozen) for pile in piles)

    def _spot(self, pile: int, flip: Flip | None, frozen: Collection[int]) -> Spot:
        game = self._play.game
        cards = game.piles[pile]
        if flip and flip.onto == pile and flip.card == GIZMO and not flip.burnt:
            cards = flip.pile
        under, top = (None, None, *cards)[-2:] if flip else (None, None)
        glowing = bool(flip and flip.glowing and pile in game.open)
        hand = {"seat": None, "deck": 0} if self._shared else vars(self._hand(pile, flip, frozen))
        location = self._locations[pile]
        return Spot(
            location=location, pile=len(cards), top=top, under=under, glowing=glowing, **hand
        )

    def _call(self, flip: Flip, frozen: Collection[int]) -> tuple[str, str]:
        """The headline and the line below it, while no slap has won."""
        flipper = self._play.name(flip.player)
        if flip.glowing:
            calls = {SUNRISE: Text("Slap the Sunrise!"), GIZMO: Text("Gizmo! Slap!")}
            return calls.get(flip.card, Text("Match! Slap!")), ""
        if flip.burnt:
            return Text("Gizmo, but nothing to grab"), Text("Its pile leaves the game")
        if flip.card == MULTIPLY:
            more = Text("Three more flips") if flip.multiply else Text("But that was the last card")
            return Text("{name} multiplies", name=flipper), more
        return Text("{name} flips", name=flipper), frozen_line(self._play.room, frozen)

    def _verdict(self, flip: Flip, race: Race) -> tuple[str, str]:
        name = self._play.room.name
        first, *others = [(name(c.taker), c.cards) for c in flip.captures if c.taker is not None]
        also = Listed(Text("{name} takes {count}", name=who, count=n) for who, n in others)
        return _take(flip.card, *first), Joined(". ", (self._timing(race), also if others else ""))

    def _timing(self, race: Race) -> str:
        first, *rest = race.slaps
        if first.after >= GLOW:  # that is no reaction, and nobody wants to read how slow it was
            return ""
        time = duration(first.after)
        if race.head_start_decided:
            return Text("In {time}, the head start decided it", time=time)
        if not rest:
            return Text("In {time}", time=time)
        name = self._play.room.name(rest[0].seat)
        if race.dead_heat:
            return Text(
                "In {time}, a dead heat with {name}: the smaller deck goes first",
                time=time,
                name=name,
            )
        return Text("In {time}, {margin} ahead of {name}", time=time, margin=race.margin, name=name)


def _take(card: str, name: str, count: int) -> Text:
    if card == SUNRISE:
        return Plural(
            "Sunrise! {name} takes {n} card", "Sunrise! {name} takes {n} cards", count, name=name
        )
    if card == GIZMO:
        return Plural(
            "Gizmo! {name} takes {n} card", "Gizmo! {name} takes {n} cards", count, name=name
        )
    return Plural("Match! {name} takes {n} card", "Match! {name} takes {n} cards", count, name=name)
