"""Away from a Pi. tests/rig runs both commands on a GPIO chip."""

import os
import subprocess

import pytest

from partytable.cli import main
from partytable.cli.doctor import box, report
from partytable.cli.doctor.checkup import Checkup
from partytable.devices import gpio, machine, reader
from partytable.devices.usb import Usb
from partytable.signals.usb import Device
from partytable.store import log


@pytest.fixture(autouse=True)
def laptop(tmp_path, monkeypatch):
    monkeypatch.setattr(gpio, "DEVICES", tmp_path)
    monkeypatch.setattr(gpio, "is_pi", lambda: False)
    monkeypatch.setattr(reader, "find_ports", list)
    monkeypatch.setattr(machine, "health", lambda: (None, None))
    monkeypatch.setattr(machine, "CONNECTORS", tmp_path)
    monkeypatch.setattr(machine, "SOUND_CARDS", tmp_path)
    monkeypatch.setenv("ALSA_PCM_CARD", "")
    monkeypatch.setattr(box, "KERNEL_CMDLINE", tmp_path / "cmdline")
    monkeypatch.setattr(box.time, "sleep", lambda seconds: None)
    monkeypatch.setattr(box, "HOSTS_SETTINGS", tmp_path / "default")
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.fixture
def installed(tmp_path, home, monkeypatch):
    """A stand-in for systemctl tells of a service. The boot test asks a real one."""
    for name in ("ALSA_CARD", "PARTYTABLE_OPTIONS", "SDL_AUDIODRIVER", "SDL_VIDEODRIVER"):
        monkeypatch.setenv(name, os.environ.get(name, ""))  # so that each is put back

    def install(variables="", pid=0, settings=""):
        answers = f"*MainPID*) echo {pid};; *) echo PARTYTABLE_HOME={home} {variables};;"
        (tmp_path / "systemctl").write_text(f'#!/bin/sh\ncase "$*" in {answers} esac\n')
        (tmp_path / "systemctl").chmod(0o755)
        (tmp_path / "default").write_text(settings)

    monkeypatch.setattr(box.wifi, "is_managed", lambda: False)
    return install


def test_a_laptop_is_healthy_and_nothing_is_stored(capsys, home):
    assert main(["doctor"]) == 0
    assert "no Raspberry Pi header" in capsys.readouterr().out
    assert not home.exists()


def test_a_fault_comes_with_its_remedy(capsys, monkeypatch):
    monkeypatch.setattr(machine, "health", lambda: (45.0, True))
    assert main(["doctor"]) == 1
    assert f"FAULT Power supply  under-voltage\n{'':20}Use the official" in capsys.readouterr().out


def test_an_old_trace_is_kept_where_there_is_nothing_to_record(capsys, tmp_path):
    (tmp_path / "trace.csv").write_text("old")
    assert main(["doctor", "--record", str(tmp_path / "trace.csv")]) == 1
    assert "not written" in capsys.readouterr().out
    assert (tmp_path / "trace.csv").read_text() == "old"


@pytest.mark.parametrize("command", ["doctor", "fairness"])
def test_the_hosts_wrong_wiring_is_named(capsys, home, command):
    home.mkdir()
    (home / "wiring.toml").write_text("format = 1\n[pads]\npad1 = 14\n")
    assert main([command]) == 2
    assert capsys.readouterr().err.startswith(f"{home / 'wiring.toml'}:3: pad1 cannot use GPIO 14")


def test_the_chime_goes_to_the_services_sound_card(installed, capsys):
    installed("ALSA_CARD=vc4hdmi0")
    assert main(["doctor"]) == 0
    assert "played a chime on the sound card vc4hdmi0" in capsys.readouterr().out
    installed("ALSA_CARD=vc4hdmi0", settings="# the jack\r\nALSA_CARD = 'Headphones'\r\n")
    main(["doctor"])
    assert "on the sound card Headphones" in capsys.readouterr().out


def test_the_services_drivers_and_options_are_the_ones_tried(installed, capsys, tmp_path):
    (tmp_path / "own.toml").write_text("format = 1\n[pads]\npad1 = 17\n")
    options = f"PARTYTABLE_OPTIONS=--remote 0.0.0.0:80 --wiring {tmp_path}/own.toml"
    installed("SDL_VIDEODRIVER=absent SDL_AUDIODRIVER=absent", settings=options)
    assert main(["doctor"]) == 1
    out = capsys.readouterr().out
    assert "FAULT Screen        cannot be opened" in out and "FAULT Sound" in out
    assert "own.toml: 1 pads" in out


