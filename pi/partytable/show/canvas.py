"""What a screen draws with. It takes boxes in 1080ths of the height, and collects marks.

The picture is always 1080 tall, and between 1350 (5:4) and 2160 wide. A window of another shape
gets more backdrop around it.

Painters lay everything out from left to right. For a language that runs the other way the canvas
mirrors where each thing stands, but never a drawing or a letter. See `in_order` and `unmirrored`.
"""

import functools
import math
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Concatenate, Literal, NamedTuple, ParamSpec, TypeVar, cast

import pygame

from partytable.show import card_media, images
from partytable.show.box import Box
from partytable.show.budget import FrameBudget
from partytable.show.marks import Area, Mark, Slab, Sprite
from partytable.show.motion import Clock, ClockReads
from partytable.show.text import lines
from partytable.show.text.fitting import Fitted, fit, fit_name
from partytable.show.theme import INK, PAPER, SIZES, SMALL, Style
from partytable.text.names import short_forms
from partytable.text.values import ENGLISH, Wording

HEIGHT = 1080
_NARROWEST, _WIDEST = 1350, 2160
_OVERSCAN = 0.05
_QUICK_SHAPES = 130
"""Shapes up to this size are drawn sooner than another thread could be asked."""
EDGE = 5
"""The outline of a panel."""
DROP = 7
"""How far a panel's shadow falls."""

Align = Literal["left", "centre", "right", "start"]
"""Left and right are mirrored with the layout. `start` is where the text's own script starts."""


class Written(NamedTuple):
    """A record of one text in a frame, in pixels, by which tests hold every screen to account."""

    text: str
    box: Area
    fitted: Fitted
    colour: str
    lines: tuple[Sprite, ...]
    outlines: tuple[Sprite, ...]
    source: str
    """As the painter gave it, before it was put into words."""


class Part(NamedTuple):
    """What a function of `part` was given, and what it drew."""

    given: object
    marks: list[Mark]
    written: list[Written]
    targets: list[tuple[str, Area]]
    reads: ClockReads
    result: object
    inner: "dict[object, list[Part]]"
    """Its own parts, which can be repeated even when it has changed."""


