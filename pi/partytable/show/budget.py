"""Hands the canvas its images, at a pace that keeps a live picture steady.

Drawings are made on other threads, and each frame sets only so much new text. What is not ready
comes a frame or two later. A picture that is not live waits for everything.
"""

import functools
import gc
import math
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

import pygame

from partytable.show.text import lines
from partytable.signals.events import MS

_ART_BYTES_PER_PIXEL, _TEXT_BYTES_PER_PIXEL = 17, 3
"""35 MB and 6 MB at 1080p: enough for either game's backdrops and pieces."""
_NEW_TEXT_A_FRAME = 1 / 40
"""As a share of the screen. The line that goes over it is the last."""
_LONGEST_WITHOUT_TEXT = 70 * MS

_URGENT, _LATER, _LARGE = (ThreadPoolExecutor(1, "art") for _ in range(3))
"""A backdrop takes a second on a Pi, and nothing that a frame lacks should wait behind one."""

Maker = Callable[[], pygame.Surface]
Line = tuple[str, int, bool, bool, str, int]
"""The arguments of ``lines.render``."""


def keep_collections_out_of_frames() -> None:
    """For when the program has loaded. Frames make no cycles, so a collection is only a hitch."""
    gc.freeze()
    gc.set_threshold(100_000)  # several times more objects than all the caches hold
    gc.enable()


class ImageCache:
    """Surfaces by key. The least recently used go first."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.used = 0
        self.made = 0
        """How many the caller had to wait for."""
        self._kept: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self._jobs: dict[Hashable, tuple[ThreadPoolExecutor, Future[pygame.Surface]]] = {}
        self._failed: set[Hashable] = set()

    def kept(self, key: Hashable) -> pygame.Surface | None:
        if (image := self._kept.get(key)) is not None:
            self._kept.move_to_end(key)
        return image

    def get(self, key: Hashable, make: Maker) -> pygame.Surface:
        if (image := self.kept(key)) is None:
            self._keep(key, image := make())
            self.made += 1
        return image

    def prepare(
        self, key: Hashable, make: Maker, size: tuple[int, int], urgent: bool = False
    ) -> bool:
        """Makes an image on another thread, so that the frame which first needs it is not late.

        Says whether ``collect`` has taken it in. Only for art: SDL's fonts must stay on one thread.
        """
        if self.kept(key) is not None or key in self._failed:
            return True
        weight = _weight(size)
        wanted = _LARGE if weight > self.budget / 10 else _URGENT if urgent else _LATER
        thread, job = self._jobs.get(key, (None, None))
        if job is None or (thread is _LATER and urgent and job.cancel()):
            self._make_room(weight)  # now, so that drawing it is no peak on top
            self._jobs[key] = wanted, wanted.submit(make)
        return False

    @property
    def working(self) -> bool:
        return not all(job.done() for _, job in self._jobs.values())

    def cancel(self) -> None:
        """Drops what has not been started. A window that is being dragged passes many sizes."""
        self._jobs = {key: each for key, each in self._jobs.items() if not each[1].cancel()}

    def collect(self) -> None:
        """Takes in what has been prepared, so that it counts against the budget."""
        for key in [key for key, (_, job) in self._jobs.items() if job.done()]:
            _, job = self._jobs.pop(key)
            if job.exception():
                self._failed.add(key)  # get() will try again, and fail where the failure is seen.
            elif key not in self._kept:
                self._keep(key, job.result())

    def _keep(self, key: Hashable, image: pygame.Surface) -> None:
        self._kept[key] = image
        self.used += _weight(image.size)
        self._make_room(0)

    def _make_room(self, weight: int) -> None:
        while self.used + weight > self.budget and len(self._kept) > 1:
            self.used -= _weight(self._kept.popitem(last=False)[1].size)


def _weight(size: tuple[int, int]) -> int:
    return 4 * size[0] * size[1] + 1024


class FrameBudget:
    def __init__(self, size: tuple[int, int], live: bool) -> None:
        self._live = live
        self._screen = size[0] * size[1]
        # Two caches, so that a stream of new sentences cannot push out the art.
        pixels = max(self._screen, 1280 * 720)
        self.art = ImageCache(pixels * _ART_BYTES_PER_PIXEL)
        self.text = ImageCache(pixels * _TEXT_BYTES_PER_PIXEL)
        self._lacks_text = False
        self.start_frame(0)

    def start_frame(self, now: int, timed: bool = False, preloaded: bool = False) -> None:
        """Reactions count from a `timed` frame, so it waits for all that may matter.

        If the painter has `preloaded` what matters, any other new text follows a frame later.
        """
        self.art.collect()
        self._blocking = timed or not self._live
        self._pixels_left = math.inf if self._blocking else self._screen * _NEW_TEXT_A_FRAME
        if not self._lacks_text:
            self._text_whole_until = now
        elif now - self._text_whole_until >= _LONGEST_WITHOUT_TEXT:
            self._pixels_left = math.inf  # Frames are coming slowly, and reading matters more.
        self._lacks_text = False
        if timed and preloaded and self._live:
            self._pixels_left = 0
        self._urgent = True
        self.incomplete = False
        """Something that was asked for is not ready."""

    @contextmanager
    def preloading(self) -> Iterator[None]:
        """Allows as much as a frame does, behind all that a frame has asked for."""
        self.art.collect()
        lacked, self._pixels_left = self._lacks_text, self._screen * _NEW_TEXT_A_FRAME
        self.incomplete = self._blocking = self._urgent = False
        try:
            yield
        finally:
            self._lacks_text = lacked

    def drawing(self, key: Hashable, make: Maker, size: tuple[int, int]) -> pygame.Surface | None:
        if (image := self.art.kept(key)) is not None:
            return image
        if self._blocking or self.art.prepare(key, make, size, self._urgent):
            return self.art.get(key, make)
        self.incomplete = True
        return None

    def line(self, line: Line) -> pygame.Surface | None:
        if (image := self.text.kept(line)) is not None:
            return image
        if self._pixels_left <= 0:
            self.incomplete = self._lacks_text = True
            return None
        image = self.text.get(line, functools.partial(lines.render, *line))
        self._pixels_left -= image.width * image.height
        return image
