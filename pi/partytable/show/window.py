"""The display: a resizable window on a desktop, the whole TV on a Pi."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pygame

from partytable.show import images

if TYPE_CHECKING:
    from partytable.show.gpu import GpuWindow

MODEL = Path("/proc/device-tree/model")
_TITLE = "Party Table"
_INVISIBLE = ("offscreen", "dummy", "evdev")
_HANDS = (pygame.MOUSEMOTION, pygame.KEYDOWN)
_UNCOVERED = (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED, pygame.VIDEORESIZE)
_GPU_RESET = (pygame.RENDER_DEVICE_RESET, pygame.RENDER_TARGETS_RESET)


class Quality(NamedTuple):
    """How large and how often this box can afford to draw."""

    lines: int
    """The most. A larger screen gets this picture scaled up."""
    rate: int
    """Frames a second."""


DESKTOP, STRONG_PI, WEAK_PI = Quality(4320, 60), Quality(1080, 60), Quality(720, 30)


class NoDisplay(Exception):
    """There is nowhere to draw, for now. A TV may yet be switched on."""


class Window:
    """Closed until it is opened. Use it from the main thread only."""

    def __init__(self, size: tuple[int, int] | None = None, full_screen: bool = False) -> None:
        self._size = size
        self._full_screen = full_screen
        self._gpu: GpuWindow | None = None
        self._picture: pygame.Surface | None = None
        self._stale = True
        self.quality = _quality()
        self.is_open = False

    def open(self) -> None:
        """Opens the display afresh, since KMSDRM does not notice a TV that comes back."""
        self.close()
        # Otherwise a flip returns when it is only queued, and a card is stamped a frame early.
        os.environ.setdefault("SDL_VIDEO_DOUBLE_BUFFER", "1")
        try:
            pygame.display.init()
            driver = pygame.display.get_driver().lower()
            if driver in _INVISIBLE and driver not in os.getenv("SDL_VIDEODRIVER", "").lower():
                raise NoDisplay("no display was found")
            self.on_desktop = driver != "kmsdrm"
            if driver not in _INVISIBLE:
                self._open_on_the_gpu()
            self._set_mode()
            if not self.on_desktop:
                # KMSDRM changes the TV's mode at the first flip, and throws that picture away.
                self.flip()
                self._stale = True
            self.is_open = True
        except (pygame.error, NoDisplay) as error:
            self.close()
            raise NoDisplay(str(error)) from None

    def _open_on_the_gpu(self) -> None:
        from partytable.show.gpu import GpuWindow

        with suppress(pygame.error):
            self._gpu = GpuWindow(_TITLE, self._wanted_size(), tv=not self.on_desktop)
        if self.on_desktop:
            set_icon = self._gpu.window.set_icon if self._gpu else pygame.display.set_icon
            set_icon(images.art("logo", (64, 64)))

    def _wanted_size(self) -> tuple[int, int]:
        desktop, lines = pygame.display.get_desktop_sizes()[0], self.quality.lines
        if self.on_desktop:
            return self._size or _comfortable(desktop)
        lines = min(lines, STRONG_PI.lines)  # A 4K TV scales this up by itself.
        return self._size or ((lines * 16 // 9, lines) if desktop[1] > lines else desktop)

    def _set_mode(self) -> None:
        if self._gpu is None:
            self._set_mode_without_a_gpu()
        elif self.on_desktop and self._full_screen:
            self._gpu.window.set_fullscreen(desktop=True)
        elif self.on_desktop:
            self._gpu.window.set_windowed()
        pygame.mouse.set_visible(self.on_desktop and not self._full_screen)
        self._stale = True

    def _set_mode_without_a_gpu(self) -> None:
        pygame.display.set_caption(_TITLE)
        if not self.on_desktop:
            pygame.display.set_mode(self._wanted_size(), pygame.FULLSCREEN)
        elif self._full_screen:
            pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
        else:
            pygame.display.set_mode(self._wanted_size(), pygame.RESIZABLE)

    @property
    def renderer(self) -> str:
        """Such as ``opengl``."""
        return self._gpu.renderer if self._gpu else "none"

    @property
    def surface(self) -> pygame.Surface:
        """Ask each frame: resizing replaces it."""
        if self._gpu is None:
            if (surface := pygame.display.get_surface()) is None:
                raise NoDisplay("the display is closed")
            return surface
        w, h = self._gpu.window.size
        if h > self.quality.lines and not self._size:
            w, h = w * self.quality.lines // h, self.quality.lines
        if self._picture is None or self._picture.size != (w, h):
            self._picture, self._stale = pygame.Surface((w, h), depth=32), True
        return self._picture

    def flip(self, changed: Sequence[pygame.Rect] | None = None) -> int:
        """Shows these parts of the surface, or all of it, and returns how many bytes that sent.

        On a TV it returns when the picture has begun to go down the cable.
        """
        surface = self.surface
        whole = surface.get_rect()
        areas = [whole] if changed is None or self._stale else [a.clip(whole) for a in changed]
        areas, self._stale = [area for area in areas if area], False
        try:
            if areas and self._gpu:
                self._gpu.show(surface, areas)
            elif areas == [whole]:
                pygame.display.flip()
            elif areas:
                pygame.display.update(areas)
        except pygame.error as error:
            raise NoDisplay(str(error)) from None
        return sum(4 * area.w * area.h for area in areas)

    def handle(self, event: pygame.event.Event) -> bool:
        """Acts on F11. Says whether the event calls for a new frame."""
        if event.type == pygame.KEYDOWN and event.key == pygame.K_F11 and self.on_desktop:
            if not (self._full_screen or self._gpu):
                self._size = self.surface.size
            self._full_screen = not self._full_screen
            self._set_mode()
            return True
        if self.on_desktop and self._full_screen and event.type in _HANDS:
            pygame.mouse.set_visible(event.type == pygame.MOUSEMOTION)
        uncovered = event.type in _UNCOVERED or event.type in _GPU_RESET
        self._stale |= uncovered
        return uncovered

    def on_the_surface(self, point: tuple[int, int]) -> tuple[float, float]:
        """The mouse's place in the window, which may show the surface enlarged."""
        scale = self.surface.height / max(1, self._gpu.window.size[1]) if self._gpu else 1
        return point[0] * scale, point[1] * scale

    def close(self) -> None:
        if self._gpu:
            self._gpu.close()
        self._gpu = self._picture = None
        self.is_open = False
        pygame.display.quit()


def _quality() -> Quality:
    try:
        model = MODEL.read_text("ascii", errors="replace")
    except OSError:
        return DESKTOP
    # Any other small board is taken to be as strong as a Pi 4.
    is_weak = re.match(r"Raspberry Pi(?! (Compute Module )?[4-9])", model)
    return WEAK_PI if is_weak else STRONG_PI


def _comfortable(desktop: tuple[int, int]) -> tuple[int, int]:
    if pygame.display.get_driver() in _INVISIBLE:
        return 1280, 720
    sizes = ((1920, 1080), (1600, 900), (1280, 720), (960, 540))
    return next((s for s in sizes if s[0] < desktop[0] and s[1] < desktop[1] - 40), (640, 360))
