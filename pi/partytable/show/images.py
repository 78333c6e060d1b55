"""Turns drawings into pixels. Any thread may."""

import io
import math
from collections.abc import Iterator

import pygame

from partytable.show import assets
from partytable.show.theme import INK

_PIXELS_AT_A_TIME = 30_000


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