def test_a_running_table_is_named_as_what_has_the_screen(installed, capsys):
    installed(pid=412)
    assert main(["doctor"]) == 1
    assert "sudo systemctl stop partytable" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("cards", "socket", "chosen"),
    [
        ("vc4hdmi", "HDMI-A-1", "vc4hdmi"),  # a Pi 3 or Zero 2 W
        ("vc4hdmi0 vc4hdmi1", "HDMI-A-1", "vc4hdmi0"),  # a Pi 4 or 5
        ("vc4hdmi0 vc4hdmi1", "HDMI-A-2", "vc4hdmi1"),
    ],
)
def test_sound_goes_to_the_tv_on_any_pi(installed, capsys, tmp_path, cards, socket, chosen):
    for name in ("Headphones", f"card1-{socket}", *cards.split()):
        (tmp_path / name).mkdir()
    (tmp_path / f"card1-{socket}/status").write_text("connected\n")
    installed()
    assert main(["doctor"]) == 0
    assert f"played a chime on the sound card {chosen}\n" in capsys.readouterr().out
    assert os.environ["ALSA_PCM_CARD"] == chosen


def test_a_forced_connector_is_a_fault_and_a_chosen_mode_is_not(capsys, tmp_path):
    (tmp_path / "cmdline").write_text("rootwait video=HDMI-A-1:1280x720@60\n")
    assert main(["doctor"]) == 0
    (tmp_path / "cmdline").write_text("rootwait video=HDMI-A-1:1280x720@60D\n")
    assert main(["doctor"]) == 1
    assert "Take video=HDMI-A-1:1280x720@60D out of" in capsys.readouterr().out


LOGGED = """\
2026-12-05 19:02:11 The box cannot find Bubbe's house.
2026-12-05 19:40:00 The table failed.
Traceback (most recent call last):
  File "/home/miriam/partytable/pi/partytable/table/results.py", line 7, in crown
    wins[name] += 1
KeyError: 'Bubbe at http://10.42.0.1:8765/hosts-key/'
"""


def test_the_log_is_shown(capsys, home):
    home.mkdir()
    (home / log.LOG).write_text(LOGGED)
    main(["doctor"])
    assert capsys.readouterr().out.endswith(LOGGED)


def test_a_report_holds_the_checks_and_figures_but_no_names(capsys, home, monkeypatch, tmp_path):
    def run(command, real=subprocess.run, **options):
        if "frames" in command:
            return subprocess.CompletedProcess(command, 0, b'{"frames": 600, "p99_ms": 4.2}')
        return real(command, **options)

    monkeypatch.setattr(subprocess, "run", run)
    monkeypatch.setattr(report, "MODEL", tmp_path / "model")
    (tmp_path / "model").write_text("Raspberry Pi 4 Model B Rev 1.4\0")
    home.mkdir()
    (home / log.LOG).write_text(LOGGED)
    (tmp_path / "Miriam Levy").mkdir()
    (tmp_path / "Miriam Levy/pins.toml").write_text("format = 1\n[pads]\npad1 = 17\n")
    assert main(["doctor", "--report", "--wiring", str(tmp_path / "Miriam Levy/pins.toml")]) == 0
    out = capsys.readouterr().out
    wanted = ("Model B Rev 1.4,", "pygame-ce 2.", "Sound", "1 pads", "p99_ms: 4.2", "Entries: 2")
    for part in (*wanted, "table/results.py:7 in crown\n  KeyError"):
        assert part in out
    assert [name for name in ("bubbe", "miriam", "levy", "hosts-key") if name in out.lower()] == []


def test_a_report_gives_a_usb_devices_model_and_not_its_name(capsys, monkeypatch):
    def search(usb):
        usb.devices = (Device("input7", "keys", "Miriam’s keyboard", "004c:0267"),)

    monkeypatch.setattr(Usb, "search", search)
    monkeypatch.setattr(Checkup, "listen", lambda *_: None)
    monkeypatch.setattr(report, "_picture", lambda *_: [])
    main(["doctor"])
    assert "Miriam’s keyboard: keys" in capsys.readouterr().out
    main(["doctor", "--report"])
    assert "USB           004c:0267: keys" in capsys.readouterr().out


def test_a_reader_can_be_named_as_it_is_for_the_table(capsys, monkeypatch):
    monkeypatch.setattr(Checkup, "listen", lambda *_: None)
    assert main(["doctor", "--reader", "pn532:COM3"]) == 1
    assert "pn532:COM3 says nothing" in capsys.readouterr().out


def test_a_report_hides_a_scanned_tag():
    assert "0419EE" not in report.without_names("ok    Last scan     0419EEB2757181")


def test_fairness_needs_a_pi(capsys):
    assert main(["fairness"]) == 1
    assert "there is none here" in capsys.readouterr().err
