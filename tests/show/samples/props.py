"""The guests, words and menus from which the samples are made."""

from partytable.signals.events import SECOND
from partytable.table.views.view import SEAT_NAMES, Menu, Notice, Option, Seat, View
from tools.gallery.tours import NAMES

NOW = 6 * SECOND
"""Everything in a sample happened at 0, and has come to rest by now."""

FOUR = tuple(Seat(n, SEAT_NAMES[n]) for n in range(4))
EIGHT = tuple(Seat(n, name, "sharp" if n == 4 else None) for n, name in enumerate(NAMES))
KEYS = tuple("ALVUQPZM")
NOTICES = (
    Notice(
        "Yellow’s pad is stuck down. Play goes on without it; free the button or check its cable."
    ),
    Notice("The card reader is back.", "info"),
)
LONG = (
    "In 164 BCE the Maccabees rededicated the Temple in Jerusalem. Which Hebrew word, "
    "spelled חֲנֻכָּה and first printed with vowels long afterwards, names the 8-day festival "
    "that recalls it 🕎, and what does that word mean in plain English?"
)
HEBREW = "כמה נרות מדליקים ב־8 ימי החנוכה (Hanukkah), כולל השמש: 36, 44 או 120?"
FACT = (
    "Counting the shamash, a household lights 44 candles over the eight nights, which is why "
    "candles are sold in boxes of 44 or 45, with one to spare."
)
CHOICES = ("Dedication", "Light", "Miracle", "Victory")
LONG_CHOICES = (
    "Dedication, as of a house or an altar",
    "חג האורים, the Festival of Lights",
    "A great miracle happened there 🕎",
    "They rested on the twenty-fifth of Kislev",
)


def ordinary(screen, menu=None, **more):
    return View(screen, seats=more.pop("seats", FOUR), menu=menu, **more)


def crowded(screen, menu=None, **more):
    return View(screen, seats=EIGHT, menu=menu, **{"notices": NOTICES, **more})


def choose(*options, **more):
    made = tuple(Option(o, o) if isinstance(o, str) else o for o in options)
    return Menu(more.pop("title", ""), made, **more)


def only(gesture, label, seat=None):
    return Menu("", (Option("go", label),), gesture, seat)


def everyone(**more):
    return choose(*(Option(s.name, s.name, seat=s.number, **more) for s in EIGHT), "Back", seat=0)
