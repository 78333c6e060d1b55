"""A game in a real window, with real key events. Screenshots are left in build/window."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from partytable.rules.gremlins.cards import opened
from partytable.store.database import Store
from partytable.table.saved.snapshot import DocumentWritten
from tests.app.program import Program
from tests.devices.cable import eventually

pytestmark = pytest.mark.system
PICTURES = Path(__file__).parents[2] / "build" / "window"


@pytest.fixture
def display(tmp_path):
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]
    with subprocess.Popen(
        [*command, "-fbdir", tmp_path], stdout=subprocess.PIPE, text=True
    ) as xvfb:
        env = os.environ | {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
        del env["SDL_VIDEODRIVER"]
        yield env
        xvfb.terminate()


def screenshot(folder, name):
    """Xvfb keeps its pixels at the end of this file."""
    import pygame

    pixels = (folder / "Xvfb_screen0").read_bytes()[-1280 * 720 * 4 :]
    picture = pygame.image.frombuffer(pixels, (1280, 720), "BGRA")
    picture = pygame.image.frombytes(pygame.image.tobytes(picture, "RGB"), (1280, 720), "RGB")
    PICTURES.mkdir(parents=True, exist_ok=True)
    pygame.image.save(picture, PICTURES / f"{name}.png")
    return len({tuple(picture.get_at((x, x * 9 // 16))) for x in range(0, 1280, 8)})


def test_a_change_reaches_its_own_place_on_the_gpu_and_nothing_else_does(display):
    script = """
import pygame
from partytable.show.window import Window
window = Window((640, 360))
window.open()
window.flip()
for corner in ((100, 200), (400, 40)):
    window.surface.fill("blue", (*corner, 50, 50))
window.flip([pygame.Rect(90, 190, 70, 70)])
window._gpu._texture.draw()
blue = pygame.mask.from_threshold(window._gpu._renderer.to_surface(), "blue", (9, 9, 9))
assert blue.get_bounding_rects() == [(100, 200, 50, 50)]
window.close()
"""
    subprocess.run([sys.executable, "-c", script], env=display, check=True)


def is_a_match(screen):
    if screen.get("flipper") is None or screen["captures"]:
        return False
    piles = [[card for card in (s["under"], s["top"]) if card] for s in screen["spots"]]
    return bool(opened(piles, [spot["seat"] for spot in screen["spots"]].index(screen["flipper"])))


def test_one_person_plays_gremlins_against_bots_to_the_results(tmp_path, home, display):
    def xdotool(*words):
        subprocess.run(["xdotool", *words], env=display, check=True)

    def hold_until(condition):
        xdotool("keydown", "a")
        eventually(condition)
        xdotool("keyup", "a")

    with Store.open(home) as store:
        store.apply([DocumentWritten("settings", {"pace": "frantic"})])
    with Program(tmp_path, "--seed", "3", typed=False, size="1280x720", env=display) as table:
        eventually(lambda: table.view["kind"] == "Lobby")
        xdotool("mousemove", "640", "4")
        eventually(lambda: table.view["seats"], meanwhile=lambda: xdotool("key", "a", "sleep", "1"))
        assert screenshot(tmp_path, "1-lobby") > 10
        hold_until(lambda: "gremlins" in table.keys)
        screenshot(tmp_path, "2-games")
        hold_until(lambda: "start" in table.keys)
        screenshot(tmp_path, "3-set-up")
        hold_until(lambda: table.view["kind"] == "HowTo")
        hold_until(lambda: "back" in table.keys)
        hold_until(lambda: table.view["kind"] != "HowTo")
        hold_until(lambda: "back" in table.keys)  # the practice slap is skipped in the same way
        hold_until(lambda: table.view["game"])

        slapped, taken, give_up = None, set(), time.monotonic() + 900
        while "rematch" not in table.keys:
            view = table.view
            assert time.monotonic() < give_up
            if is_a_match(view["screen"]) and view["stamp"] != slapped:
                slapped = view["stamp"]
                xdotool("sleep", "0.35", "key", "a")
            elif any(c["taker"] == 0 for c in view["screen"].get("captures", ())):
                if not taken:
                    screenshot(tmp_path, "4-a-pile-won")
                taken.add(view["stamp"])
            time.sleep(0.02)
        assert screenshot(tmp_path, "5-results") > 10
        assert taken
        xdotool("key", "Escape")
        eventually(lambda: table.view["kind"] == "Lobby")
