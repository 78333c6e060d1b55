"""The two engines. Each turns one sentence into a mono, 16-bit WAV file, on any thread."""

import io
import json
import os
import re
import subprocess
import sys
import threading
import wave
from pathlib import Path
from typing import Any

from partytable.show.speech import respelling
from partytable.show.speech.chunking import open_session
from partytable.show.speech.lexicon import Respelt, Script
from partytable.show.speech.voices import BEYOND_ESPEAK

REVISION = 2
"""Raise this when the same script comes to sound different, so that old clips are not used."""
LEVEL, CEILING = 0.1, 0.75
"""Of full scale: the root mean square of each sentence, and its highest peak."""


class Piper:
    """The model loads at the first sentence, so a table whose clips are all made stays small."""

    # Inline phonemes cost a sentence its punctuation, and so its tune. So these stand in for
    # respelt words, and their phonemes are replaced. "The" changes before the second.
    _STAND_INS = ("Zeebleef", "Eebleef")
    _STOOD_IN = re.compile("z?[ˈˌ]?iːbl[ˈˌ]?iːf")

    def __init__(self, model: Path, packages: Path) -> None:
        # onnxruntime reports to its maker unless this is set when it loads. It is set where the
        # packages are put on the path, so nothing can import them sooner.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        if str(packages) not in sys.path:
            sys.path.insert(0, str(packages))
        self._model = model
        self.name = f"piper {REVISION} {model.name} {model.stat().st_size}"
        self._loading = threading.Lock()
        self._voice: Any = None

    def phonemes(self, script: Script) -> str:
        voice = self._loaded()
        accent: respelling.Notation = "american"
        if "us" not in voice.config.espeak_voice:
            accent = "crossed" if self._model.name.startswith("en_US") else "british"
        text, respelt = "", []
        for part in script:
            if isinstance(part, Respelt):
                respelt.append(respelling.phonemes(part.syllables, accent))
                part = self._STAND_INS[part.syllables[0].lower() in "aeiou"]
            text += part
        said = " ".join("".join(sentence) for sentence in voice.phonemize(text))
        return self._STOOD_IN.sub(lambda found: respelt.pop(0) if respelt else found[0], said)

    def render(self, script: Script) -> bytes:
        import numpy  # type: ignore[import-not-found, unused-ignore]
        from piper import SynthesisConfig  # type: ignore[import-not-found, unused-ignore]

        voice = self._loaded()
        if any(isinstance(part, Respelt) for part in script):
            phonemes = list(self.phonemes(script))
        else:  # some voices have phonemes of several letters
            phonemes = [each for s in voice.phonemize("".join(map(str, script))) for each in s]
        # Without noise it is clearest, and says the same thing the same way each time.
        manner = SynthesisConfig(length_scale=1.2, noise_scale=0.0, noise_w_scale=0.0)
        sound = voice.phoneme_ids_to_audio(voice.phonemes_to_ids(phonemes), manner)
        peak = float(numpy.abs(sound).max()) or 1.0
        heard = numpy.flatnonzero(numpy.abs(sound) >= peak / 100)
        margin = voice.config.sample_rate // 40
        sound = sound[max(0, heard[0] - margin) : heard[-1] + margin] if len(heard) else sound
        gain = min(LEVEL / (float(numpy.sqrt(numpy.mean(sound**2))) or 1.0), CEILING / peak)
        return wav((sound * gain * 32767).astype("int16").tobytes(), voice.config.sample_rate)

    def _loaded(self) -> Any:
        with self._loading:
            if self._voice is None:
                from piper import PiperConfig, PiperVoice

                config = json.loads(Path(f"{self._model}.json").read_bytes())
                self._voice = PiperVoice(open_session(self._model), PiperConfig.from_dict(config))
            return self._voice


class Espeak:
    def __init__(self, program: Path, language: str) -> None:
        self._command = [str(program), "-v", "en-us" if language == "en" else language, "-b", "1"]
        self.name = f"espeak {REVISION} {language}"

    @staticmethod
    def languages(program: Path) -> set[str]:
        rows = _run([str(program), "--voices"]).decode(errors="replace").splitlines()[1:]
        return {row.split()[1].split("-")[0] for row in rows} - BEYOND_ESPEAK

    def render(self, script: Script) -> bytes:
        streamed = _run([*self._command, "-s", "160", "-z", "--stdout"], self._text(script))
        with wave.open(io.BytesIO(streamed)) as file:  # its header cannot know the length
            return wav(file.readframes(len(streamed)), file.getframerate())

    def _text(self, script: Script) -> str:
        return "".join(
            part
            if isinstance(part, str)
            else f"[[{respelling.phonemes(part.syllables, 'espeak')}]]"
            for part in script
        )


SpeechEngine = Piper | Espeak
"""Its ``name`` differs wherever the sound would."""


def _run(command: list[str], text: str = "") -> bytes:
    done = subprocess.run(command, input=text.encode(), capture_output=True, check=True, timeout=60)
    return done.stdout


def wav(samples: bytes, rate: int) -> bytes:
    out = io.BytesIO()
    with wave.open(out, "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(rate)
        file.writeframes(samples)
    return out.getvalue()
