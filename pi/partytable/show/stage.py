"""Draws a view. Only what differs from the frame before is painted again."""

import functools
from collections.abc import Iterator
from pathlib import Path

import pygame

from partytable.show import footer, games, marks, screens, warming
from partytable.show.canvas import Canvas
from partytable.show.game import Painter
from partytable.show.motion import Clock
from partytable.table.views.view import Screen, View
from partytable.text import languages


class Stage:
    def __init__(self, settled: bool = False, live: bool = True) -> None:
        """`settled` is for single pictures: entrances are over, and text is on its first page.

        A `live` stage does not wait for art, so its frames depend on the machine's speed.
        """
        self._clock = Clock(settled)
        self._live = live and not settled
        self.canvas = Canvas((1280, 720), self._clock, self._live)
        """Holds the marks and texts of the last frame."""
        self.changed: list[pygame.Rect] = []
        """What the last frame painted again."""
        self._left_behind: object = None
        self.whole = False
        """The last frame lacked no drawing and no text."""
        self._speaking: object = None
        self._view: View | None = None
        self._rehearsed = True
        self._warmed_for: object = None
        self._warming: Iterator[None] = iter(())

    def draw(self, surface: pygame.Surface, view: View, now: int) -> int | None:
        """Returns when the next frame is due: `now` while animating, None for a still picture."""
        self.changed = []
        if not (surface.width and surface.height):
            return None
        before = self.canvas.marks if surface.size == self.canvas.size else []
        canvas = self.lay_out(surface.size, view, now)
        intact = before and _fingerprint(surface) == self._left_behind
        if intact:
            self.changed = marks.repaint(surface, before, canvas.marks)
        else:
            self.changed = [surface.get_rect()]
            marks.paint(surface, canvas.marks, self.changed)
        self._left_behind = _fingerprint(surface)
        return self._clock.bookings.due

    @property
    def rasterised(self) -> int:
        """How many images have been made on the drawing thread."""
        return self.canvas.supply.art.made + self.canvas.supply.lettering.made

    @property
    def preparing(self) -> bool:
        return self.canvas.images.working

    def use_spare_time(self) -> bool:
        """Does a frame's worth of work, at most, for later frames. Says whether there was any."""
        if not self._rehearsed and not self.preparing:
            self._rehearsed = self.canvas.run_rehearsals()
            return True
        return next(self._warming, False) is None

    def lay_out(self, size: tuple[int, int], view: View, now: int) -> Canvas:
        """Collects a frame's marks, and paints nothing."""
        if size != self.canvas.size:
            self.canvas.images.cancel()
            self.canvas = Canvas(size, self._clock, self._live)
        canvas = self.canvas
        speaking = canvas, view.language, {seat.name for seat in view.seats}
        if speaking != self._speaking:
            self._speaking = speaking
            canvas.speak(languages.wording(view.language), speaking[2])
        if self._live and (canvas, view.language) != self._warmed_for:
            self._warmed_for, self._warming = (canvas, view.language), warming.steps(canvas)
        timed = self._view is not None and view.stamp != self._view.stamp
        self._rehearsed &= view is self._view
        self._view = view
        self._clock.start_frame(now, view.reduced_motion)
        canvas.start_frame(timed)
        foot, body = canvas.safe.cut_bottom(footer.HEIGHT, gap=14)
        _painter(type(view.screen), view.game)(canvas, view, view.screen, body)
        footer.paint(canvas, view, foot)
        self.whole = not canvas.supply.short
        return canvas


def _painter(kind: type[Screen], game: str) -> Painter:
    return screens.painter(kind) if kind in screens.PAINTERS else games.painter(kind, game)


def _fingerprint(surface: pygame.Surface) -> object:
    """SDL may replace a window's pixels without a word, but never with the same picture."""
    w, h = surface.size
    corners = ((0, 0), (w - 1, 0), (w // 2, h // 2), (0, h - 1), (w - 1, h - 1))
    return id(surface), [surface.get_at_mapped(corner) for corner in corners]


@functools.cache
def _camera() -> Stage:
    return Stage(settled=True)


def save_png(view: View, path: Path, now: int, size: tuple[int, int] = (1280, 720)) -> None:
    """Needs no display."""
    surface = pygame.Surface(size, depth=32)
    _camera().canvas.start_frame()
    _camera().draw(surface, view, now)
    pygame.image.save(surface, path)
