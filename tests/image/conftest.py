import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.image.pi import debian_base, flash
from tests.system.checkout import PROJECT


@pytest.fixture(scope="session")
def workshop(tmp_path_factory):
    assert os.geteuid() == 0, "building an image needs root: run make test-image"
    folder = tmp_path_factory.mktemp("image")
    yield folder
    shutil.rmtree(folder)  # gigabytes


@pytest.fixture(scope="session")
def built(workshop):
    """The folder that the recipe wrote. BUILT_IMAGE names an earlier one, to save the wait."""
    if earlier := os.environ.get("BUILT_IMAGE"):
        return Path(earlier)
    command = [PROJECT / "image/build", debian_base(), workshop / "built"]
    subprocess.run(command, check=True, env=os.environ | {"XZ_OPT": "-0"})
    return workshop / "built"


@pytest.fixture(scope="session")
def card(workshop, built):
    """Newly written, with none of Imager's settings. A Pi never changes this file."""
    return flash(built / "partytable.img.xz", workshop / "card.img")
