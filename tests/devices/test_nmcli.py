"""What nmcli is given. tests/boot runs the real one."""

import codecs
import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from partytable.devices import wifi

NMCLI = """#!/bin/sh
echo "$@" >> "$0.commands"
cat >> "$0.stdin"
case "$*" in *DEVICE,TYPE,STATE*) echo wlan0:wifi:disconnected;; esac
case "$*" in *" up "*) [ -z "$COMPLAINT" ] || { echo "Error: $COMPLAINT" >&2; exit 4; };; esac
"""


@pytest.fixture
def given(tmp_path, monkeypatch):
    (tmp_path / "nmcli").write_text(NMCLI)
    (tmp_path / "nmcli").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    return lambda what: (tmp_path / f"nmcli.{what}").read_text()


@pytest.mark.parametrize("connect", [wifi.start_hotspot, lambda *both: wifi.join(*both, False)])
def test_a_password_arrives_whole_and_is_on_no_command_line(given, connect):
    password = " latkes\\4:ever# "
    connect("Home", password)
    assert "latkes" not in given("commands")
    assert "passwd-file /dev/stdin" in given("commands")
    name, _, value = given("stdin").partition(":")
    assert name == "802-11-wireless-security.psk"
    assert codecs.decode(value.strip(), "unicode_escape") == password


def test_an_open_network_gets_no_security(given):
    wifi.join("Café", "", False)
    assert "wifi-sec" not in given("commands") and given("stdin") == ""


def test_the_hotspot_is_on_a_channel_that_every_country_allows(given):
    wifi.start_hotspot("Party Table 1234", "latkes4ever")
    assert 1 <= int(given("commands").split("wifi.channel ")[1].split()[0]) <= 11


@pytest.mark.parametrize(
    ("complaint", "failure"),
    [
        ("Timeout expired (60 seconds)", wifi.WrongPassword),
        ("Connection activation failed: Secrets were required", wifi.WrongPassword),
        ("Connection activation failed: The Wi-Fi network could not be found", wifi.OutOfReach),
    ],
)
def test_a_failed_join_is_named_and_not_remembered(given, monkeypatch, complaint, failure):
    monkeypatch.setenv("COMPLAINT", complaint)
    with pytest.raises(failure):
        wifi.join("Home", "latkes4never", False)
    assert "connection delete" in given("commands").splitlines()[-1]


@pytest.mark.system
@pytest.mark.parametrize("installed", [True, False])
def test_the_hotspots_dnsmasq_asks_no_other_name_server(tmp_path, installed):
    """It is started as NetworkManager starts it: with a folder of settings, and resolv.conf."""
    assert shutil.which("dnsmasq"), "sudo apt-get install dnsmasq-base"
    (settings := tmp_path / "dnsmasq-shared.d").mkdir()
    if installed:
        shutil.copy(Path(__file__).parents[2] / "systemd/dnsmasq.conf", settings)
    (tmp_path / "resolv.conf").write_text("nameserver 127.0.0.9\n")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        *("dnsmasq", "--no-daemon", "--conf-file=/dev/null", f"--conf-dir={settings}"),
        *(f"--resolv-file={tmp_path}/resolv.conf", "--no-hosts", "--log-facility=-"),
        *("--bind-interfaces", "--listen-address=127.0.0.1", f"--port={port}"),
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as dnsmasq:
        log = ""
        while "cleared cache" not in log and (line := dnsmasq.stderr.readline()):
            log += line
        dnsmasq.terminate()
    assert "started" in log and ("using nameserver 127.0.0.9" in log) != installed
