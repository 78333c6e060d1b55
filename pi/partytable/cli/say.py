"""``partytable say TEXT [-o FILE.wav]``: speak as the announcer would."""

import argparse
import io
import logging
import time
import wave
from pathlib import Path

from partytable.cli import CannotRun
from partytable.errors import BadInput
from partytable.show.speech.engines import wav
from partytable.show.speech.protocol import Sentence
from partytable.show.speech.sentences import sentences
from partytable.show.speech.server import Synthesizer
from partytable.show.speech.voices import HOW_TO_GET_ONE, Voices, why_not_piper
from partytable.store.home import home
from partytable.text.letters import is_written_for

PAUSE_SECONDS = 0.25


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("text", metavar="TEXT")
    add("-o", "--output", type=Path, metavar="FILE.wav", help="write it there instead")
    add("--language", default="en", metavar="CODE", help="the text's language; default: en")


def run(args: argparse.Namespace) -> None:
    logging.basicConfig(format="%(message)s")
    language, voices = args.language, Voices(home())
    if not (parts := list(sentences(args.text))):
        raise BadInput("TEXT", 1, "there are no words in it to say")
    synthesizer = Synthesizer(voices)
    if language not in synthesizer.languages:
        raise CannotRun(
            f"There is no voice for {language!r}. {why_not_piper() or ''}".strip(),
            HOW_TO_GET_ONE + ("" if language == "en" else " NAME, where NAME is a Piper voice"),
            "For most languages espeak-ng will also do: sudo apt-get install espeak-ng",
        )
    if not is_written_for(args.text, language):
        raise CannotRun(
            f"The voice for {language!r} cannot read these letters.",
            f"Name the text's language with --language. {HOW_TO_GET_ONE} NAME",
        )
    clips = []
    for words in parts:
        if not (made := synthesizer.clip(Sentence(language, words)).wav):
            raise CannotRun(f"The voice does not work. Delete {voices.folder}. {HOW_TO_GET_ONE}")
        with wave.open(io.BytesIO(made)) as clip:
            clips.append(clip.readframes(clip.getnframes()))
            rate = clip.getframerate()
    speech = wav(bytes(2 * int(rate * PAUSE_SECONDS)).join([*clips, b""]), rate)
    if args.output:
        args.output.write_bytes(speech)
    else:
        _play(speech)


def _play(speech: bytes) -> None:
    import pygame

    try:
        pygame.mixer.init(frequency=48_000)
    except pygame.error as error:
        cause = f"There is no sound device to speak on ({error}). Use -o FILE.wav."
        raise CannotRun(cause) from None
    sound = pygame.mixer.Sound(io.BytesIO(speech))
    sound.play()
    time.sleep(sound.get_length())
    pygame.mixer.quit()
