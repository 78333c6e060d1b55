"""What can be told without a GPIO chip. The rest is in tests/rig."""

import os
import sys
from pathlib import Path
from types import ModuleType
from unittest import mock

import pytest

from partytable.devices import gpio, wiring
from partytable.devices.gpio_lamps import LampPins


def test_a_machine_with_no_chip_has_no_gpio(tmp_path, monkeypatch):
    monkeypatch.setattr(gpio, "DEVICES", tmp_path)
    assert not gpio.GpioHeader(wiring.load(), print).present


def test_a_forbidden_chip_is_a_fault_only_on_a_pi(tmp_path, monkeypatch):
    def forbidden(path):
        raise PermissionError(13, "Permission denied")

    (tmp_path / "gpiochip0").touch()
    monkeypatch.setattr(gpio, "DEVICES", tmp_path)
    monkeypatch.setattr(pytest.importorskip("gpiod"), "Chip", forbidden)
    monkeypatch.setattr(gpio, "is_pi", lambda: False)
    assert gpio.find_chip() is None
    monkeypatch.setattr(gpio, "is_pi", lambda: True)
    assert "adduser" in gpio.GpioHeader(wiring.load(), print).poll()


@pytest.mark.parametrize("lgpio", [ModuleType("lgpio"), None], ids=["a stub", "missing"])
def test_without_a_real_lgpio_the_lamps_are_lit_through_gpiod(monkeypatch, lgpio):
    gpiod = pytest.importorskip("gpiod")
    request = mock.MagicMock()
    monkeypatch.setattr(gpiod, "request_lines", request)
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    here = os.getcwd()
    lamps = LampPins(Path("/dev/gpiochip0"), {1: 18, 2: 23})
    lamps.light(frozenset({1, 7}))
    lamps.close()
    lines, value = request.return_value.__enter__.return_value, gpiod.line.Value
    assert lines.set_value.mock_calls == [
        mock.call(18, value.ACTIVE),
        mock.call(18, value.INACTIVE),
    ]
    assert (lamps.fault, os.getcwd()) == (None, here)


def test_lamps_that_cannot_be_opened_stay_dark_and_say_so(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    lamps = LampPins(tmp_path / "gpiochip0", {1: 18})
    lamps.light(frozenset({1}))
    assert lamps.fault.startswith("The lamps do not answer")
