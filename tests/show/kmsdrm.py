"""The dummy video driver, made to behave as SDL's KMSDRM does with a 4K TV."""

import pygame


class Kmsdrm:
    """The first flip after a new mode only sets that mode, and its picture is lost."""

    def __init__(self, monkeypatch):
        self.modes, self.shown, self._pending = [], [], None
        self._open = pygame.display.set_mode
        monkeypatch.setattr(pygame.display, "get_driver", lambda: "KMSDRM")
        monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(3840, 2160)])
        monkeypatch.setattr(pygame.display, "set_mode", self._set_mode)
        monkeypatch.setattr(pygame.display, "flip", self._flip)

    def _set_mode(self, size, flags):
        self._pending = size
        return self._open(size)

    def _flip(self):
        if self._pending:
            self.modes.append(self._pending)
            self._pending = None
        else:
            self.shown.append(pygame.display.get_surface().copy())
