"""The table's own recordings and their scores. A game's are in that game's ``sounds`` folder."""

from partytable.table.views.cues import Sound
from partytable.table.views.view import SEAT_NAMES

BY_SEAT = frozenset({Sound.JOIN, Sound.TAKE, Sound.TURN})
"""Pitched by seat, so that guests hear who is meant without looking up."""

Voice = tuple[Sound, int]
"""A sound and a seat, which is 0 where all seats sound alike."""

VOICES: tuple[Voice, ...] = tuple(
    (sound, seat) for sound in Sound for seat in range(len(SEAT_NAMES) if sound in BY_SEAT else 1)
)


def file_name(voice: Voice) -> str:
    sound, seat = voice
    return f"{sound.value}{seat if sound in BY_SEAT else ''}.wav"
