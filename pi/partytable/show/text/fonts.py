"""Finds a font for each character, since SDL has no fallback of its own."""

import functools

import pygame

from partytable.show.text.characters import attaches, is_emoji
from partytable.text.coverage import SHIPPED, characters_of, system_face

EMOJI = str(SHIPPED / "Twemoji.ttf")
SYMBOLS = str(SHIPPED / "DejaVuSans.ttf")
_BOLD, _PLAIN = (
    tuple(str(SHIPPED / f"{name}.ttf") for name in names)
    for names in (
        ("Fredoka-SemiBold", "Rubik-SemiBold", "DejaVuSans-Bold"),
        ("Fredoka-Medium", "Rubik-Regular", "DejaVuSans"),
    )
)


def main_face(bold: bool) -> str:
    return (_BOLD if bold else _PLAIN)[0]


@functools.lru_cache(maxsize=64)
def font(face: str, size: int, outline: int = 0) -> pygame.font.Font:
    pygame.font.init()
    opened = pygame.font.Font(face, size)
    opened.outline = outline
    return opened


def face_for_word(word: str, bold: bool) -> str | None:
    """One face for all of a word, so that its accented letters match the others."""
    if word.isascii():
        return main_face(bold)
    faces = _BOLD if bold else _PLAIN
    if any("\u0591" <= c <= "\u05f4" for c in word):
        faces = faces[1:]  # Fredoka has Hebrew, but its vowel points collide.
    return next((face for face in faces if all(_has(face, c) for c in word)), None)


def face_for_cluster(cluster: str, bold: bool) -> str | None:
    if is_emoji(cluster) and _has(EMOJI, cluster[0]):
        return EMOJI
    return (
        face_for_word(cluster, bold)
        or face_for_word(cluster[0], bold)
        or (EMOJI if _has(EMOJI, cluster[0]) else system_face(cluster[0]))
    )


def _has(face: str, character: str) -> bool:
    """pygame.font cannot say: it reports the "missing" box as if it were the character."""
    if attaches(character) and not "\u0300" <= character < "\u2000":
        return True
    return ord(character) in characters_of(face)