class Canvas:
    def __init__(self, size: tuple[int, int], clock: Clock, live: bool = False) -> None:
        self.size = size
        self.clock = clock
        self.live = live
        self.wording = ENGLISH
        self._names: Collection[str] = ()
        self.placing = (0.0, 1)
        """A painter's x is drawn at the first of these plus the second times x."""
        self.backdrop: pygame.Surface | None = None
        self.budget = FrameBudget(size, live)
        self.images = self.budget.art
        self.scale = min(size[1] / HEIGHT, size[0] / _NARROWEST)
        wide, tall = size[0] / self.scale, size[1] / self.scale
        self.whole = Box(0, 0, wide, tall)
        picture = self.whole.at_most(_WIDEST, HEIGHT)
        self.safe = picture.inset(picture.w * _OVERSCAN + 1, HEIGHT * _OVERSCAN + 1)
        self.narrow = self.safe.w < 1500
        self.marks: list[Mark] = []
        self.written: list[Written] = []
        self.targets: list[tuple[str, Area]] = []
        self._marks_before, self._written_before = self.marks, self.written
        self.preloads: list[tuple[Callable[..., object], tuple[object, ...]]] = []
        self.parts: dict[object, list[Part]] = {}
        self.parts_before = self.parts
        self._last_picture: tuple[str, pygame.Surface] | None = None

    def set_language(self, wording: Wording, names: Collection[str]) -> None:
        """Sets the language, and the names of those who are seated."""
        self.wording, self._names = wording.shortening(short_forms(names)), names
        self.placing = (self.whole.w, -1) if wording.right_to_left else (0, 1)
        self.parts = {}

    def start_frame(self, timed: bool = False) -> None:
        self.budget.start_frame(self.clock.now, timed, bool(self.preloads))
        self._marks_before, self._written_before = self.marks, self.written
        self.marks, self.written, self.targets, self.preloads = [], [], [], []
        self.parts_before, self.parts = self.parts, {}

    @property
    def mirrored(self) -> bool:
        return self.placing[1] < 0

    def in_order(self, cells: Sequence[Box]) -> list[Box]:
        """The same cells, running from left to right in any language: for seats, say."""
        if not (self.mirrored and cells):
            return list(cells)
        span = min(cell.x for cell in cells) + max(cell.right for cell in cells)
        return [cell._replace(x=span - cell.right) for cell in cells]

    @contextmanager
    def unmirrored(self, box: Box) -> Iterator[None]:
        """The box goes where the language puts it, but what is drawn within is never mirrored."""
        before, self.placing = self.placing, (self._left(box) - box.x, 1)
        try:
            yield
        finally:
            self.placing = before

    def _left(self, box: Box) -> float:
        origin, way = self.placing
        return origin + box.x if way > 0 else origin - box.x - box.w

    def pixels(self, box: Box) -> Area:
        # The size is rounded by itself, so that a box which moves keeps its cached images.
        scale = self.scale
        _, y, w, h = box
        return (
            round(self._left(box) * scale),
            round(y * scale),
            max(0, round(w * scale)),
            max(0, round(h * scale)),
        )

    def target(self, key: str, box: Box) -> None:
        """A click in this box takes the option with that key."""
        self.targets.append((key, self.pixels(box)))

    def slab(self, box: Box, colour: str, radius: float = 0, rim: float = 0) -> None:
        """With a rim, the middle is left for the next slab to cover."""
        scale = self.scale
        self.marks.append(Slab(self.pixels(box), colour, round(radius * scale), round(rim * scale)))

    def panel(
        self, box: Box, colour: str | None = PAPER, radius: float = 28, drop: float = DROP
    ) -> None:
        """Outlined and shadowed, like the art. With no colour, the caller fills it."""
        x, y, w, h = self.pixels(box)
        edge, fall = max(1, round(EDGE * self.scale)), round(drop * self.scale)
        r = min(round(radius * self.scale), w // 2, h // 2)
        self.marks.append(Slab((x, y, w, h + fall), INK, r, rim=edge + fall + 1))
        inside = (x + edge, y + edge, max(0, w - 2 * edge), max(0, h - 2 * edge))
        if colour:
            self.marks.append(Slab(inside, colour, max(0, r - edge)))

    def sprite(self, image: pygame.Surface, box: Box, alpha: float = 1) -> None:
        """Centres an image on a box."""
        w, h = image.size
        x = self._left(box) + box.w / 2
        area = (round(x * self.scale - w / 2), round(box.cy * self.scale - h / 2), w, h)
        if alpha > 0:
            self.marks.append(Sprite(area, image, min(255, round(alpha * 255))))

    def art(
        self,
        name: str,
        box: Box,
        *,
        tint: str | None = None,
        light: str | None = None,
        alpha: float = 1,
        zoom: float = 1,
        angle: float = 0,
    ) -> None:
        """A drawing, as large as fits the box. `tint` replaces its ink; `light` shades it all."""
        size = self.pixels(box)[2:]
        key = (name, size, tint, light)
        image = self.budget.drawing(key, functools.partial(images.art, *key), size)
        # Steps, so that an animation finds most of its frames already made.
        step = 1 if box.w <= _QUICK_SHAPES else 3
        zoom, angle = round(zoom * 24) / 24, round(angle / step) * step * self.placing[1]
        if image is None:
            self._keep_previous(box)
        elif zoom > 0:
            if zoom != 1 or angle:
                turn = functools.partial(_transformed, image, angle, zoom)
                image = self.images.get((key, zoom, angle), turn)
            self.sprite(image, box, alpha)

    def picture(self, media_id: str, box: Box) -> None:
        """A card's own picture, as large as fits the box. Not even a timed frame waits for it."""
        size = self.pixels(box)[2:]
        key, make = (media_id, size), functools.partial(card_media.picture, media_id, size)
        if not self.live or self.images.prepare(key, make, size, urgent=True):
            self._last_picture = media_id, self.images.get(key, make)
        else:
            self.budget.incomplete = True
            self.clock.wake(self.clock.now)
        if self._last_picture and self._last_picture[0] == media_id:
            image = self._last_picture[1]  # perhaps still at its size on the screen before
            if image.width <= size[0] and image.height <= size[1]:
                self.sprite(image, box)

    def shapes(self, svg: str, box: Box) -> None:
        side = min(self.pixels(box)[2:])
        make = functools.partial(images.drawing, svg, side)
        if side <= _QUICK_SHAPES * self.scale:
            self.sprite(self.images.get((svg, side), make), box)
        elif (image := self.budget.drawing((svg, side), make, (side, side))) is not None:
            self.sprite(image, box)
        else:
            self._keep_previous(box)

    def _keep_previous(self, box: Box) -> None:
        """Until a drawing is ready, the one that it replaces stays up, so that nothing blinks."""
        self.clock.wake(self.clock.now)
        wanted = pygame.Rect(self.pixels(box))
        middle, before = pygame.Rect(wanted.center, (1, 1)), self._marks_before
        for index in reversed(middle.collidelistall([mark.area for mark in before])):
            there = pygame.Rect((mark := before[index]).area)
            fills = min(abs(there.w - wanted.w), abs(there.h - wanted.h)) <= 1
            if fills and isinstance(mark, Sprite) and math.dist(there.center, wanted.center) < 3:
                self.marks.append(mark)
                return

    def prepare(self, name: str, box: Box) -> None:
        """Gets a drawing ready that a later frame will want at this size."""
        key = (name, size := self.pixels(box)[2:], None, None)
        if self.live:
            self.images.prepare(key, functools.partial(images.art, *key), size)

    def rehearse(self, draw: Callable[..., object], *arguments: object) -> None:
        """Calls ``draw(c, *arguments)`` unseen, between frames, so that all it draws is ready.

        Ask in every frame while it may be wanted, and not from within a part. A painter that
        rehearses must include all that guests race for: see ``FrameBudget.start_frame``.
        """
        self.preloads.append((draw, arguments))

    def run_preloads(self) -> bool:
        """Says whether all is ready. It does no more work than a frame."""
        frame = self.marks, self.written, self.parts, self.parts_before
        reads = self.clock.reset_reads()
        self.marks, self.written, self.parts, self.parts_before = [], [], {}, {}
        try:
            with self.budget.preloading():
                for draw, arguments in self.preloads:
                    draw(self, *arguments)
        finally:
            self.marks, self.written, self.parts, self.parts_before = frame
            self.clock.reads = reads
        return not self.budget.incomplete

    def font_size(self, size: int) -> int:
        """In pixels."""
        return _font_sizes(size, self.scale)[0]

    def measure(self, text: str, style: Style, within: Box | None = None) -> tuple[float, float]:
        """The width and height of a box that holds the text as it would be set."""
        fitted, rim = self._fit(text, self.pixels(within or Box(0, 0, 9999, 300)), style)
        wide = max(
            (
                lines.width(line, fitted.size, style.bold, fitted.right_to_left)
                for page in fitted.pages
                for line in page
            ),
            default=0,
        )
        tall = len(fitted.pages[0]) * lines.height(fitted.size)
        return (wide + 2 * rim + 2) / self.scale, (tall + 1) / self.scale

    def fits(self, text: str, box: Box, style: Style) -> bool:
        """Whether all of it shows at once."""
        return len(self._fit(text, self.pixels(box), style)[0].pages) == 1

    def is_a_name(self, text: str) -> bool:
        return text in self._names

    def _words(self, text: str) -> str:
        """A Text is its own English, so most need no wording."""
        as_it_is = self.wording.code == "en" and not self.wording.short_names and text.isascii()
        return text if as_it_is else self.wording(text)

    def _fit(self, text: str, area: Area, style: Style) -> tuple[Fitted, int]:
        sizes = _font_sizes(style.size, self.scale)
        rim = outline(sizes[0]) if style.outlined else 0
        room, words = (area[2] - 2 * rim, area[3]), self._words(text)
        if self.is_a_name(text):
            return fit_name(words, room, sizes, style.bold), rim
        return fit(words, room, sizes, style.bold, style.quoted), rim

    def text(self, text: str, box: Box, style: Style, align: Align = "centre") -> None:
        """Sets text in the middle of a box's height. What does not fit turns pages by itself."""
        x, y, w, h = area = self.pixels(box)
        fitted, margin = self._fit(text, area, style)
        size, pages, backwards = fitted
        page = pages[0]
        if len(pages) > 1:
            reading = 2 + 0.07 * sum(map(len, page))
            page = pages[self.clock.page(("page", text, w), len(pages), reading)]
        left_side = float(self.mirrored)
        share = {"left": left_side, "centre": 0.5, "right": 1 - left_side, "start": backwards}[
            align
        ]
        step = lines.height(size)
        top = y + (h - step * len(page)) // 2
        rim = outline(size) if style.outlined else 0
        letters, behind = [], []
        for row, line in enumerate(page):
            image = self.budget.line((line, size, style.bold, backwards, style.colour, 0))
            edge = self.budget.line((line, size, style.bold, backwards, INK, rim)) if rim else image
            if image is None or edge is None:
                continue
            left = x + margin + round((w - 2 * margin - image.width) * share)
            letters.append(Sprite((left, top + row * step, *image.size), image))
            for fall in (rim * 2 // 3, 0) if rim else ():
                behind.append(Sprite((left - rim, top + row * step - rim + fall, *edge.size), edge))
        if len(letters) < len(page):  # Until all of it is set, what it replaces stays up.
            self.clock.wake(self.clock.now)
            old = next((each for each in self._written_before if each.box == area), None)
            letters, behind = ([*old.lines], [*old.outlines]) if old else ([], [])
        self.marks += behind + letters
        said = self._words(text)
        self.written.append(
            Written(said, area, fitted, style.colour, tuple(letters), tuple(behind), text)
        )


@functools.lru_cache(maxsize=128)
def _font_sizes(largest: float, scale: float) -> tuple[int, ...]:
    """In pixels: this size, then the steps by which text shrinks. Nothing is below SMALL."""
    sizes = (max(SMALL, largest), *(size for size in SIZES if size < largest))
    return tuple(max(4, math.ceil(size * scale - 1e-6)) for size in sizes)


def outline(size: int) -> int:
    """How thick it is around letters of this size, in pixels."""
    return max(2, round(size * 0.085))


def _transformed(image: pygame.Surface, angle: float, zoom: float) -> pygame.Surface:
    if angle:
        return pygame.transform.rotozoom(image, angle, zoom)
    return pygame.transform.smoothscale_by(image, zoom)


P = ParamSpec("P")
R = TypeVar("R")


def part(draw: Callable[Concatenate[Canvas, P], R]) -> Callable[Concatenate[Canvas, P], R]:
    """Repeats the last frame's marks if the arguments are equal and no scheduled frame is due.

    Laying out a crowded screen in Python costs more than painting it.
    Give a part only what it shows, and let it ask the clock before it depends on the time.
    """

    @functools.wraps(draw)
    def repeating(c: Canvas, /, *args: P.args, **kwargs: P.kwargs) -> R:
        clock, drawn = c.clock, c.parts.setdefault(draw, [])
        before = c.parts_before.get(draw, [])
        given = (args, kwargs, clock.calm, c.placing)
        old = before[len(drawn)] if len(drawn) < len(before) else None
        if old and old.given == given and old.reads.still_valid(clock.now):
            c.marks += old.marks
            c.written += old.written
            c.targets += old.targets
        else:
            marks, written, outer = len(c.marks), len(c.written), clock.reset_reads()
            targets, siblings = len(c.targets), (c.parts, c.parts_before)
            c.parts, c.parts_before = {}, old.inner if old else {}
            result = draw(c, *args, **kwargs)
            made = c.marks[marks:], c.written[written:], c.targets[targets:]
            old = Part(given, *made, clock.reads, result, c.parts)
            clock.reads, (c.parts, c.parts_before) = outer, siblings
        clock.reads.add(old.reads)
        drawn.append(old)
        return cast(R, old.result)

    return repeating
