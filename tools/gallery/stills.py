"""One still of each different screen that the tours meet."""

import re
from collections import Counter
from typing import NamedTuple

from partytable.signals.events import SECOND
from partytable.table.views.evening import Page
from partytable.table.views.view import View
from tools.gallery.played import spans
from tools.gallery.tours import TOURS, Tour

AT_REST = 3 * SECOND
_OWN_LOOK = ("laptop", "usb", "gremlins-crowded", "gelt-crowded", "quiz-crowded")
_OWN_LOOK += ("dreidel-crowded", "teams-crowded")
"""On these tours every screen looks different, so it is taken again."""
_OPTIONAL = ("boards", "bracket", "crowd", "final", "flash", "hotspot", "last_time", "url")
"""Parts that change a screen's look by being there."""


class Still(NamedTuple):
    name: str
    now: int
    view: View


def stills(language="en", tours=tuple(TOURS)):
    """Of all the views of one kind, the one that stayed up longest."""
    best = {}
    for name in tours:
        TOURS[name](tour := Tour(language))
        for start, end, view in (span for views in tour.timelines for span in spans(views)):
            kind = name * (name in _OWN_LOOK), *_kind(view, coarse=name.endswith("crowded"))
            first_tour, longest, *_ = best.get(kind, (name, -1))
            if first_tour == name and (lasted := min(end - start, AT_REST)) > longest:
                best[kind] = name, lasted, start, view
    count = Counter()
    for tour, lasted, start, view in best.values():
        count[name := f"{tour}-{_slug(view)}"] += 1
        yield Still(name + f"-{count[name]}" * (count[name] > 1), start + lasted, view)


def _heading(screen):
    """Its message, and so the same for every guest."""
    heading = getattr(screen, "title", None) or getattr(screen, "headline", "")
    return getattr(heading, "message", "")


def _kind(view, coarse):
    screen, menu = view.screen, view.menu
    centre, race = getattr(screen, "centre", None), getattr(screen, "race", None)
    options = len(menu.options) if menu else 0
    looks = (
        *(type(getattr(screen, part, None)) for part in ("centre", "crowd")),
        *(bool(getattr(screen, part, None)) for part in _OPTIONAL),
        *(
            bool(getattr(centre, part, None))
            for part in ("choices", "answer", "pictures", "picture")
        ),
        *(getattr(screen, part, None) for part in ("step", "held")),
        bool(race and race.photo_finish),
        bool(view.seats),
        options if isinstance(screen, Page) else getattr(screen, "game", ""),
    )
    words = options > 4 if coarse else _heading(screen) or (menu and menu.gesture)
    return type(screen), *looks, words


def _slug(view):
    words = re.findall(r"[a-z]+", re.sub(r"{\w+}|’", "", _heading(view.screen).lower()))
    return "-".join(words[:5]) or type(view.screen).__name__.lower()
