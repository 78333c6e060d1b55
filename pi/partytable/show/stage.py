"""Draws a view. Only what differs from the frame before is painted again."""

import functools
from collections.abc import Iterator
from pathlib import Path

import pygame

from partytable.show import footer, games, marks, screens, theme
from partytable.show.canvas import Canvas, outline
from partytable.show.motion import Clock
from partytable.show.text import lines
from partytable.signals.events import MS
from partytable.table.views.view import View
from partytable.text import languages

_LETTERS_A_STEP = 8
_UNUSUAL = "×−ą"
"""The first such letters load Unicode's tables and the other fonts, which takes several frames."""
_ROUNDEST = 56
_LONGEST_OPENING = 80 * MS
"""A screen that is not whole by then comes up as it is. One that guests race for never waits."""
_BETWEEN_SLICES = 4 * MS
"""In which keys are heard, and the art threads run."""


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
        self._painted: list[marks.Mark] = []
        self._last_fingerprint: object = None
        self.opens_by = 0
        """Set while a new screen is prepared unseen, and the last one stays up."""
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
        intact = self._painted and _fingerprint(surface) == self._last_fingerprint
        before, canvas = self._view, self.lay_out(surface.size, view, now)
        if not (intact and before) or self.whole or view.stamp != before.stamp:
            self.opens_by = 0
        elif view is not before and not self.opens_by and self._is_another_screen():
            self.opens_by = now + _LONGEST_OPENING
        if now < self.opens_by:
            return now + _BETWEEN_SLICES
        if intact:
            self.changed = marks.repaint(surface, self._painted, canvas.marks)
        else:
            self.changed = [surface.get_rect()]
            marks.paint(surface, canvas.marks, self.changed)
        self._painted, self._last_fingerprint = canvas.marks, _fingerprint(surface)
        self.opens_by = 0
        return self._clock.reads.due

    def _is_another_screen(self) -> bool:
        """Hardly anything stays. A cursor, a score or a card leaves most of the picture alone."""
        staying = set(self._painted).intersection(self.canvas.marks)
        return len(staying) < len(self.canvas.marks) / 5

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
        kind = type(view.screen)
        painter = screens.PAINTERS.get(kind) or games.painter(kind, view.game)
        painter(canvas, view, view.screen, body)
        footer.paint(canvas, view, foot)
        self.whole = not canvas.budget.incomplete
        return canvas


def _fingerprint(surface: pygame.Surface) -> object:
    """SDL may replace a window's pixels without a word, but never with the same picture."""
    w, h = surface.size
    corners = ((0, 0), (w - 1, 0), (w // 2, h // 2), (0, h - 1), (w - 1, h - 1))
    return id(surface), w, h, [surface.get_at_mapped(corner) for corner in corners]


@functools.cache
def _still_stage() -> Stage:
    return Stage(settled=True)


def save_png(view: View, path: Path, now: int, size: tuple[int, int] = (1280, 720)) -> None:
    """Needs no display."""
    surface = pygame.Surface(size, depth=32)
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
    for letter in _UNUSUAL:
        for bold in (True, False):
            lines.width(letter, c.font_size(theme.SMALL), bold)
            yield
    for radius in range(1, round(_ROUNDEST * c.scale)):
        marks.white_corner(radius)
        yield
    for key in games.drawable():
        games.find(key)
        yield
