"""The host's own entries in the announcer's lexicon. The rest of that file stays as it is."""

from pathlib import Path

from msgspec import Struct

from partytable.remote.jobs import Job
from partytable.remote.jobs.cards import unusable
from partytable.show.speech.lexicon import FORMAT, Lexicon, lines_of
from partytable.show.speech.voices import Voices
from partytable.store.home import replacing
from partytable.table.saved.snapshot import Json
from partytable.text import Text, languages
from partytable.text.words import one_line

LONGEST = 80


class LexiconEntry(Struct):
    word: str = ""
    said: str = ""
    language: str = ""


def words(job: Job) -> Json:
    entries = map(_entry, _lines(_file(job)))
    return {"words": [(word, said) for word, said in entries if word and said and word != "format"]}


def save_word(job: Job) -> Json:
    """Without ``said``, the word is taken out."""
    file = _file(job)
    entry = job.request(LexiconEntry)
    word, said = one_line(entry.word), one_line(entry.said)
    too_long = max(len(word), len(said)) > LONGEST
    if word.casefold() in ("", "format") or too_long or {"=", "#"} & {*word, *said}:
        raise unusable(Text("Give a word and how it sounds, without = or #."))
    others = [line for line in _lines(file) if _entry(line)[0].casefold() != word.casefold()]
    lines = [*others, f"{word} = {said}"] if said else others
    with replacing(file) as draft:
        draft.write_text("".join(f"{line}\n" for line in lines), "utf-8", "replace")
        if said and any(p.line == len(lines) for p in Lexicon(_language(job), draft).problems):
            raise unusable(Text("The announcer cannot say that. Write it like LAHT-kuh."))
    return words(job)


def _language(job: Job) -> str:
    language = job.request(LexiconEntry).language or "en"
    if language not in languages.names():
        raise unusable(Text("There is no such language."))
    return language


def _file(job: Job) -> Path:
    return Voices(job.home).lexicon(_language(job))


def _lines(file: Path) -> list[str]:
    return lines_of(file) if file.exists() else [f"format = {FORMAT}"]


def _entry(line: str) -> tuple[str, str]:
    word, _, said = line.partition("#")[0].partition("=")
    return one_line(word), one_line(said)


JOBS = {"words": words, "save-word": save_word}
