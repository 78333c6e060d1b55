"""A frame is a list of marks. Comparing two lists shows which pixels need painting again."""

import functools
import itertools
from collections.abc import Sequence
from typing import NamedTuple

import pygame

from partytable.show import images

Area = tuple[int, int, int, int]
_CORNERS = ((False, False), (True, False), (False, True), (True, True))
_PIXELS_WORTH_A_PASS = 20_000
_PIXELS_WORTH_A_SPLIT = 120_000
_PIXELS_WORTH_COMPARING = 80_000


class Sprite(NamedTuple):
    area: Area
    image: pygame.Surface
    alpha: int = 255
    source: Area | None = None

    def paint(self, surface: pygame.Surface) -> None:
        if self.alpha == 255:
            surface.blit(self.image, self.area, self.source)
        else:
            self.image.set_alpha(self.alpha)
            surface.blit(self.image, self.area, self.source)
            self.image.set_alpha(255 if self.image.get_masks()[3] else None)


class Slab(NamedTuple):
    """A rounded rectangle. It is filled, not stored, so any size is free and never late."""

    area: Area
    colour: str
    radius: int
    rim: int = 0
    """If set, only the corners and a band this wide are painted: another slab covers the rest."""

    def solid(self) -> pygame.Rect:
        """A rectangle that is clear of the corners."""
        x, y, w, h = self.area
        inset = min(self.radius, w // 2, h // 2) // 3 + 2 if self.radius else 0
        return pygame.Rect(x + inset, y + inset, max(0, w - 2 * inset), max(0, h - 2 * inset))

    def paint(self, surface: pygame.Surface) -> None:
        x, y, w, h = self.area
        r = min(self.radius, w // 2, h // 2)
        colour = _colour(self.colour)
        if 0 < 2 * self.rim < min(w, h):
            band = self.rim
            parts = [(x, y + r, band, h - 2 * r), (x + w - band, y + r, band, h - 2 * r)]
        else:
            band, parts = r, [(x, y + r, w, h - 2 * r)]
        parts += [(x + r, y, w - 2 * r, band), (x + r, y + h - band, w - 2 * r, band)]
        clip = surface.get_clip()
        for part in parts:
            # Clipped here, because fill slides a rectangle that starts off the surface.
            if visible := clip.clip(part):
                surface.fill(colour, visible)
        if r:
            corners = [(x + right * (w - r), y + low * (h - r), r, r) for right, low in _CORNERS]
            for n in clip.collidelistall(corners):
                surface.blit(_corners(r, self.colour)[n], corners[n])


Mark = Sprite | Slab


@functools.lru_cache(maxsize=256)
def _colour(name: str) -> pygame.Color:
    return pygame.Color(name)


@functools.lru_cache(maxsize=256)
def _corners(radius: int, colour: str) -> list[pygame.Surface]:
    quarter = images.lit(white_corner(radius).copy(), colour)
    return [pygame.transform.flip(quarter, right, low) for right, low in _CORNERS]


@functools.lru_cache(maxsize=96)
def white_corner(radius: int) -> pygame.Surface:
    quarter = images.drawing('<circle cx="100" cy="100" r="100" fill="#ffffff"/>', radius)
    return quarter.subsurface(0, 0, radius, radius)  # SDL rounds some sizes up.


def changes(before: Sequence[Mark], after: Sequence[Mark]) -> list[pygame.Rect]:
    """Areas outside which the two frames look the same."""
    old, new = set(before), set(after)
    changed = old ^ new
    stayed = [mark for mark in before if mark in new], [mark for mark in after if mark in old]
    if stayed[0] != stayed[1]:  # Some changed places in the stack.
        pairs = itertools.zip_longest(*stayed)
        changed.update(mark for pair in pairs if pair[0] != pair[1] for mark in pair if mark)
    areas: list[pygame.Rect] = []
    for area in sorted({mark.area for mark in changed}, key=lambda area: -area[2] * area[3]):
        _merge(pygame.Rect(area), areas)
    return areas


def _merge(area: pygame.Rect, areas: list[pygame.Rect]) -> None:
    """Joins neighbours only where painting them as one is no more work."""
    for index in area.inflate(2, 2).collidelistall(areas):
        other = areas[index]
        if other.contains(area):
            return
        both = area.union(other)
        if both.w * both.h <= area.w * area.h + other.w * other.h + _PIXELS_WORTH_A_PASS:
            del areas[index]
            _merge(both, areas)
            return
    areas.append(area)


def repaint(
    surface: pygame.Surface, before: Sequence[Mark], after: Sequence[Mark]
) -> list[pygame.Rect]:
    """Turns one frame into the next. Returns the areas that have changed."""
    whole = surface.get_rect()
    areas = [area.clip(whole) for area in changes(before, after) if area.colliderect(whole)]
    # What moves may be hidden or transparent. Only in a small change is that likely.
    doubtful = sum(area.w * area.h for area in areas) < _PIXELS_WORTH_COMPARING
    old = [surface.subsurface(area).copy() for area in areas] if doubtful else []
    paint(surface, after, areas)
    same = (
        surface.subsurface(area).copy().get_buffer().raw == was.get_buffer().raw
        for area, was in zip(areas, old, strict=True)
    )
    return [] if doubtful and all(same) else areas


def paint(surface: pygame.Surface, marks: Sequence[Mark], areas: Sequence[pygame.Rect]) -> None:
    extents = [mark.area for mark in marks]
    for area in areas:
        _paint_stack(surface, [marks[index] for index in area.collidelistall(extents)], area)
    surface.set_clip(None)


def _paint_stack(surface: pygame.Surface, stack: Sequence[Mark], area: pygame.Rect) -> None:
    """What a slab hides is left out, if that is all of the area or a large part of it."""
    for index in reversed(range(len(stack))):
        if not isinstance(mark := stack[index], Slab) or mark.rim:
            continue
        hidden = mark.solid().clip(area)
        if hidden == area:
            stack = stack[index:]
            break
        if hidden.w * hidden.h > _PIXELS_WORTH_A_SPLIT:
            extents = [each.area for each in stack]
            for part in (hidden, *_around(hidden, area)):
                _paint_stack(surface, [stack[n] for n in part.collidelistall(extents)], part)
            return
    surface.set_clip(area)
    for mark in stack:
        mark.paint(surface)


def _around(inner: pygame.Rect, outer: pygame.Rect) -> list[pygame.Rect]:
    sides = (
        (outer.x, outer.y, outer.w, inner.y - outer.y),
        (outer.x, inner.bottom, outer.w, outer.bottom - inner.bottom),
        (outer.x, inner.y, inner.x - outer.x, inner.h),
        (inner.right, inner.y, outer.right - inner.right, inner.h),
    )
    return [side for side in map(pygame.Rect, sides) if side]
