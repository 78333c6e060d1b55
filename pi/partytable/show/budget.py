"""Hands the canvas its images, at a pace that keeps a live picture steady.

Drawings are made on other threads, and each frame sets only so much new text. What is not ready
comes a frame or two later. A picture that is not live waits for everything.
"""

import functools
import math
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

import pygame

from partytable.show.images import ImageCache, Maker
from partytable.show.text import lines
from partytable.signals.events import MS

_ART_BYTES_PER_PIXEL, _TEXT_BYTES_PER_PIXEL = 17, 3
"""35 MB and 6 MB at 1080p: enough for either game's backdrops and pieces."""
_NEW_TEXT_A_FRAME = 1 / 40
"""As a share of the screen. The line that goes over it is the last."""
_LONGEST_WITHOUT_TEXT = 70 * MS

Line = tuple[str, int, bool, bool, str, int]
"""The arguments of ``lines.render``."""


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
