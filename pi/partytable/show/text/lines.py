"""One line of text: its runs from left to right, its width and its pixels."""

import functools
import itertools
import re
from typing import NamedTuple

import pygame

from partytable.show.text import fonts
from partytable.show.text.characters import is_emoji, levels
from partytable.text.letters import LRM, RLM, clusters, unmarked

LEADING = 1.2
"""A line's height, in font sizes."""
_BASELINE = 0.95


class Run(NamedTuple):
    """Characters in reading order that share a font and a direction."""

    text: str
    face: str
    level: int


@functools.lru_cache(maxsize=2048)
def runs(line: str, bold: bool, right_to_left: bool) -> tuple[Run, ...]:
    """The runs of a cleaned line, from left to right."""
    if not right_to_left and (line.isascii() or rough_width(line, bold) is not None):
        return (Run(line, fonts.main_face(bold), 0),) if line else ()
    level_at = levels(line, right_to_left)
    pieces: list[Run] = []
    at = 0
    for word in re.findall(" |[^ ]+", line):
        parts = clusters(word)
        shared = fonts.face_for_word(unmarked("".join(p for p in parts if not is_emoji(p))), bold)
        for part in parts:
            if part not in (LRM, RLM):
                usual = shared and not is_emoji(part)
                face = shared if usual else fonts.face_for_cluster(part, bold)
                pieces.append(Run(part if face else "\ufffd", face or fonts.SYMBOLS, level_at[at]))
            at += len(part)
    ordered = [
        Run("".join(piece.text for piece in group), face, level)
        for (face, level), group in itertools.groupby(pieces, lambda p: (p.face, p.level))
    ]
    for level in range(max(level_at, default=0), 0, -1):  # Rule L2 of the bidi algorithm.
        spans = itertools.groupby(ordered, functools.partial(_reaches, level))
        ordered = [run for turn, span in spans for run in list(span)[:: -1 if turn else 1]]
    return tuple(ordered)


def _reaches(level: int, run: Run) -> bool:
    return run.level >= level


def _font(run: Run, size: int, outline: int = 0) -> pygame.font.Font:
    font = fonts.font(run.face, size, outline)
    font.set_script("Latn" if run.text.isascii() else _script(run.text))
    font.set_direction(pygame.DIRECTION_RTL if run.level % 2 else pygame.DIRECTION_LTR)
    return font


def _script(text: str) -> str:
    import uharfbuzz  # slow to load

    buffer = uharfbuzz.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    return buffer.script or "Latn"


@functools.lru_cache(maxsize=4096)
def width(line: str, size: int, bold: bool, right_to_left: bool = False) -> int:
    return sum(_font(run, size).size(run.text)[0] for run in runs(line, bold, right_to_left))


@functools.lru_cache(maxsize=2048)
def rough_width(text: str, bold: bool) -> float | None:
    """In font sizes, without kerning. None unless all is in the main face, and needs no shaping."""
    try:
        return sum(map(_advances(bold).__getitem__, text))
    except KeyError:
        return None


@functools.cache
def _advances(bold: bool) -> dict[str, float]:
    size = 200
    letters = "".join(map(chr, range(32, 127))) + "’‘“”…–·¿¡áéíóúñü"
    measures = fonts.font(fonts.main_face(bold), size).metrics(letters)
    return {c: each[4] / size for c, each in zip(letters, measures, strict=True) if each}


def height(size: int) -> int:
    return round(size * LEADING)


def render(
    line: str, size: int, bold: bool, right_to_left: bool, colour: str, outline: int = 0
) -> pygame.Surface:
    """The line's letters or, given an outline, only the thicker shape that goes behind them."""
    extent = (width(line, size, bold, right_to_left) + 2 * outline, height(size) + 2 * outline)
    placed, x = [], 0
    for run in runs(line, bold, right_to_left):
        plain = _font(run, size)
        advance, tall = plain.size(run.text)
        if advance and not (outline and run.face == fonts.EMOJI):
            letters = _font(run, size, outline).render(run.text, True, colour)
            # SDL makes room above for stacked accents, which lowers the baseline.
            raised = tall - plain.get_height() if _is_tall(run) else 0
            top = round(size * _BASELINE) - plain.get_ascent() - max(0, raised)
            placed.append((letters, (x, top)))
        x += advance
    if len(placed) == 1:  # Most lines. A copy would cost as much as setting the letters did.
        letters, (x, top) = placed[0]
        if x == 0 and letters.get_rect().contains(area := (0, -top, extent[0], 1)):
            return letters.subsurface(letters.get_rect().clip(*area[:3], extent[1]))
    image = pygame.Surface(extent, pygame.SRCALPHA)
    image.fblits(placed, pygame.BLEND_RGBA_MAX)
    return image


def _is_tall(run: Run) -> bool:
    return not run.text.isascii() and run.level % 2 == 0 and run.face != fonts.EMOJI
