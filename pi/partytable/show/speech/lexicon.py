"""How words are said where the engine would guess wrongly: ``latke = LAHT-kuh``."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from partytable.decks.encoding import text_of
from partytable.errors import BadInput
from partytable.show.speech import respelling
from partytable.show.speech.numerals import spelt_out

BUILT_IN = Path(__file__).with_name("lexicon.txt")
FORMAT = "1"
LARGEST = 200_000
"""Bytes: some thousands of words."""


@dataclass(frozen=True)
class Respelt:
    syllables: str


Script = tuple[str | Respelt, ...]
"""A sentence as an engine is given it."""


class Lexicon:
    """The built-in English entries, and over them the host's. A bad line spoils only itself."""

    def __init__(self, language: str, hosts_file: Path) -> None:
        self._english = language == "en"
        self._entries: dict[str, str | Respelt] = {}
        self.problems: list[BadInput] = []
        if self._english:
            self._read(BUILT_IN)
        self._read(hosts_file)
        words = "|".join(map(re.escape, sorted(self._entries, key=len, reverse=True))) or "(?!)"
        ending = "'s|(?<=[sc]h)es|(?<!s)s|" if self._english else ""
        self._known = re.compile(rf"(?<!\w)({words})({ending})(?!\w)", re.IGNORECASE)

    def script(self, sentence: str) -> Script:
        before, *rest = self._known.split(_plain(sentence))
        script: list[str | Respelt] = []
        plain, respelt = before, ""  # the text since the last respelt word, and that word
        for word, ending, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            said = self._entries.get(word.lower(), word)
            if isinstance(said, Respelt):
                script.append(self._spelt_out(plain, respelt))
                script.append(Respelt(said.syllables + _s(said.syllables) * bool(ending)))
                plain, respelt = after, word
            else:
                plain += f"{said}{ending}{after}"
        return tuple(filter(None, (*script, self._spelt_out(plain, respelt))))

    def _spelt_out(self, text: str, word_before: str) -> str:
        return spelt_out(text, word_before) if self._english else text

    def _read(self, file: Path) -> None:
        try:
            lines = lines_of(file)
        except BadInput as problem:
            self.problems.append(problem)
            return
        for number, line in enumerate(lines, 1):
            word, _, said = (" ".join(p.split()) for p in _plain(line.split("#")[0]).partition("="))
            if word.lower() == "format" and said.isdigit():
                if said != FORMAT:
                    self.problems.append(BadInput(file, number, "this needs a newer partytable"))
                    return
            elif word or said:
                try:
                    self._entries[word.lower()] = self._entry(word, said)
                except ValueError as error:
                    self.problems.append(BadInput(file, number, str(error)))

    def _entry(self, word: str, said: str) -> str | Respelt:
        if not (word and said) or "=" in said:
            raise ValueError("write a word, = and how to say it, such as latke = LAHT-kuh")
        if not (self._english and respelling.is_respelling(said)):
            return said
        respelling.phonemes(said, "american")
        return Respelt(said)


def lines_of(file: Path) -> list[str]:
    """A missing file has none."""
    try:
        with file.open("rb") as opened:
            data = opened.read(LARGEST + 1)
    except FileNotFoundError:
        return []
    except OSError as error:
        raise BadInput(file, 1, error.strerror or "cannot be read") from None
    if len(data) > LARGEST:
        raise BadInput(file, 1, f"a lexicon can be {LARGEST // 1000} kB at most")
    return text_of(data, file).splitlines()


def _plain(text: str) -> str:
    return re.sub("[‐‑]", "-", unicodedata.normalize("NFC", text).replace("’", "'"))


def _s(syllables: str) -> str:
    """A plural's or an owner's s, as it sounds after this word."""
    if syllables.lower().endswith(("s", "z", "sh", "ch", "j", "zh")):
        return "-iz"
    sound = "s" if syllables.lower().endswith(("p", "t", "k", "f", "th", "kh")) else "z"
    return sound.upper() if syllables[-1].isupper() else sound
