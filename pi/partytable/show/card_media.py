"""A card's own picture and sound. A view holds only their ids, and the bytes are read here.

Reading and decoding happen on the art threads and the sound thread, never inside a frame.
"""

import io
import logging
from collections.abc import Callable

import pygame

from partytable import plugins
from partytable.show import images
from partytable.show.music import DUCKED
from partytable.show.sound import CARD_CHANNEL
from partytable.signals.events import MS, SECOND

log = logging.getLogger("partytable")
Source = Callable[[str], bytes | None]

WAIT_FOR_THE_VOICE = 8 * SECOND
"""A sound starts once its question has been read, or after this long."""
PAUSE = 2 * SECOND
PLAYS, REPEATS_WITHIN = 3, 20 * SECOND
"""A short sound is easy to miss, so it comes again, for as long as it would end in this time."""
_FADE_MS = 200
_POLL = 100 * MS

_source: Source = plugins.shipped_media


def read_from(source: Source) -> None:
    """For the host's cards: those that ship are found anyway. It must suit any thread."""
    global _source
    _source = source


def picture(media_id: str, size: tuple[int, int]) -> pygame.Surface:
    """As large as fits the size. A warning sign stands in for one that is lost."""
    data = _source(media_id) or b""
    try:
        if media_id.endswith(".svg"):
            return images.from_svg(data.decode(errors="replace"), size)
        loaded = pygame.image.load(io.BytesIO(data))
    except pygame.error as error:
        log.warning("The picture %s cannot be shown: %s", media_id, error)
        return images.art("warning", (size[0] // 2, size[1] // 2))
    whole = pygame.Surface(loaded.size, pygame.SRCALPHA)
    images.lay(whole, loaded, (0, 0))
    fitted = loaded.get_rect().fit((0, 0, *size))
    return pygame.transform.smoothscale(whole, (max(1, fitted.w), max(1, fitted.h)))


class CardSound:
    """Plays the sound of the card that is asked. Only for the thread that opened the mixer."""

    def __init__(self) -> None:
        self._id = ""
        self._sound: pygame.mixer.Sound | None = None
        self._since = self._next_at = 0
        self._plays_left = 0
        self._has_begun = False
        self.deadline: int | None = None

    def run(self, now: int, media_id: str, gain: float, voice_is_busy: bool) -> None:
        """``media_id`` is empty while no sound is wanted."""
        if media_id != self._id:
            self._change_to(media_id, now)
        self.deadline = None
        if self._sound is None:
            return
        self._sound.set_volume(gain * (DUCKED if voice_is_busy else 1))
        if not self._plays_left:
            return
        waits = voice_is_busy and not self._has_begun and now < self._since + WAIT_FOR_THE_VOICE
        if now >= self._next_at and not waits:
            pygame.mixer.Channel(CARD_CHANNEL).play(self._sound)
            self._has_begun, self._plays_left = True, self._plays_left - 1
            self._next_at = now + _length(self._sound) + PAUSE
        self.deadline = max(self._next_at, now + _POLL)

    def _change_to(self, media_id: str, now: int) -> None:
        if self._sound is not None:
            pygame.mixer.Channel(CARD_CHANNEL).fadeout(_FADE_MS)
        self._id, self._sound, self._has_begun = media_id, None, False
        self._since = self._next_at = now
        if not media_id:
            return
        try:
            self._sound = pygame.mixer.Sound(io.BytesIO(_source(media_id) or b""))
        except pygame.error as error:
            log.warning("The sound %s cannot be played: %s", media_id, error)
            return
        fitting = (REPEATS_WITHIN + PAUSE) // (_length(self._sound) + PAUSE)
        self._plays_left = max(1, min(PLAYS, fitting))


def _length(sound: pygame.mixer.Sound) -> int:
    return round(sound.get_length() * SECOND)
