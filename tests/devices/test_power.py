"""PATH holds only a stand-in for busctl. The boot test powers a real system off."""

import pytest

from partytable.devices import machine


@pytest.fixture
def busctl(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(script):
        (tmp_path / "busctl").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "busctl").chmod(0o755)

    return install


def test_without_systemd_there_is_no_powering_off(busctl):
    assert not machine.can_power_off()
    assert "pull the plug" in machine.power_off()


def test_logind_is_asked_without_a_password_prompt(busctl, tmp_path):
    busctl(f'echo "$@" > {tmp_path}/asked')
    assert machine.can_power_off()
    assert machine.power_off() is None
    assert (tmp_path / "asked").read_text().endswith("Manager PowerOff b false\n")


def test_a_refusal_is_put_into_words(busctl):
    busctl("echo 'Call failed: Access denied' >&2; exit 1")
    assert machine.power_off().startswith("The box would not power off (Access denied).")
