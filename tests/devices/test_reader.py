import errno
import queue
import subprocess
import sys
import termios
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from serial import SerialException
from serial.tools import list_ports

from partytable.decks import builtin
from partytable.decks.card import DECK_TITLES, Tag
from partytable.devices import reader
from partytable.devices.reader import Reader, open_port
from partytable.devices.reader_simulated import AGAIN, BLANK, PHONE, SimulatedReader
from partytable.signals import reader as protocol
from partytable.signals.events import Scan
from partytable.signals.reader import UID, is_phone
from partytable.table.saved.snapshot import Snapshot
from tests.devices.cable import Cable, eventually, line_of


class Heard(queue.Queue):
    def next(self):
        signal = self.get(timeout=60)
        return signal.uid if isinstance(signal, Scan) else signal.state

    def scan(self):
        while not UID.fullmatch(news := self.next()):
            pass
        return news


@contextmanager
def running(device):
    stop = threading.Event()
    thread = threading.Thread(target=device.run, args=(stop,))
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


@pytest.fixture
def heard():
    return Heard()


@pytest.fixture
def opened(monkeypatch):
    """The paths that the reader has opened."""
    paths = queue.Queue()

    def spy(path):
        port = open_port(path)
        paths.put(path)
        return port

    monkeypatch.setattr(reader, "open_port", spy)
    monkeypatch.setattr(reader, "SEARCH_SECONDS", 0.02)
    return paths


def test_a_stale_scan_is_dropped_and_one_just_after_opening_is_not(tmp_path, heard, opened):
    cable = Cable(tmp_path)
    cable.plug_in(buffered=line_of("HELLO 1") + line_of("CARD 11111111"))
    with running(Reader(heard.put, cable.port)):
        opened.get(timeout=60)
        cable.say("CARD 22222222")
        assert heard.scan() == "22222222"
    cable.unplug()


def test_it_waits_for_the_reader_and_survives_unplugging_mid_line(tmp_path, heard, opened):
    cable = Cable(tmp_path)
    with running(Reader(heard.put, cable.port)):
        for uid in ("AC8C5E0A", "0419EEB2757181"):
            with cable:
                opened.get(timeout=60)
                cable.write(line_of(f"CARD {uid}") + b"CARD 04")
                assert [heard.next(), heard.next()] == ["ready", uid]
            assert heard.next() == "absent"


@pytest.mark.parametrize("error", [SerialException(), OSError(errno.EIO), termios.error(errno.EIO)])
def test_each_way_that_pyserial_fails_leads_to_a_new_try(monkeypatch, error):
    def fail(*_):
        tries.append(error)
        raise error

    tries = []
    port = SimpleNamespace(in_waiting=0, read=fail, close=fail)
    monkeypatch.setattr(reader, "open_port", lambda path: port if tries else fail())
    monkeypatch.setattr(reader, "RETRY_SECONDS", 0.001)
    with running(Reader(print, "port")):
        assert eventually(lambda: len(tries) > 4)


def test_only_picos_are_opened_and_a_silent_one_gives_way(tmp_path, monkeypatch, heard, opened):
    monkeypatch.setattr(protocol, "SILENCE", protocol.BACKLOG_TIME)
    with Cable(tmp_path, "a") as modem, Cable(tmp_path, "b") as mute, Cable(tmp_path, "c") as ours:
        ports = [
            SimpleNamespace(device=cable.port, vid=0x2E8A, pid=product)
            for cable, product in ((modem, 0x000A), (mute, 0x0005), (ours, 0x0005))
        ]
        monkeypatch.setattr(list_ports, "comports", lambda: ports)
        with running(Reader(heard.put, None)):
            eventually(heard.qsize, meanwhile=lambda: ours.say("CARD AC8C5E0A"))
            assert heard.scan() == "AC8C5E0A"
    assert set(opened.queue) == {mute.port, ours.port}


def test_a_busy_port_is_explained_and_taken_once_it_is_free(tmp_path, capsys, heard, opened):
    with Cable(tmp_path) as cable:
        other_program = open_port(cable.port)
        with running(Reader(heard.put, cable.port)):
            eventually(lambda: "in use" in capsys.readouterr().err)
            other_program.close()
            assert opened.get(timeout=60) == cable.port
    assert capsys.readouterr().err == ""


def test_pyserial_loads_only_when_the_reader_runs():
    code = "import sys, partytable.devices.reader; sys.exit('serial' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_simulated_reader_lays_what_its_keys_say(heard):
    own = Tag("AC8C5E0A", "spin-class")
    simulated = SimulatedReader(heard.put)
    tags = simulated.stock(Snapshot(packs=(builtin.load(),), tags={own.uid: own})).tags
    assert len(tags) == len(builtin.load().cards) + 1
    for key in (AGAIN, 9, 1, 2, 3, 4, 5, 1, BLANK, AGAIN, PHONE):
        simulated.key(key)
    assert heard.next() == "ready"
    *cards, second, blank, again, phone = [heard.scan() for _ in range(9)]
    assert [tags[uid].deck for uid in cards] == list(DECK_TITLES)
    assert tags[second].deck == "latke-lore" and second != cards[0]
    assert blank == again and blank not in tags
    assert is_phone(phone)
