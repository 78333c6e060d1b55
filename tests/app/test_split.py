"""The table and the show as two processes, either of which may fail."""

import pickle
import queue
import signal
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from partytable.app import link, supervisor
from partytable.app.link import Setup, ShowProcess
from partytable.app.supervisor import Supervisor, for_the_show
from partytable.store import log
from partytable.table.messages import Failed, ShowLost, Touch
from partytable.table.network import WifiState
from partytable.table.views.view import HostView
from tests.app.program import Program
from tests.devices.cable import eventually
from tests.show.samples import SAMPLES
from tests.table.evening import BLUE, RED, Evening


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.system
def test_a_show_that_is_killed_or_stopped_in_mid_race_is_replaced_and_nothing_is_lost(
    tmp_path, home
):
    def cards_left():
        return sum(hand["deck"] for hand in table.screen["players"])

    def flips_on_from(left):
        """A card follows only when the one before it was really shown."""
        eventually(lambda: table.view["kind"] == "GremlinsTable" and cards_left() < left - 1)

    with Program(tmp_path) as table:
        table.type("a", "return")
        table.choose("gremlins", "start")
        eventually(lambda: table.screen.get("flipper") is not None)
        for blow in (signal.SIGKILL, signal.SIGSTOP):
            left, show = cards_left(), table.show
            show.send_signal(blow)
            table.shows("The screen had to start again")
            eventually(lambda show=show: has_ended(show))
            table.type("return")
            eventually(lambda: table.view["kind"] == "GremlinsTable")
            assert cards_left() in (left, left - 1)
        flips_on_from(cards_left())
        assert "pygame" not in Path(f"/proc/{table.process.pid}/maps").read_text()
    ended, hung = (line[20:] for line in log.read(home))
    assert (ended, hung) == ("The show ended with status -9.", "The show hung.")


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGINT])
def test_the_show_ends_with_the_table(tmp_path, blow, capfd):
    with Program(tmp_path) as table:
        table.type("a")
        eventually(lambda: table.view.get("seats"))
        show = table.show
        if blow == signal.SIGINT:  # a terminal sends Ctrl-C to both
            show.send_signal(blow)
        table.process.send_signal(blow)
        assert table.process.wait(60) == (0 if blow == signal.SIGINT else -blow)
        eventually(lambda: has_ended(show))
    assert capfd.readouterr().err == ""


@pytest.mark.system
def test_the_log_says_where_a_show_hung(tmp_path, home):
    with Program(tmp_path) as table:
        table.type("a")
        eventually(lambda: table.view.get("seats"))
        table.type("hang")
        eventually(lambda: "The show hung" in str(log.read(home)))
    assert "in _tell_presses" in str(log.read(home))


def test_every_screen_crosses_the_link_unchanged():
    for view in SAMPLES.values():
        assert pickle.loads(pickle.dumps(view)) == view


def test_what_only_phones_need_stays_with_the_table():
    view = Evening().start("gremlins", RED, BLUE).view
    assert view.people and view.offers
    sent = for_the_show(replace(view, for_host=HostView(wifi=WifiState(0))))
    assert (sent.people, sent.offers, sent.for_host.wifi) == ({}, {}, None)


STAND_IN = """
import time
from partytable.app.link import *
link = Channel.to_the_table()
"""


@pytest.fixture
def supervise(monkeypatch):
    """Runs a few lines in the show's place."""
    started = []

    def start(script, appliance=False):
        monkeypatch.setattr(link, "SHOW", ["-c", STAND_IN + script])
        heard, done = queue.SimpleQueue(), threading.Event()
        watch = Supervisor(heard.put, done)
        watch.heard, watch.done, watch.ready = heard, done, threading.Event()
        watch.start(ShowProcess(Setup(None, False, appliance)), watch.ready.set)
        started.append(watch)
        return watch

    yield start
    for watch in started:
        watch.close()


UNTIL_THE_END = "\nwhile link._socket.recv(1 << 20): pass"


def test_announced_presses_hold_the_clock_but_not_for_long(supervise, monkeypatch):
    monkeypatch.setattr(supervisor, "HUNG", 600)
    monkeypatch.setattr(supervisor, "LONGEST_HOLD_UP", sys.maxsize)
    watch = supervise(
        f"link.send(Stamping(time.monotonic_ns())); link.send(Alive()){UNTIL_THE_END}"
    )
    assert watch.ready.wait(60)
    held = watch.flush()
    assert watch.flush() == held
    monkeypatch.undo()
    time.sleep(supervisor.LONGEST_HOLD_UP / 1e9)
    assert time.monotonic_ns() <= watch.flush()


def test_a_show_that_reads_nothing_holds_nobody_up_and_then_gets_the_newest_view(supervise):
    script = """
time.sleep(0.5)
views = []
while 4999 not in views:
    if isinstance(update := link.receive(), ShowUpdate):
        views.append(update.view.state)
link.send(len(views))"""
    watch, view = supervise(script + UNTIL_THE_END), SAMPLES["gelt-question"]
    for state in range(5000):
        watch.see(replace(view, state=state))
        time.sleep(0)
    assert watch.heard.get(timeout=60) < 1000


def test_a_key_that_was_down_when_the_show_died_is_let_go(supervise):
    script = f"import pickle; link.send(pickle.loads({pickle.dumps(Touch(1, 3, True))!r}))"
    heard = supervise(script).heard
    touches = (news for news in iter(lambda: heard.get(timeout=60), None) if type(news) is Touch)
    assert [next(touches).down, next(touches).down] == [True, False]


@pytest.mark.parametrize("appliance", [False, True])
def test_a_show_that_keeps_dying_is_not_started_for_ever(supervise, monkeypatch, appliance):
    monkeypatch.setattr(supervisor, "MOST_SHORT_LIVES", 4)
    watch, kinds = supervise("", appliance), []
    while kinds.count(ShowLost) < 4:
        kinds.append(type(watch.heard.get(timeout=60)))
    assert kinds.count(Failed) == 1
    assert watch.done.wait(0.5 if appliance else 60) == watch.gave_up == (not appliance)
    assert watch.heard.qsize() == 1  # the last show's voice has stopped, and no show followed


@pytest.mark.system
def test_a_show_that_is_only_slow_is_given_ever_longer(supervise, monkeypatch):
    monkeypatch.setattr(supervisor, "HUNG", 0.1)
    script = f"link.send(Alive()); time.sleep(0.5); link.send('a frame'){UNTIL_THE_END}"
    heard = supervise(script).heard
    while heard.get(timeout=60) != "a frame":
        pass
