"""Whether the emulated TV shows a view: its picture is compared with one drawn here."""

from dataclasses import fields, is_dataclass
from types import UnionType
from typing import get_args, get_origin, get_type_hints

import pygame

from partytable.games.gelt import views as gelt
from partytable.show.stage import save_png
from partytable.signals.events import SECOND
from partytable.table.views import evening
from partytable.table.views.view import Screen, View

ALIKE = 2
"""Of 255, between thumbnails. A flickering candle is less, and any other screen is more."""


def rebuilt(value, kind):
    """The inverse of ``dataclasses.asdict`` and JSON."""
    if value is None:
        return None
    if kind is Screen or isinstance(kind, UnionType):
        kinds = get_args(kind) or [*vars(evening).values(), gelt.GeltTable]
        for each in filter(is_dataclass, kinds):
            if {field.name for field in fields(each)} == set(value):
                return rebuilt(value, each)
    if is_dataclass(kind):
        return kind(**{key: rebuilt(value[key], of) for key, of in get_type_hints(kind).items()})
    if isinstance(value, list):
        items = (rebuilt(item, get_args(kind)[0] if get_args(kind) else None) for item in value)
        return frozenset(items) if get_origin(kind) is frozenset else tuple(items)
    return value


def difference(picture, logged, folder):
    """``logged`` is a line of --log-views."""
    save_png(rebuilt(logged, View), folder / "view.png", logged["t"] + SECOND, picture.size)
    a, b = (
        pygame.image.tobytes(pygame.transform.smoothscale(each, (64, 36)), "RGB")
        for each in (picture, pygame.image.load(folder / "view.png"))
    )
    return sum(abs(x - y) for x, y in zip(a, b, strict=True)) / len(a)
