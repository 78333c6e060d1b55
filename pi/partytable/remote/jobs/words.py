"""The host's own entries in the announcer's lexicon. The rest of that file stays as it is."""

from pathlib import Path

from partytable.remote.fields import Refusal
from partytable.remote.jobs import Job
from partytable.show.speech.lexicon import FORMAT, Lexicon, lines_of
from partytable.show.speech.voices import Voices
from partytable.store.home import replacing
from partytable.table.saved.snapshot import Json
from partytable.text import Text, languages
from partytable.text.words import one_line

LONGEST = 80


def words(job: Job, language: str = "en") -> Json:
    entries = map(_entry, lines_of(_file(job, language)))
    return {"words": [(word, said) for word, said in entries if word and said and word != "format"]}


def save_word(job: Job, word: str, said: str = "", language: str = "en") -> Json:
    """Without ``said``, the word is taken out."""
    file, word, said = _file(job, language), one_line(word), one_line(said)
    too_long = max(len(word), len(said)) > LONGEST
    if word.casefold() in ("", "format") or too_long or {"=", "#"} & {*word, *said}:
        raise Refusal(Text("Give a word and how it sounds, without = or #."))
    before = lines_of(file) or [f"format = {FORMAT}"]
    others = [line for line in before if _entry(line)[0].casefold() != word.casefold()]
    lines = [*others, f"{word} = {said}"] if said else others
    with replacing(file) as draft:
        draft.write_text("".join(f"{line}\n" for line in lines), "utf-8", "replace")
        if said and any(p.line == len(lines) for p in Lexicon(language, draft).problems):
            raise Refusal(Text("The announcer cannot say that. Write it like LAHT-kuh."))
    return words(job, language)


def _file(job: Job, language: str) -> Path:
    if language not in languages.names():
        raise Refusal(Text("There is no such language."))
    return Voices(job.home).lexicon(language)


def _entry(line: str) -> tuple[str, str]:
    word, _, said = line.partition("#")[0].partition("=")
    return one_line(word), one_line(said)
