"""What the table and the speech process send each other, as one line of JSON each."""

from typing import NamedTuple

from msgspec import Struct


class Sentence(NamedTuple):
    language: str
    words: str


class SpeechRequest(Struct, frozen=True):
    """It replaces the last one, so nothing is made that the game has left behind."""

    now: tuple[Sentence, ...] = ()
    soon: tuple[Sentence, ...] = ()


class VoiceReady(Struct, tag=True):
    """Comes first, and again whenever an engine has failed."""

    languages: frozenset[str]


class Clip(Struct, tag=True):
    sentence: Sentence
    file: str | None = None
    wav: bytes | None = None
    """The sound itself, where the cache could not take it. With neither, it could not be made."""


SpeechReport = VoiceReady | Clip
