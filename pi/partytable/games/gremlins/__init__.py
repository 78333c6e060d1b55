"""Gremlins: Holiday Havoc at the pads."""

from partytable.api import SEATS, Game, Json, Lesson, Room, Text
from partytable.games.gremlins import effects, lessons, options
from partytable.games.gremlins.announcer import GremlinsAnnouncer
from partytable.games.gremlins.bot import GremlinsBot
from partytable.games.gremlins.outcome import QUICKEST
from partytable.games.gremlins.practice import PracticeSlap
from partytable.games.gremlins.scene import GremlinsPlay
from partytable.rules.gremlins.cards import box
from partytable.rules.gremlins.dealt import MOST_PLAYERS
from partytable.rules.gremlins.either import EitherDeck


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
    every = lessons.REAL_DECK if _real_deck(room) else lessons.ON_SCREEN
    return tuple(each for each in every if each.topic != "freeze" or room.setting(options.FREEZING))


def _minutes(room: Room, players: int) -> float:
    """Every game has the same sixty cards, so only the beat of the flips matters."""
    return 1.1 + 1.6 * options.BEAT_PERCENT[room.setting(options.PACE)] / 100


def _show() -> object:
    from partytable.games.gremlins.painters import SHOW

    return SHOW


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
    show=_show,
    assets=__name__,
    sounds=effects.ALL,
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
    lessons=lessons.ON_SCREEN,
    lessons_for=_lessons,
    practice=PracticeSlap,
)
