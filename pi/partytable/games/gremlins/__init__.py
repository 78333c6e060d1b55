"""Gremlins: Holiday Havoc at the pads."""

from partytable.api import SEATS, Game, Json, Lesson, Room, Text
from partytable.api.kit import show_of
from partytable.games.gremlins import options, views
from partytable.games.gremlins.announcer import GremlinsAnnouncer
from partytable.games.gremlins.bot import GremlinsBot
from partytable.games.gremlins.outcome import QUICKEST
from partytable.games.gremlins.practice import PracticeSlap
from partytable.games.gremlins.scene import GremlinsPlay
from partytable.rules.gremlins.cards import box
from partytable.rules.gremlins.dealt import MOST_PLAYERS
from partytable.rules.gremlins.real_deck import EitherDeck

_MATCH = Lesson(
    "match",
    Text("Two alike? Slap!"),
    Text("When two top cards match, or a card lands on its twin, the quickest take the piles."),
)
_SPECIAL = Lesson(
    "special",
    Text("Gizmo and Multiply"),
    Text("On a Gizmo, slap to grab another pile. A Multiply only brings three quick flips."),
)
_LESSONS = (
    Lesson(
        "flip",
        Text("The table flips"),
        Text("Cards land on the Locations, one by one. Just watch."),
    ),
    _MATCH,
    _SPECIAL,
    Lesson(
        "freeze",
        Text("No match, no slap"),
        Text("Slap at nothing and you freeze: at the next match, you start late."),
    ),
    Lesson(
        "sunrise",
        Text("Slap the Sunrise"),
        Text("The second Sunrise ends the game. Whoever holds the most cards wins."),
    ),
)
_WITH_A_REAL_DECK = (
    Lesson(
        "flip",
        Text("You flip"),
        Text("Share out the cards, and take turns to flip one. Slap your pad, not the pile."),
    ),
    _MATCH,
    _SPECIAL,
    Lesson(
        "freeze",
        Text("No match, no slap"),
        Text("Hold a pad to report a wrong slap. That player starts the next race late."),
    ),
    Lesson(
        "sunrise",
        Text("Slap the Sunrise"),
        Text("Then hold a pad to tell the table. After the second one, most cards wins."),
    ),
)


def deal(room: Room, seats: tuple[int, ...]) -> Json:
    if _real_deck(room):
        return {"real_deck": True}
    if room.setting(options.DECK) == "real":
        room.say(Text("Bots cannot hold real cards, so the table deals."))
    cards = list(box(room.setting(options.KINDS)))
    room.rng.shuffle(cards)
    decks = {"decks": [cards[player :: len(seats)] for player in range(len(seats))]}
    return decks | {"all_at_once": True} if len(seats) > MOST_PLAYERS else decks


def _real_deck(room: Room) -> bool:
    return room.setting(options.DECK) == "real" and not any(map(room.is_bot, room.seats))


def _most_at_once(room: Room) -> int:
    return SEATS if room.setting(options.ALL_AT_ONCE) else MOST_PLAYERS


def _lessons(room: Room) -> tuple[Lesson, ...]:
    every = _WITH_A_REAL_DECK if _real_deck(room) else _LESSONS
    return tuple(each for each in every if each.topic != "freeze" or room.setting(options.FREEZING))


def _minutes(room: Room, players: int) -> float:
    """Every game has the same sixty cards, so only the beat of the flips matters."""
    return 1.1 + 1.6 * options.BEAT_PERCENT[room.setting(options.PACE)] / 100


GAME = Game(
    key="gremlins",
    title=Text("Gremlins: Holiday Havoc"),
    blurb=Text("Spot the match, slap first."),
    most=MOST_PLAYERS,
    most_at_once=_most_at_once,
    deal=deal,
    play=GremlinsPlay,
    rules=EitherDeck,
    bot=GremlinsBot,
    announcer=GremlinsAnnouncer,
    show=show_of(f"{__name__}.painters"),
    assets=__name__,
    sounds=views.SOUNDS,
    minutes=_minutes,
    place=1,
    seat_settings=(options.FREEZES, options.LOCATION),
    boards=(QUICKEST,),
    settings=(
        options.ALL_AT_ONCE,
        options.PACE,
        options.BEST_OF,
        options.DECK,
        options.KINDS,
        options.HINTS,
        options.FREEZING,
    ),
    best_of=options.BEST_OF,
    party=(options.ALL_AT_ONCE, True),
    who_starts=Text("By the book, the youngest starts."),
    lessons=_LESSONS,
    lessons_for=_lessons,
    practice=PracticeSlap,
)
