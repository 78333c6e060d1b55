"""Puts a line into the words that a voice is given."""

import re
from functools import lru_cache

from partytable.show.speech.protocol import Sentence
from partytable.show.speech.sentences import sentences
from partytable.table.announcing import Line, Quote
from partytable.table.views.view import View, usual_name
from partytable.text import Text, languages
from partytable.text.direction import unmarked
from partytable.text.scripts import is_written_for


def worded(line: Line, view: View) -> Sentence:
    text, language = (line.words, line.language) if isinstance(line, Quote) else (line, None)
    language = language or view.language
    wording = languages.wording(language)
    words = wording(text)
    for seat in view.seats:
        # A card's "Dan" is not the guest, so only the table's own sentences are changed.
        if isinstance(text, Text) or text == seat.name:
            written = wording(seat.name)
            spoken = seat.spoken or written
            if not (is_written_for(spoken, language) and sentences(spoken)):
                spoken = wording(usual_name(seat.number))
            if spoken != written:
                words = spoken.join(re.split(rf"(?<!\w){re.escape(written)}(?!\w)", words))
    return Sentence(language, unmarked(words))


@lru_cache(maxsize=512)
def clips(line: Sentence) -> tuple[Sentence, ...]:
    """None at all where the language's voice could not read the letters."""
    if not is_written_for(line.words, line.language):
        return ()
    return tuple(Sentence(line.language, words) for words in sentences(line.words))
