"""Which of this box's fonts has a character, and what to install if none does. Needs no Pygame."""

import functools
import unicodedata
from collections.abc import Container, Iterable
from pathlib import Path

from partytable.text.values import Listed, Text

SHIPPED = Path(__file__).parents[1] / "fonts"
SYSTEM_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "/System/Library/Fonts",
    "C:/Windows/Fonts",
)
_UNWANTED = ("italic", "oblique", "light", "thin", "black", "emoji", "resort")
_SECOND_BEST = ("serif", "mono", "bold", "looped")
_EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO", "IDEOGRAPHIC", "FULLWIDTH")


def font_advice(texts: Iterable[str]) -> Text | None:
    """What to tell a host who types or imports these, if the TV could not show their letters."""
    lacking: dict[str, str] = {}
    for character in sorted({c for text in texts if not text.isascii() for c in text}):
        package = "fonts-noto-cjk" if _script(character) == "CJK" else "fonts-noto-core"
        if character.isalpha() and package not in lacking and not _can_be_drawn(character):
            lacking[package] = character
    if not lacking:
        return None
    return Text(
        "The TV has no font for letters such as {letters}. "
        "Run “{command}” on the box, and start the table again.",
        letters=Listed(lacking.values()),
        command=f"sudo apt install {' '.join(lacking)}",
    )


@functools.lru_cache(maxsize=4096)
def system_face(character: str) -> str | None:
    """A font that is named after the character's script is tried first."""
    if unicodedata.category(character) in ("Cn", "Co", "Cs"):
        return None
    faces = _system_faces(_script(character).lower())
    return next((face for face in faces if ord(character) in characters_of(face)), None)


def _can_be_drawn(character: str) -> bool:
    return any(ord(character) in each for each in _shipped()) or bool(system_face(character))


def _script(character: str) -> str:
    script = unicodedata.name(character, "?").replace("-", " ").split()[0]
    return "CJK" if script in _EAST_ASIAN else script


@functools.cache
def _shipped() -> list[Container[int]]:
    return [characters_of(str(path)) for path in SHIPPED.glob("*.ttf")]


@functools.lru_cache(maxsize=16)
def _system_faces(script: str) -> list[str]:
    def rank(path: Path) -> tuple[bool, int, str]:
        name = path.name.lower()
        return script not in name, sum(word in name for word in _SECOND_BEST), name

    return [str(path) for path in sorted(_system_files(), key=rank)]


@functools.cache
def _system_files() -> list[Path]:
    return [
        path
        for folder in SYSTEM_FOLDERS
        for path in Path(folder).expanduser().rglob("*.[ot]t[fc]")
        if not any(word in path.name.lower() for word in _UNWANTED)
    ]


@functools.lru_cache(maxsize=16)
def characters_of(face: str) -> Container[int]:
    import uharfbuzz

    try:
        characters: Container[int] = uharfbuzz.Face(uharfbuzz.Blob.from_file_path(face)).unicodes
    except (OSError, uharfbuzz.HarfBuzzError):
        return ()
    return characters
