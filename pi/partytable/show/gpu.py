"""A window whose picture stays on the GPU, so that only what has changed is sent there."""

import ctypes
import os
from collections.abc import Sequence
from contextlib import suppress
from ctypes import c_int, c_uint32, c_void_p

import pygame
from pygame._sdl2 import sdl2, video

_ACCELERATED = 2
_REFRESH = 60


class _Mode(ctypes.Structure):
    _fields_ = (("format", c_uint32), ("w", c_int), ("h", c_int), ("hz", c_int), ("own", c_void_p))


class _Tv:
    """The two calls that a TV needs, and that Pygame's renderer cannot make."""

    def __init__(self, window: pygame.Window) -> None:
        self._sdl = sdl = ctypes.CDLL(pygame.display.__file__)  # which leads to Pygame's own SDL
        sdl.SDL_GetWindowFromID.restype = sdl.SDL_GetRenderer.restype = c_void_p
        self._window = c_void_p(sdl.SDL_GetWindowFromID(window.id))

    def set_mode(self, size: tuple[int, int]) -> None:
        """Left alone, SDL keeps the console's rate, which is 30 on a Pi 4 with a 4K TV."""
        self._sdl.SDL_SetWindowDisplayMode(self._window, ctypes.byref(_Mode(0, *size, _REFRESH)))

    def present(self) -> None:
        """Pygame would hold Python's lock while it waits for the TV.

        In a motion that is nearly always, so each sound would come a frame late.
        """
        self._sdl.SDL_RenderPresent(c_void_p(self._sdl.SDL_GetRenderer(self._window)))


class GpuWindow:
    """Raises pygame.error where there is no GPU to be had."""

    def __init__(self, title: str, size: tuple[int, int], tv: bool) -> None:
        os.environ.setdefault("SDL_RENDER_SCALE_QUALITY", "linear")
        self.window = pygame.Window(title, size, resizable=not tv)
        self._texture: video.Texture | None = None
        self._tv = _Tv(self.window) if tv else None
        try:
            if self._tv:
                self._tv.set_mode(size)
                self.window.set_fullscreen()
            # A desktop gets no vsync, because its keys are stamped by the thread that would wait.
            self.renderer, self._renderer = _renderer(self.window, vsync=tv)
        except pygame.error:
            self.window.destroy()
            raise

    def show(self, picture: pygame.Surface, areas: Sequence[pygame.Rect]) -> None:
        try:
            if self._texture and self._texture.get_rect() == picture.get_rect():
                for area in areas:
                    # Given a Rect, pygame-ce 2.5.9 puts the pixels in the corner.
                    self._texture.update(picture.subsurface(area), (*area.topleft, *area.size))
            else:  # It takes the picture's own format, so that no update needs converting.
                self._texture = video.Texture.from_surface(self._renderer, picture)
            self._renderer.clear()
            self._texture.draw()
        except sdl2.error as error:
            raise pygame.error(str(error)) from None
        (self._tv or self._renderer).present()

    def close(self) -> None:
        del self._texture, self._renderer  # They must go before their window.
        self.window.destroy()


def _renderer(window: pygame.Window, vsync: bool) -> tuple[str, video.Renderer]:
    """The first that works, with its name."""
    for index, driver in enumerate(video.get_drivers()):
        if driver.flags & _ACCELERATED:
            with suppress(sdl2.error):
                return driver.name, video.Renderer(window, index, accelerated=True, vsync=vsync)
    raise pygame.error("there is no GPU")
