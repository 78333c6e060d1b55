"""The program as a process: starting, stopping, and what it says when it cannot."""

import os
import socket
import subprocess
import sys

import pytest

from tests.app.program import Program
from tests.devices.cable import eventually


@pytest.fixture
def systemd(tmp_path_factory, monkeypatch):
    path = str(tmp_path_factory.mktemp("n") / "s")
    monkeypatch.setenv("NOTIFY_SOCKET", path)
    monkeypatch.setenv("WATCHDOG_USEC", "400000")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(path)
        listener.settimeout(60)
        yield listener


@pytest.mark.system
def test_it_reports_ready_feeds_the_watchdog_and_sigterm_saves_the_game(tmp_path, systemd):
    with Program(tmp_path) as table:
        assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        table.type("a", "return")
        table.choose("gremlins", "start")
        eventually(lambda: table.screen.get("flipper") is not None)
        table.type("escape")
        eventually(lambda: table.view["paused"])
        table.process.terminate()
        assert table.process.wait(60) == 0
    with Program(tmp_path) as table:
        table.choose("resume")
        eventually(lambda: table.view["kind"] == "GremlinsTable")
        assert [seat["name"] for seat in table.view["seats"]] == ["Fox", "Orange Bot", "Pink Bot"]
        assert sum(hand["deck"] for hand in table.screen["players"]) < 60


def test_with_no_display_it_says_so_and_names_simulate():
    env = os.environ | {"SDL_VIDEODRIVER": "no-such-screen"}
    done = subprocess.run(
        [sys.executable, "-m", "partytable"], capture_output=True, text=True, timeout=60, env=env
    )
    assert done.returncode == 1
    assert "no display" in done.stderr and "partytable simulate" in done.stderr
    assert "Traceback" not in done.stderr


def test_an_appliance_without_a_tv_waits_and_keeps_systemd_content(tmp_path, systemd):
    env = os.environ | {"SDL_VIDEODRIVER": "no-such-tv"}
    with Program(tmp_path, "--appliance", typed=False, env=env) as table:
        assert [systemd.recv(99) for _ in range(2)] == [b"READY=1", b"WATCHDOG=1"]
        assert table.view["kind"] == "Lobby"


def test_a_wrong_wiring_file_is_refused_at_a_terminal_and_shown_on_an_appliance(tmp_path, home):
    home.mkdir()
    (home / "wiring.toml").write_text("format = 1\n[pads]\npad1 = 99\n")
    done = subprocess.run(
        [sys.executable, "-m", "partytable"], capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 2 and done.stderr.startswith(f"{home / 'wiring.toml'}:3: ")
    with Program(tmp_path, "--appliance") as table:
        eventually(lambda: "wiring.toml, line 3" in str(table.view.get("notices")))
