"""How soon a card's speech starts, with synthesis slowed to a Pi 4's speed and an empty cache.

    python -m tools.bench.speech [PLAYERS | memory]

It needs Piper (``partytable voice get``). The games run in real time, for about 20 minutes.
``memory`` measures only the speech process's peak memory, in under a minute.
"""

import os
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import psutil

from partytable.app.simulation import Simulation
from partytable.app.soundtrack import Soundtrack
from partytable.decks import builtin
from partytable.show.speech import client, server
from partytable.show.speech.engines import Piper
from partytable.show.speech.playback import MixerPlayer
from partytable.show.speech.protocol import Sentence
from partytable.show.speech.sentences import sentences
from partytable.show.speech.voices import Voices
from partytable.signals.events import MS, SECOND
from partytable.store.home import home
from partytable.table.bots import SKILLS
from partytable.table.messages import VoiceState
from partytable.table.saved.snapshot import Snapshot
from partytable.table.views.cards import CardFace
from partytable.table.views.evening import Results
from tools.bench.memory import megabytes

PI_4 = 0.77
"""Seconds that one core is reported to take for a second of speech."""
BYTES_A_SECOND = 2 * 22_050
GOAL = 300 * MS


def slowed_server():
    render = Piper.render

    def slowed(self, script):
        began, clip = time.monotonic(), render(self, script)
        time.sleep(max(0, began + PI_4 * len(clip) / BYTES_A_SECOND - time.monotonic()))
        return clip

    Piper.render = slowed
    server.main()


def delays(players, patient, folder):
    """Impatient guests cut every line short, which leaves the least time to prepare."""
    table = Simulation(1, Snapshot(packs=(builtin.load(),)))
    shown, began, start = {}, {}, MixerPlayer.start

    def noting(player, sentence):
        if length := start(player, sentence):
            began.setdefault(sentence.words, time.monotonic_ns())
        return length

    def see(view):
        card = getattr(view.screen, "centre", None)
        if isinstance(card, CardFace) and card.text and card.text not in shown:
            shown[card.text] = sentences(card.text)[0], time.monotonic_ns()
            began.pop(sentences(card.text)[0], None)
        sound.see(view)
        sound.step(table.now)
        waits.update({t: began[s] - at for t, (s, at) in shown.items() if s in began} | waits)

    def tell(state):
        table.schedule([VoiceState(table.now, state.languages, state.speaking and patient)])

    MixerPlayer.start, waits = noting, {}
    sound = Soundtrack(table.table.games.values(), Voices(folder), table.view, tell, lambda *_: 0)
    table.watchers.append(see)
    for seat in range(players):
        table.tap(seat)
        table.guests.add(seat, SKILLS["steady"])
    table.hold(0)
    table.choose("gelt", "start")
    offset = time.monotonic_ns() - table.now
    while not isinstance(table.view.screen, Results):
        table.wait(20 * MS)
        time.sleep(max(0, table.now + offset - time.monotonic_ns()) / SECOND)
        sound.step(table.now)
    sound.close()
    MixerPlayer.start = start
    return sorted(waits.get(text, 99 * SECOND) for text in shown)


def peak_memory(voices, cards=40):
    """Megabytes that the speech process takes, with every thread reading the longest cards."""
    speech = client.SpeechClient(voices, lambda: None)
    speech.poll(time.monotonic_ns())
    texts = sorted((card.text for card in builtin.load().cards), key=len)[-cards:]
    wanted = {Sentence("en", words) for text in texts for words in sentences(text)}
    speech.order(wanted, ())
    while len(speech.clips) < len(wanted):
        time.sleep(0.1)
    (process,) = psutil.Process().children()
    with closing(speech):
        return megabytes("VmHWM", process.pid)


@contextmanager
def with_an_empty_cache(real):
    with tempfile.TemporaryDirectory() as folder:
        fresh = Voices(Path(folder))
        fresh.folder.mkdir()
        fresh.engine.symlink_to(real.engine)
        fresh.models.symlink_to(real.models)
        yield fresh


def main(players=3):
    real = Voices(home())
    if "en" not in real.piper():
        sys.exit("This needs Piper: partytable voice get")
    with with_an_empty_cache(real) as fresh:
        peak = peak_memory(fresh)
    print(f"The speech process takes {peak:.0f} MB at its peak. The goal is 250.", flush=True)
    if players == "memory":
        return
    os.environ.update(SDL_AUDIODRIVER="dummy", PYTHONPATH=str(Path.cwd()), SLOWED_SERVER="1")
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # it would get among the server's reports
    client.SERVER = "tools.bench.speech"
    for guests in ("patient", "impatient"):
        with with_an_empty_cache(real) as fresh:
            waits = delays(int(players), guests == "patient", fresh.home)
        prompt = sum(wait <= GOAL for wait in waits)
        print(
            f"{guests} guests: {prompt} of {len(waits)} cards began within 300 ms;",
            f"median {waits[len(waits) // 2] / MS:.0f} ms, worst {waits[-1] / MS:.0f} ms",
            flush=True,
        )


if __name__ == "__main__":
    slowed_server() if "SLOWED_SERVER" in os.environ else main(*sys.argv[1:])
