"""Which voices this table has. Everything for speech is kept in the home folder's ``voice``."""

import os
import shutil
import sys
from pathlib import Path

ENGINE_VARIABLE = "PARTYTABLE_VOICE"
"""``espeak`` or ``off`` overrides the choice of engine."""
LEAST_MEMORY = 700_000_000
"""Piper takes up to 250 MB, which a Zero 2 W cannot spare."""
BEYOND_ESPEAK = frozenset({"ar", "fa", "he", "ur"})
"""These are written without their vowels, which espeak-ng cannot supply."""
HOW_TO_GET_ONE = "Fetch one with: partytable voice get"


class Voices:
    def __init__(self, home: Path) -> None:
        self.home, self.folder = home, home / "voice"
        self.engine = self.folder / f"engine-{sys.implementation.cache_tag}"
        """Piper's packages. They are compiled for one version of Python."""
        self.models = self.folder / "models"
        """Holds a folder for each language, with that language's Piper voice in it."""
        self.cache = self.folder / "cache"
        """The clips. The store empties it when a person is deleted."""

    def lexicon(self, language: str) -> Path:
        return self.home / ("lexicon.txt" if language == "en" else f"lexicon-{language}.txt")

    def piper(self) -> dict[str, Path]:
        """Each language's model, where Piper can run."""
        if why_not_piper() or not os.path.isdir(self.engine):
            return {}
        return {model.parent.name: model for model in sorted(self.models.glob("*/*.onnx"))}

    def state(self) -> tuple[object, ...]:
        """Empty with no engine at all. Changes when a voice arrives or a lexicon is edited."""
        try:
            files = [*(model.parent for model in self.piper().values()), *filter(None, [espeak()])]
            lexicons = sorted(self.home.glob("lexicon*.txt")) if files else []
            return tuple((file, file.stat().st_mtime_ns) for file in (*files, *lexicons))
        except OSError:
            return ()

    def describe(self) -> list[str]:
        lines = [f"{language}: Piper, {model.stem}" for language, model in self.piper().items()]
        if espeak():
            lines.append(f"{'other' if lines else 'most'} languages: espeak-ng, but not Hebrew")
        lines = lines or ["no voice: the screen asks a player to read aloud"]
        if "en" not in self.piper():
            lines.append(why_not_piper() or f"Piper has no English voice yet. {HOW_TO_GET_ONE}")
        return lines


def why_not_piper() -> str | None:
    import psutil  # slow to load, and the lobby does not need it

    if (chosen := os.environ.get(ENGINE_VARIABLE)) in ("espeak", "off"):
        return f"Piper is not used, since {ENGINE_VARIABLE} is {chosen}."
    if psutil.virtual_memory().total < LEAST_MEMORY:
        return "This machine has too little memory for Piper, so only espeak-ng can speak."
    return None


def espeak() -> Path | None:
    found = os.environ.get(ENGINE_VARIABLE) != "off" and shutil.which("espeak-ng")
    return Path(found) if found else None
