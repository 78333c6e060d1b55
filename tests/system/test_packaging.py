"""The project as others get it: installed away from the checkout, and on a Pi's processor."""

import json
import os
import subprocess
import sys
import zipfile

import pygame
import pytest

from tests.system.checkout import copy_checkout
from tools import pins

pytestmark = pytest.mark.system

PIP = [sys.executable, "-m", "pip", "--quiet"]


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.check_output(command, cwd=cwd, env=environment, text=True)


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = copy_checkout(tmp_path_factory.mktemp("clone"))
    run("git", "init", "--quiet", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-qm", "All", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(*PIP, "wheel", "--no-deps", clone, cwd=folder)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_file_of_the_package(clone, wheel):
    wanted = {str(p.relative_to(clone / "pi")) for p in (clone / "pi").rglob("*") if p.is_file()}
    with zipfile.ZipFile(wheel) as archive:
        assert wanted - set(archive.namelist()) == set()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_elsewhere_it_plays_both_games_just_as_here(source, clone, wheel, tmp_path):
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    what = wheel if source == "wheel" else f"git+{clone.as_uri()}"
    run(*PIP, "--python", "venv/bin/python", "install", "--no-compile", what, cwd=tmp_path)
    there, here = [tmp_path / "venv/bin/partytable"], [sys.executable, "-m", "partytable"]

    cards = json.loads(run(*there, "deck", "show", "--builtin", "--json", cwd=tmp_path))
    assert len({card["deck"] for card in cards} - {None}) == 5
    assert sum(card["deck"] is None for card in cards) >= 200, "Quiz Night's"
    for game in ("gremlins", "gelt"):
        play = ["simulate", game, "--players", "2", "--seed", "1"]
        final = json.loads(run(*there, *play, "--frames", game, cwd=tmp_path))
        assert final["over"] and final == json.loads(run(*here, *play, cwd=tmp_path))
        frames = sorted((tmp_path / game).glob("*.png"))
        assert len(frames) > 20
        middle = pygame.image.tobytes(pygame.image.load(frames[len(frames) // 2]), "RGBA")
        assert len(set(memoryview(middle).cast("I"))) > 500, "smooth art and type take many colours"


def test_the_tested_versions_are_all_that_a_pi_needs_and_each_has_a_wheel():
    needed = pins.resolve_for_every_pi()
    assert needed == pins.pinned(), "the dependencies have changed: run make pins, and commit"
    names = {pin.partition("==")[0] for pin in needed}
    assert {"pygame-ce", "gpiod"} <= names and "lgpio" not in names


def test_all_that_the_voice_needs_is_pinned_and_has_a_wheel():
    assert pins.resolve_for_every_pi(pins.VOICE_PINS) == pins.pinned(pins.VOICE_PINS)


def test_the_same_check_refuses_a_package_that_needs_a_compiler():
    """That is why the installer takes lgpio from apt. This release has no wheel for 3.13."""
    assert pins.resolve(["lgpio==0.2.2.0"], "3.11") == ["lgpio==0.2.2.0"]
    with pytest.raises(pins.NoWheel, match="No solution"):
        pins.resolve(["lgpio==0.2.2.0"], "3.13")


def test_pip_adds_the_example_game_to_an_untouched_table(clone, tmp_path):
    run(*PIP, "install", "--target", "added", clone / "examples/quickdraw", cwd=tmp_path)
    play = ["simulate", "quickdraw", "--players", "2", "--frames", "frames"]
    final = run("env", "PYTHONPATH=added", sys.executable, "-m", "partytable", *play, cwd=tmp_path)
    assert 3 in json.loads(final)["points"]
    assert list(tmp_path.glob("frames/*-duel.png"))
    assert (tmp_path / "added/quickdraw/sounds/bell.wav").is_file()
