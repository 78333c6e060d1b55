"""Pictures that fill the window. Each is put together once, and is then one opaque sprite."""

import functools
import random
from collections.abc import Callable
from typing import NamedTuple

import pygame

from partytable.show import assets, images
from partytable.show.budget import Maker
from partytable.show.canvas import Canvas
from partytable.show.marks import Slab, Sprite
from partytable.show.theme import BARE, SNOW, mix
from partytable.signals.events import MS


class Sky(NamedTuple):
    top: str
    horizon: str
    light: str
    """What white snow looks like under it."""
    stars: int


NIGHT = Sky("#120f33", "#3d3690", "#7f86d0", 90)
DAWN = Sky("#35307f", "#f08a7a", "#d3a9d2", 20)
DAY = Sky("#58b4f2", "#ffe3a3", "#ffffff", 0)
_STRIPS, _FADING = 72, 8
_ALL_BUT_RISEN = 0.96
"""The whole picture takes over while the top still fades. Later, it would change nothing."""
_LOOK_AGAIN = 30 * MS
_WHOLE_ROOM = 'width="1920" height="1080" viewBox="0 0 1920 1080"'


class Backdrop(NamedTuple):
    make: Callable[..., pygame.Surface]
    arguments: tuple[object, ...] = ()

    def _maker(self, c: Canvas) -> Maker:
        return functools.partial(self.make, c.size, c.scale, *self.arguments)

    def prepare(self, c: Canvas) -> bool:
        """Says whether it can be painted without holding up a live frame."""
        return not c.live or c.images.prepare(self, self._maker(c), c.size)

    def image(self, c: Canvas) -> pygame.Surface:
        return c.images.get(self, self._maker(c))

    def paint(self, c: Canvas) -> None:
        """Until it is ready, the last one stays up: nobody should wait for scenery."""
        if self.prepare(c):
            c.backdrop = self.image(c)
        else:
            c.clock.wake(c.clock.now + _LOOK_AGAIN)
        whole = (0, 0, *c.size)
        c.marks.append(Sprite(whole, c.backdrop) if c.backdrop else Slab(whole, BARE, 0))

    def rise_over(self, c: Canvas, old: "Backdrop", share: float) -> None:
        """Light climbs from the ground. Only a band changes each frame, unlike in a cross-fade."""
        if share >= _ALL_BUT_RISEN or not self.prepare(c):
            self.paint(c)
            return
        old.paint(c)
        image, (w, h) = self.image(c), c.size
        front = share * (_STRIPS + _FADING)
        for strip in range(min(_STRIPS, int(front))):
            low, high = h - h * strip // _STRIPS, h - h * (strip + 1) // _STRIPS
            area = (0, high, w, low - high)
            c.marks.append(
                Sprite(area, image, min(255, int((front - strip) / _FADING * 255)), area)
            )


def outdoors(sky: Sky, ground: float) -> Backdrop:
    """A snowy town whose ground starts this far below the middle of the picture."""
    return Backdrop(_outdoors, (sky, ground))


def drawn(name: str) -> Backdrop:
    """A drawing of 1920 by 1080, cropped to fill the window."""
    return Backdrop(_drawn, (name,))


def town(c: Canvas) -> None:
    outdoors(NIGHT, 400).paint(c)


def room(c: Canvas) -> None:
    ROOM.paint(c)


def _outdoors(size: tuple[int, int], scale: float, sky: Sky, ground: float) -> pygame.Surface:
    w, h = size
    skyline = images.art("skyline", (round(1920 * scale), h))
    image = pygame.Surface(size, depth=32)
    line = round(h / 2 + ground * scale)
    for y in range(0, line, 2):
        shade = pygame.Color(sky.top).lerp(
            sky.horizon, min(1, y / max(1, line - 200 * scale)) ** 1.6
        )
        image.fill(shade, (0, y, w, 2))
    hills = line + round(20 * scale) - skyline.height
    clear = pygame.Surface((1, skyline.height), depth=32)
    images.lay(clear, image, (0, -hills))
    scatter = random.Random(8)
    stars = [
        images.drawing(f'<circle cx="50" cy="50" r="48" fill="{colour}"/>', round(side * scale))
        for side, colour in ((4, mix(sky.top, SNOW, 0.5)), (6, mix(sky.top, SNOW, 0.3)))
    ]
    for _ in range(sky.stars):
        image.blit(scatter.choice(stars), (scatter.random() * w, scatter.random() * line * 0.8))
    if sky == NIGHT:
        image.blit(images.art("moon", (round(120 * scale), h)), (w * 0.012, 24 * scale))
    else:
        for n, (across, down) in enumerate(((0.1, 0.34), (0.84, 0.3))):
            cloud = images.art(f"cloud{n}", (round(360 * scale), h))
            cloud.set_alpha(220 if sky == DAY else 60)
            image.blit(cloud, (across * w, down * line))
        sun = images.art("sun", (round(300 * scale), h))
        image.blit(
            sun, sun.get_rect(center=(w * 0.06, line - (330 if sky == DAY else 230) * scale))
        )

    # The far hills are see-through, to take the sky's colour; the sun and stars must not show.
    for x in range(0, w, max(1, skyline.width - 1)):
        for band in images.bands(skyline):
            outline = pygame.mask.from_surface(skyline.subsurface(band), 40)
            behind = pygame.transform.scale(clear.subsurface(0, band.y, 1, band.h), band.size)
            outline.to_surface(image, behind, unsetcolor=None, dest=(x, hills + band.y))
        images.lay(image, skyline, (x, hills))
    del skyline  # a backdrop's layers are the peak of the show's memory
    snow = images.art("snowbank", (round(1920 * scale), h), light=sky.light)
    drift = line - snow.height // 2
    for x in range(0, w, max(1, snow.width - 1)):
        images.lay(image, snow, (x, drift))
    below = drift + snow.height - 2
    for y in range(max(0, below), h, 16):
        image.fill(snow.get_at((snow.width // 2, max(0, snow.height - 3))), (0, y, w, 16))
    return image


def _drawn(size: tuple[int, int], _scale: float, name: str) -> pygame.Surface:
    """It is drawn in strips, since a second whole screen would be the peak of the memory."""
    (w, h), image = size, pygame.Surface(size, depth=32)
    shapes = assets.find("art", f"{name}.svg").read_text("utf-8")
    cover = max(w / 1920, h / 1080)
    left, top, rows = 960 - w / cover / 2, 540 - h / cover / 2, h // 8 + 1
    for y in range(0, h, rows):
        part = f"{left} {top + y / cover} {w / cover} {rows / cover}"
        strip = shapes.replace(_WHOLE_ROOM, f'width="{w}" height="{rows}" viewBox="{part}"')
        images.lay(image, images.from_svg(strip, (w, rows)), (0, y))
    return image


ROOM = drawn("room")
