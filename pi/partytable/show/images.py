"""Keeps what is slow to draw, within a fixed amount of memory."""

import ctypes
import io
import math
import sys
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Lock, Thread

import pygame

from partytable.show import assets
from partytable.show.theme import INK

Maker = Callable[[], pygame.Surface]
_PIXELS_AT_A_TIME = 30_000


class ImageCache:
    """Surfaces by key. The least recently used go first."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.used = 0
        self.made = 0
        """How many the caller had to wait for."""
        self._kept: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self._ready: SimpleQueue[tuple[Hashable, pygame.Surface | None]] = SimpleQueue()
        self._failed: set[Hashable] = set()
        # A backdrop takes a second on a Pi, and no piece should have to wait behind one.
        self._small, self._large = _RenderThread(self._ready), _RenderThread(self._ready)

    def kept(self, key: Hashable) -> pygame.Surface | None:
        if (image := self._kept.get(key)) is not None:
            self._kept.move_to_end(key)
        return image

    def get(self, key: Hashable, make: Maker) -> pygame.Surface:
        if key not in self._kept:
            self.collect()
        if (image := self.kept(key)) is None:
            self._keep(key, image := make())
            self.made += 1
        return image

    def prepare(
        self, key: Hashable, make: Maker, size: tuple[int, int], urgent: bool = False
    ) -> bool:
        """Makes an image on another thread, so that the frame which first needs it is not late.

        Says whether it is ready. Only for art: SDL's fonts must stay on one thread.
        """
        self.collect()
        if self.kept(key) is not None or key in self._failed:
            return True
        weight = 4 * size[0] * size[1]
        self._make_room(weight)  # now, so that drawing it is no peak on top
        if weight > self.budget / 10:
            self._large.submit(key, partial(_after_heap_trim, make), urgent)
        else:
            self._small.submit(key, make, urgent)
        return False

    @property
    def working(self) -> bool:
        return self._small.working or self._large.working

    def cancel(self) -> None:
        """Drops what has not been started. A window that is being dragged passes many sizes."""
        self._small.cancel()
        self._large.cancel()

    def collect(self) -> None:
        """Takes in what has been prepared, so that it counts against the budget."""
        while not self._ready.empty():
            key, image = self._ready.get()
            if image is None:
                self._failed.add(key)  # get() will try again, and fail where the failure is seen.
            elif key not in self._kept:
                self._keep(key, image)

    def _keep(self, key: Hashable, image: pygame.Surface) -> None:
        self._kept[key] = image
        self.used += _weight(image)
        self._make_room(0)

    def _make_room(self, weight: int) -> None:
        while self.used + weight > self.budget and len(self._kept) > 1:
            self.used -= _weight(self._kept.popitem(last=False)[1])


class _RenderThread:
    """Makes images one after another, on a thread that lasts while there is work."""

    def __init__(self, ready: "SimpleQueue[tuple[Hashable, pygame.Surface | None]]") -> None:
        self._ready = ready
        self._pending: dict[Hashable, tuple[Maker, bool]] = {}
        self._lock = Lock()
        self.working = False

    def submit(self, key: Hashable, make: Maker, urgent: bool) -> None:
        with self._lock:
            if urgent or key not in self._pending:
                self._pending[key] = make, urgent
            idle, self.working = not self.working, True
        if idle:
            Thread(target=self._work, name="art").start()

    def cancel(self) -> None:
        with self._lock:
            self._pending.clear()

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._pending:
                    self.working = False
                    return
                key, (make, _) = max(self._pending.items(), key=lambda item: item[1][1])
            image = None
            with suppress(Exception):
                image = make()
            self._ready.put((key, image))
            with self._lock:
                self._pending.pop(key, None)


def _after_heap_trim(make: Maker) -> pygame.Surface:
    """glibc keeps what small images have freed, where a large one cannot use it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
    return make()


def _weight(image: pygame.Surface) -> int:
    return 4 * image.width * image.height + 1024


def from_svg(source: str, size: tuple[int, int]) -> pygame.Surface:
    """As large as fits the size, in the byte order that SDL blends fastest."""
    loaded = pygame.image.load_sized_svg(
        io.BytesIO(source.encode()), (max(1, size[0]), max(1, size[1]))
    )
    image = pygame.Surface(loaded.size, pygame.SRCALPHA)
    lay(image, loaded, (0, 0))
    return image


def bands(image: pygame.Surface) -> Iterator[pygame.Rect]:
    """Pygame holds Python's lock while it blits or fills, and so would hold up a frame."""
    w, h = image.size
    step = max(1, _PIXELS_AT_A_TIME // max(1, w))
    for y in range(0, h, step):
        yield pygame.Rect(0, y, w, min(step, h - y))


def lay(under: pygame.Surface, image: pygame.Surface, corner: tuple[int, int]) -> None:
    for band in bands(image):
        under.blit(image, band.move(corner), band)


def lit(image: pygame.Surface, light: str) -> pygame.Surface:
    """Shades the image itself."""
    for band in bands(image):
        image.fill(light, band, special_flags=pygame.BLEND_RGB_MULT)
    return image


def art(
    name: str, size: tuple[int, int], tint: str | None = None, light: str | None = None
) -> pygame.Surface:
    source = assets.find("art", f"{name}.svg").read_text("utf-8")
    image = from_svg(source.replace(INK, tint) if tint else source, size)
    return lit(image, light) if light else image


def drawing(shapes: str, side: int) -> pygame.Surface:
    """SVG shapes on a square 100 wide. SVG gives smooth edges, which pygame.draw does not."""
    return from_svg(
        f'<svg width="100" height="100" viewBox="0 0 100 100">{shapes}</svg>', (side, side)
    )


def arc(share: float, colour: str, thickness: float) -> str:
    """Part of a ring, clockwise from the top."""
    radius, angle = 41, math.tau * min(share, 0.9995)
    x, y = 50 + radius * math.sin(angle), 50 - radius * math.cos(angle)
    return (
        f'<path d="M50 {50 - radius}A{radius} {radius} 0 {int(share > 0.5)} 1 {x:.2f} {y:.2f}" '
        f'fill="none" stroke="{colour}" stroke-width="{thickness}" stroke-linecap="round"/>'
    )
