"""Draws a view. Only what differs from the frame before is painted again."""

import functools
from collections.abc import Iterator
from pathlib import Path

import pygame

from partytable.show import footer, games, marks, screens, theme
from partytable.show.canvas import Canvas, outline
from partytable.show.game import Painter
from partytable.show.motion import Clock
from partytable.show.text import lines
from partytable.table.views.view import Screen, View
from partytable.text import languages

_LETTERS_A_STEP = 8
_ROUNDEST = 56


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
        self._last_fingerprint: object = None
        self.whole = False
        """The last frame lacked no drawing and no text."""
        self._language_key: object = None
        self._view: View | None = None
        self._next_is_ready = True
        self._preloaded_for: object = None
        self._preloading: Iterator[None] = iter(())

    def draw(self, surface: pygame.Surface, view: View, now: int) -> int | None:
        """Returns when the next frame is due: `now` while animating, None for a still picture."""
        self.changed = []
        if not (surface.width and surface.height):
            return None
        before = self.canvas.marks if surface.size == self.canvas.size else []
        canvas = self.lay_out(surface.size, view, now)
        intact = before and _fingerprint(surface) == self._last_fingerprint
        if intact:
            self.changed = marks.repaint(surface, before, canvas.marks)
        else:
            self.changed = [surface.get_rect()]
            marks.paint(surface, canvas.marks, self.changed)
        self._last_fingerprint = _fingerprint(surface)
        return self._clock.reads.due

    def option_at(self, pixel: tuple[float, float]) -> str:
        """The key of what the last frame drew there for the mouse, if anything."""
        targets = reversed(self.canvas.targets)
        return next((key for key, area in targets if pygame.Rect(area).collidepoint(pixel)), "")

    @property
    def rasterised(self) -> int:
        """How many images have been made on the drawing thread."""
        return self.canvas.budget.art.made + self.canvas.budget.text.made

    @property
    def preparing(self) -> bool:
        return self.canvas.images.working

    def use_spare_time(self) -> bool:
        """Does a frame's worth of work, at most, for later frames. Says whether there was any."""
        if not self._next_is_ready and not self.preparing:
            self._next_is_ready = self.canvas.run_preloads()
            return True
        return next(self._preloading, False) is None

    def lay_out(self, size: tuple[int, int], view: View, now: int) -> Canvas:
        """Collects a frame's marks, and paints nothing."""
        if size != self.canvas.size:
            self.canvas.images.cancel()
            self.canvas = Canvas(size, self._clock, self._live)
        canvas = self.canvas
        language_key = canvas, view.language, {seat.name for seat in view.seats}
        if language_key != self._language_key:
            self._language_key = language_key
            canvas.set_language(languages.wording(view.language), language_key[2])
        if self._live and (canvas, view.language) != self._preloaded_for:
            self._preloaded_for, self._preloading = (canvas, view.language), _preload_steps(canvas)
        timed = self._view is not None and view.stamp != self._view.stamp
        self._next_is_ready &= view is self._view
        self._view = view
        self._clock.start_frame(now, view.reduced_motion)
        canvas.start_frame(timed)
        foot, body = canvas.safe.cut_bottom(footer.HEIGHT, gap=14)
        _painter(type(view.screen), view.game)(canvas, view, view.screen, body)
        footer.paint(canvas, view, foot)
        self.whole = not canvas.budget.incomplete
        return canvas


def _painter(kind: type[Screen], game: str) -> Painter:
    return screens.painter(kind) if kind in screens.PAINTERS else games.painter(kind, game)


def _fingerprint(surface: pygame.Surface) -> object:
    """SDL may replace a window's pixels without a word, but never with the same picture."""
    w, h = surface.size
    corners = ((0, 0), (w - 1, 0), (w // 2, h // 2), (0, h - 1), (w - 1, h - 1))
    return id(surface), [surface.get_at_mapped(corner) for corner in corners]


@functools.cache
def _still_stage() -> Stage:
    return Stage(settled=True)


def save_png(view: View, path: Path, now: int, size: tuple[int, int] = (1280, 720)) -> None:
    """Needs no display."""
    surface = pygame.Surface(size, depth=32)
    _still_stage().canvas.start_frame()
    _still_stage().draw(surface, view, now)
    pygame.image.save(surface, path)


def _preload_steps(c: Canvas) -> Iterator[None]:
    """Work that a game's frames would otherwise meet for the first time, done while nothing moves.

    Each font keeps the letters that it has drawn. Corners and painters follow.
    """
    sizes = sorted(size for size in theme.SIZES if size <= theme.HUGE)
    fonts = [(size, True, outlined) for outlined in (False, True) for size in sizes]
    fonts += [(size, False, False) for size in sizes if size <= theme.LARGE]
    alphabet = c.wording.alphabet()
    for top, bold, outlined in fonts:
        size = c.font_size(top)
        for at in range(0, len(alphabet), _LETTERS_A_STEP):
            letters = alphabet[at : at + _LETTERS_A_STEP]
            lines.render(letters, size, bold, False, theme.INK, outline(size) * outlined)
            yield
    for radius in range(1, round(_ROUNDEST * c.scale)):
        marks.white_corner(radius)
        yield
    for kind in screens.PAINTERS:
        screens.painter(kind)
        yield
    for key in games.drawable():
        games.find(key)
        yield
