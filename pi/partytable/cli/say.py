"""``partytable say TEXT [-o FILE.wav]``: speak as the announcer would."""

import argparse
import io
import logging
import time
import wave
from pathlib import Path

from partytable.cli import eprint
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


def run(args: argparse.Namespace) -> int:
    logging.basicConfig(format="%(message)s")
    parts = [Sentence(args.language, words) for words in sentences(args.text)]
    if not parts:
        eprint("TEXT:1: there are no words in it to say")
        return 2
    synthesizer = Synthesizer(Voices(home()))
    if args.language not in synthesizer.languages:
        name = "" if args.language == "en" else " NAME, where NAME is a Piper voice"
        eprint(f"There is no voice for {args.language!r}. {why_not_piper() or ''}".strip())
        eprint(f"{HOW_TO_GET_ONE}{name}")
        eprint("For most languages espeak-ng will also do: sudo apt-get install espeak-ng")
        return 1
    if not is_written_for(args.text, args.language):
        eprint(f"The voice for {args.language!r} cannot read these letters.")
        eprint(f"Name the text's language with --language. {HOW_TO_GET_ONE} NAME")
        return 1
    if not (speech := _recorded(synthesizer, parts)):
        eprint(f"The voice does not work. Delete {Voices(home()).folder}. {HOW_TO_GET_ONE}")
        return 1
    if args.output:
        args.output.write_bytes(speech)
        return 0
    return _play(speech)


def _recorded(synthesizer: Synthesizer, parts: list[Sentence]) -> bytes | None:
    clips = []
    for part in parts:
        if not (made := synthesizer.clip(part).wav):
            return None
        with wave.open(io.BytesIO(made)) as clip:
            clips.append(clip.readframes(clip.getnframes()))
            rate = clip.getframerate()
    return wav(bytes(2 * int(rate * PAUSE_SECONDS)).join([*clips, b""]), rate)


def _play(speech: bytes) -> int:
    import pygame

    try:
        pygame.mixer.init(frequency=48_000)
    except pygame.error as error:
        eprint(f"There is no sound device to speak on ({error}). Use -o FILE.wav.")
        return 1
    sound = pygame.mixer.Sound(io.BytesIO(speech))
    sound.play()
    time.sleep(sound.get_length())
    pygame.mixer.quit()
    return 0
