"""The settings of Gremlins."""

from partytable.api import LITTLE_ONE, ON_OFF, InContext, Room, Setting, Text
from partytable.rules.gremlins.dealt import MOST_PLAYERS

BEST_OF = Setting(
    "best_of", Text("Games"), 1, {1: Text("One game"), 3: Text("Best of three")}, next_game=True
)
DECK = Setting(
    "deck",
    Text("Cards"),
    "screen",
    {"screen": Text("On screen"), "real": Text("Real deck")},
    Text("With a real deck you flip, and the table says who slapped first."),
    next_game=True,
)
ALL_AT_ONCE = Setting(
    "all_at_once",
    Text("Six or more"),
    True,
    {True: Text("All at once"), False: Text("Heats")},
    Text("All at once, everyone plays one game on five Locations."),
    next_game=True,
    applies=lambda room: len(room.seats) > MOST_PLAYERS,
)
KINDS = Setting(
    "kinds",
    Text("Creatures"),
    5,
    {5: Text("Five"), 10: Text("Ten")},
    Text("With ten, matches are rarer and harder to see."),
    next_game=True,
)
PACE = Setting(
    "pace",
    Text("Pace"),
    "normal",
    {"gentle": Text("Gentle"), "normal": Text("Normal"), "frantic": Text("Frantic")},
    Text("How quickly the table flips the cards."),
)
BEAT_PERCENT = {"gentle": 150, "normal": 100, "frantic": 70}
HINTS = Setting("hints", Text("Hints"), False, ON_OFF, Text("Matches glow at once."))
FREEZING = Setting(
    "freezing", Text("Freezing"), True, ON_OFF, Text("Off lets everyone slap wrongly at no cost.")
)
FREEZES = Setting(
    "freezes",
    Text("Freezing"),
    True,
    ON_OFF,
    Text("Off lets a small child slap wrongly at no cost."),
    badge=lambda on: Text("No freezing"),
    rare=True,
)
"""A seat's own switch."""
LOCATIONS = (
    Text("Toy Shop"),
    Text("Cinema"),
    Text("Diner"),
    Text("Clock Tower"),
    Text("Skating Pond"),
)
ANY_LOCATION = -1
LOCATION = Setting(
    "location",
    Text("Location"),
    ANY_LOCATION,
    {ANY_LOCATION: InContext("location", "Any"), **dict(enumerate(LOCATIONS))},
    next_game=True,
)


def freezes(room: Room, seat: int) -> bool:
    """Whether a false slap freezes this seat. A Little one pays for it in another way."""
    switched_on = room.setting(FREEZING) and room.option(seat, FREEZES)
    return switched_on and not room.option(seat, LITTLE_ONE)
