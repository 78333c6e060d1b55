"""Has whisper-base listen to 40 cards, as the announcer reads them, and prints what it misheard.

    python -m tools.sounds.hearing

It needs a voice (``partytable voice get``) and ``pip install jiwer soxr torch transformers``.
"""

import io
from random import Random

import jiwer
import numpy
import soundfile
import soxr
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from partytable.decks import builtin
from partytable.show.speech.protocol import Sentence
from partytable.show.speech.sentences import sentences
from partytable.show.speech.server import Synthesizer
from partytable.show.speech.voices import Voices
from partytable.store.home import home

MODEL, RATE, CARDS = "openai/whisper-base", 16_000, 40


def recorded(synthesizer, lines):
    parts = []
    for words in (words for line in lines for words in sentences(line)):
        sound, rate = soundfile.read(io.BytesIO(synthesizer.clip(Sentence("en", words)).wav))
        parts += [soxr.resample(sound, rate, RATE), numpy.zeros(RATE // 5)]
    return numpy.concatenate(parts)


def windows(synthesizer):
    """Whisper always listens for 30 s, so it is given as many cards as fit."""
    lines, speech = [], numpy.zeros(0)
    for card in Random(1).sample(builtin.load().cards, CARDS):
        read = [card.text, *(card.choices or [card.answer or ""])]
        more = recorded(synthesizer, read)
        if len(speech) + len(more) > 29 * RATE:
            yield lines, speech
            lines, speech = [], numpy.zeros(0)
        lines, speech = lines + read, numpy.concatenate([speech, more, numpy.zeros(RATE // 2)])
    yield lines, speech


def main(synthesizer):
    ear = WhisperProcessor.from_pretrained(MODEL)
    model = WhisperForConditionalGeneration.from_pretrained(MODEL)
    printed, heard = [], []
    for lines, speech in windows(synthesizer):
        sound = ear(speech, sampling_rate=RATE, return_tensors="pt")
        tokens = model.generate(sound.input_features, language="en", max_new_tokens=160)
        printed.append(ear.tokenizer.normalize(" ".join(lines).replace("’", "'")))
        heard.append(ear.tokenizer.normalize(ear.decode(tokens[0], skip_special_tokens=True)))
    result = jiwer.process_words(printed, heard)
    for was, got, chunks in zip(
        result.references, result.hypotheses, result.alignments, strict=True
    ):
        for c in (chunk for chunk in chunks if chunk.type != "equal"):
            print(*was[c.ref_start_idx : c.ref_end_idx], "→", *got[c.hyp_start_idx : c.hyp_end_idx])
    print(f"{result.wer:.1%} of {sum(map(len, result.references))} words were wrong.")


if __name__ == "__main__":
    main(Synthesizer(Voices(home())))
