"""Choosing one of 249 countries with one button: in four short menus, as in a dictionary."""

import math
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from partytable.table.chooser import ON_A_PAGE
from partytable.table.menus import Submenu, finish
from partytable.table.room import Room
from partytable.table.scene import Choice, choice
from partytable.table.settings import LANGUAGE
from partytable.table.views.evening import Page
from partytable.text import Joined, Text

PARTS = ON_A_PAGE - 1
"""Back is the last entry."""
NO_COUNTRIES = (
    "AC", "CP", "CQ", "DG", "EA", "EU", "EZ", "IC", "QO", "TA", "UN", "XA", "XB", "XK", "ZZ",
)  # fmt: skip
"""Babel names these too, but ISO 3166-1 has no such countries, and so no radio knows them."""


class Country(NamedTuple):
    code: str
    name: str


@cache
def countries(language: str) -> list[Country]:
    from babel import Locale, localedata  # slow to load

    locale = Locale.parse(language if localedata.exists(language) else "en")
    names: dict[str, str] = dict(locale.territories.items())
    found = (Country(c, names[c]) for c in names if c.isalpha() and c not in NO_COUNTRIES)
    return sorted(found, key=lambda country: _without_accents(country.name))


def country_menu(room: Room, chosen: Callable[[str], object]) -> Submenu:
    page = Page(
        Text("Which country is the box in?"),
        (Text("Each has its own rules for Wi-Fi. They are listed by the alphabet."),),
    )

    def choices(among: Sequence[Country]) -> Iterator[Choice]:
        size = 1 if len(among) <= PARTS else max(PARTS, math.ceil(len(among) / PARTS))
        for index in range(0, len(among), size):
            part = among[index : index + size]
            first, last = part[0], part[-1]
            if first == last:
                yield choice(first.code, first.name, finish(room, chosen, first.code))
            else:
                menu = Submenu(room, page, partial(choices, part))
                yield menu.choice(
                    f"{first.code}-{last.code}", Joined(" – ", (first.name, last.name))
                )

    return Submenu(room, page, lambda: choices(countries(room.setting(LANGUAGE))))


def _without_accents(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
