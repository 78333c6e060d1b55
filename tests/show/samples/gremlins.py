"""Samples of Gremlins: by the book, all at once, with a real deck, and the practice slap."""

from dataclasses import replace

from partytable.games.gremlins.views import Capture, GremlinsTable, Hand, Practice, RealTable, Spot
from partytable.kit.views import Race, Slap
from partytable.signals.events import MS, SECOND, US
from partytable.table.views.view import SEAT_NAMES, Option, Seat
from tests.show.samples.props import KEYS, NAMES, NOW, choose, crowded, only, ordinary

COLOURS = tuple(Seat(n, name) for n, name in enumerate(SEAT_NAMES))
HANDS = tuple(Hand(n, 14 - 2 * n, n in (1, 6), n // 5, n == 3, n == 2) for n in range(8))
CLOSE = Race(tuple(Slap(n, n**4 * 90 * US, n < 2) for n in range(8)), "90 µs", True, False, 0)


def _dealt():
    spots = (
        Spot(0, 0, 3, "g1", "g4"),
        Spot(1, 1, 2, "g2", "g5"),
        Spot(2, 2, 4, "g3", "g2"),
        Spot(3, 3, 1, "g5"),
    )
    hands = Hand(0, 14), Hand(1, 11), Hand(2, 17), Hand(3, 8)
    table = GremlinsTable(spots, hands, 2, 0, "Slap when two match!")
    hidden = tuple(replace(spot, top=None, under=None, pile=spot.seat % 2) for spot in spots)
    taken = (*spots[:2], replace(spots[2], pile=0, top=None, under=None), spots[3])
    slaps = (Slap(1, 312 * MS, True), Slap(3, 312_340 * US, False), Slap(0, 371 * MS, False))
    race = Race(slaps, "340 µs", True, False, 0)
    won = replace(table, spots=taken, captures=(Capture(2, 1, "g1", 4, 0),), race=race)
    won = replace(won, headline="Blue takes 4 cards!", detail="Ahead of Yellow by 340 µs")
    two = (replace(spots[0], glowing=True), Spot(1, 4, 6, "g1", "gizmo", glowing=True))
    five = tuple(
        Spot(n, n, 12, top, under, n > 2)
        for n, (top, under) in enumerate(
            (("multiply", "g6"), ("gizmo", "g7"), ("sunrise", "g8"), ("g9", "g10"), ("g9", "g9"))
        )
    )
    rivals = tuple(Hand(n, 48 - 12 * n, n in (1, 3), n % 3) for n in range(5))
    full = GremlinsTable(
        five, rivals, 0, 0, f"{NAMES[0]} takes 12 cards!", f"Ahead of {NAMES[1]} by 12 ms"
    )
    full = replace(full, sunrises=1, multiply=3, stage="Heat 2, game 3 of 3")
    late = tuple(Slap(n, (400 + 90 * n * n) * MS, n < 2, 250 * MS * (n == 0)) for n in range(5))
    views = {
        "countdown": ordinary(replace(table, spots=hidden, countdown=3, headline="Get ready!")),
        "table": ordinary(table),
        "glow": ordinary(
            replace(table, spots=two, players=(hands[0], Hand(1, 25)), flipper=1, sunrises=1),
            keys=KEYS,
        ),
        "photo-finish": ordinary(won),
        "day": ordinary(replace(won, race=None, sunrises=2), pausing_since=NOW - 2 * SECOND),
        "table-crowded": crowded(full, keys=KEYS),
        "photo-finish-crowded": crowded(replace(full, race=Race(late, "340 ms", True, True, 0))),
    }
    for name, view in views.items():
        yield f"gremlins-{name}", replace(view, can_pause=True)


def _all_at_once():
    piles = (("g1", "g4"), ("g2", None), (None, None), ("g3", "g5"), ("multiply", "g1"))
    spots = tuple(Spot(None, n, 4 * bool(cards[0]), *cards) for n, cards in enumerate(piles))
    table = GremlinsTable(spots, HANDS, 5, 0, "Purple flips", "Blue and Orange are frozen")
    table = replace(table, shared_pile=3)
    won = replace(table, captures=(Capture(2, 0, "g1", 4, 0),), race=CLOSE, detail="In 312 ms")
    yield "gremlins-eight", ordinary(table, seats=COLOURS, can_pause=True)
    yield "gremlins-six-crowded", crowded(replace(table, players=HANDS[:6]), can_pause=True)
    won = replace(won, headline=f"Match! {NAMES[0]} takes 4 cards")
    yield "gremlins-eight-crowded", crowded(won, keys=KEYS, can_pause=True)


def _real_deck():
    hands = tuple(replace(hand, deck=None, away=False) for hand in HANDS)
    race = Race(
        (Slap(2, 0, True), Slap(3, 340 * US, True), Slap(0, 59 * MS, False)),
        "340 µs",
        True,
        False,
        0,
    )
    armed = RealTable("armed", None, "Flip, and slap for a match", "Blue is frozen", hands[:4])
    second = "On a pair, Yellow takes the other pile"
    decided = RealTable("decided", race, "Green by 340 µs!", second, hands[:4], 1, "Game 2 of 3")
    counted = (Hand(0, 21), Hand(1, 8), *(Hand(n, None) for n in range(2, 8)))
    count = RealTable("count", None, "Green, how many cards?", "Count your deck.", counted[:4], 2)
    tell = only("hold", "Sunrise, or a wrong slap? Hold your pad")
    what = Option("s", "Sunrise!", icon="sunrise"), Option("w", "A wrong slap", icon="wrong")
    who = (Option(name, name, seat=n) for n, name in enumerate(NAMES))
    report = RealTable("report", race, "What happened?", "", hands[:4])
    views = {
        "armed": ordinary(armed, tell),
        "race": ordinary(decided, tell, lit=frozenset({2, 3})),
        "race-crowded": crowded(replace(decided, race=CLOSE, hands=hands), tell),
        "report": ordinary(report, choose(*what, "Back", seat=0)),
        "report-crowded": crowded(replace(report, hands=hands), choose(*who, "Back", seat=0)),
        "count": ordinary(count, choose(*(f"{n} to {n + 9}" for n in range(0, 60, 10)), seat=2)),
        "count-crowded": crowded(
            replace(count, hands=counted), choose(*map(str, range(10, 20)), "Back", seat=2)
        ),
    }
    for name, view in views.items():
        yield f"gremlins-real-{name}", replace(view, can_pause=True)


def _practice():
    hands = tuple(Hand(n, None, slapped=n % 3 == 1) for n in range(8))
    wait = Practice(hands[:4], False, "Practice: these differ, so wait…", "Not yet, Blue")
    slap = Practice(hands, True, "Two alike! Everyone slap!", "This one is only for practice")
    yield "gremlins-practice", ordinary(wait)
    yield "gremlins-practice-crowded", crowded(slap, keys=KEYS)
    yield "gremlins-practice-menu-crowded", crowded(slap, choose("Skip", "Back", seat=0))


def samples():
    for group in (_dealt, _all_at_once, _real_deck, _practice):
        yield from group()
