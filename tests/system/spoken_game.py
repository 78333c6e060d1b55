"""In a new network namespace: a game with the announcer's real process. Prints what was sent.

Every address is routed to the namespace's own loopback, which counts what any process sends.
"""

import json
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil

from partytable.app.soundtrack import Soundtrack
from partytable.show.speech.voices import Voices
from partytable.table.bots import SKILLS
from partytable.table.views.evening import Results
from tests.speech.test_process import processes, until
from tests.table.evening import BLUE, RED, Evening

LINGER_SECONDS = 10
"""Telemetry is sent in batches."""


def route_everything_to_loopback():
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "this is no new namespace"
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    subprocess.run(["ip", "route", "add", "local", "0.0.0.0/0", "dev", "lo"], check=True)
    # A kernel may have no IPv6, and then nothing can be sent by it.
    subprocess.run(["ip", "-6", "route", "add", "local", "::/0", "dev", "lo"], check=False)


def play(voices):
    table = Evening(seed=1, music_volume=0)
    told = []
    sound = Soundtrack(table.table.games.values(), voices, table.view, told.append, lambda *_: 0)

    def all_made():
        sound.step(table.now)
        speech = sound._speech
        return told and all(each in speech.clips for each in sound._speech_queue.waiting)

    def see(view):
        sound.see(view)
        until(all_made)

    until(all_made)
    table.watchers.append(see)
    table.start("gremlins", RED, BLUE)
    for seat in (RED, BLUE):
        table.guests.add(seat, SKILLS["steady"])
    table.play_to_results()
    (process,) = processes()
    loaded = any("onnxruntime" in each.path for each in process.memory_maps())
    time.sleep(LINGER_SECONDS * loaded)
    sound.close()
    return {"over": isinstance(table.screen, Results), "onnxruntime": loaded}


if __name__ == "__main__":
    route_everything_to_loopback()
    voices = Voices(Path(sys.argv[1]))
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        listener.bind(("192.0.2.1", 4000))  # for the stand-in that sends
        seen = play(voices)
    seen["clips"] = len(list(voices.folder.glob("cache/*.wav")))
    seen["packets"] = psutil.net_io_counters(pernic=True)["lo"].packets_sent
    print(json.dumps(seen))
