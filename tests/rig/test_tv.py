"""HDMI-CEC against ``vivid``, the kernel's own virtual TV."""

import pytest

from tests.boot.kernel import Kernel
from tests.rig import machine

pytestmark = pytest.mark.rig


def test_the_box_wakes_the_tv_takes_its_input_and_hears_its_remote(tmp_path):
    kernel = Kernel.of_the_rig()
    kernel.write_modules(["vivid"], tmp_path / "modules")
    seen = machine.run("tests.rig.tv", tmp_path / "modules", kernel.busybox)
    assert seen["switched off"] == []
    assert seen["switched on"][-2:] == ["IMAGE_VIEW_ON", "ACTIVE_SOURCE"]
    assert "Party Table" in seen["name"]
    assert seen["keys"] == ["next", "next", "previous", "confirm", "confirm", "escape"]
    assert seen["asked who has the screen"] == ["ACTIVE_SOURCE"]
    assert seen["asked after a change of channel"] == []
