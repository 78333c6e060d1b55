"""make pictures: the README's screenshots and animation, from games that bots really played."""

import sys
from pathlib import Path

import pygame
from PIL import Image

from partytable import plugins
from partytable.app.simulation import Simulation
from partytable.games.dreidel.scene import DreidelTable
from partytable.games.gelt.views import GeltTable
from partytable.games.gremlins.views import GremlinsTable
from partytable.games.quiz.views import QuizScreen
from partytable.kit.views import Dreidel, Polling
from partytable.show.stage import Stage, save_png
from partytable.signals.events import MS, SECOND
from partytable.table.bots import SKILLS
from partytable.table.saved.snapshot import Snapshot
from partytable.table.views.cards import CardFace
from partytable.table.views.evening import Lobby, Page, Ready, Results
from tools.gallery.played import spans

FILM = (960, 540)
STEP = 40 * MS
LARGEST_FILM = 2_000_000


def first_party(game, players, seed):
    """Each view, with its time, of guests whom the table has never met."""
    table = Simulation(seed, Snapshot({"people": {}}, plugins.shipped_packs()))
    views = [(table.now, table.view)]
    table.watchers.append(lambda view: views.append((table.now, view)))
    for seat in range(players):
        table.tap(seat)
    table.hold(0)
    table.choose(game, "start")
    table.wait(20 * SECOND)
    while not isinstance(table.view.screen, Ready):
        table.hold(0)
    table.get_ready()
    for seat in range(players):
        table.guests.add(seat, SKILLS["sharp"])
    table.play_to_results()
    return views


def best(views, kind, merit):
    """The span of the most telling screen of a kind."""
    spanned = [span for span in spans(views) if isinstance(span[2].screen, kind)]
    return max(spanned, key=lambda span: merit(span[2]))


def variety(view):
    spots = view.screen.spots
    creatures = {spot.top for spot in spots if spot.top and spot.top[1].isdigit()}
    return len(creatures), view.screen.sunrises == 0, sum(bool(spot.under) for spot in spots)


def closeness(view):
    race = view.screen.race
    if not (race and race.photo_finish):
        return (0,)
    return 1, view.screen.sunrises, len(race.slaps), variety(view), len(view.screen.captures)


def gelt_question(view):
    card = view.screen.centre
    asking = isinstance(card, CardFace) and len(card.choices) == 4 and card.answer is None
    return asking, view.screen.night == 6, asking and -len(card.text)


def revealed_picks(view):
    """Many picks, and not all of them the same."""
    screen = view.screen
    return bool(screen.picks), len(set(screen.picks.values())), screen.round > 1


def picking(view):
    poll = view.screen.crowd
    if not (isinstance(poll, Polling) and len(poll.choices) == 4 and poll.light is not None):
        return (0,)
    return 1, len(poll.answered) == 1, view.screen.round > 1


def gimmel(view):
    """A spin that takes a big pot."""
    screen = view.screen
    landed = isinstance(screen.centre, Dreidel) and screen.centre.face == "gimmel"
    return landed and not screen.anteing, sum(gain.count for gain in screen.flights)


def reduce_colours(image):
    return image.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)


def clip(views, start, end):
    stage, surface = Stage(live=False), pygame.Surface(FILM, depth=32)
    frames = []
    for now in range(start, end, STEP):
        stage.draw(surface, next(view for t, view in reversed(views) if t <= now), now)
        frames.append(Image.frombytes("RGB", FILM, pygame.image.tobytes(surface, "RGB")))
    # One palette for the clip keeps what stands still identical, which is what makes a GIF small.
    sheet = Image.new("RGB", (FILM[0], FILM[1] * 8))
    for n in range(8):
        sheet.paste(frames[n * len(frames) // 8], (0, FILM[1] * n))
    palette = reduce_colours(sheet)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    gremlins, gelt = first_party("gremlins", 4, seed=2), first_party("gelt", 5, seed=2)
    quiz, dreidel = first_party("quiz", 6, seed=2), first_party("dreidel", 4, seed=2)
    stills = {
        "lobby": best(gremlins, Lobby, lambda view: len(view.seats)),
        "menu": best(gremlins, Page, lambda view: view.menu.options[0].key == "gremlins"),
        "podium": best(gelt, Results, lambda view: (view.screen.final, bool(view.menu))),
        "gremlins": best(gremlins, GremlinsTable, variety),
        "gelt": best(gelt, GeltTable, gelt_question),
        "quiz": best(quiz, QuizScreen, picking),
        "dreidel": best(dreidel, DreidelTable, gimmel),
    }
    for name, (start, _, view) in stills.items():
        path = folder / f"{name}.png"
        save_png(view, path, start + 3 * SECOND)
        reduce_colours(Image.open(path).convert("RGB")).save(path, optimize=True)

    race = best(gremlins, GremlinsTable, closeness)[0]
    lit, dark, _ = best(gelt, GeltTable, lambda v: v.screen.lighting and v.screen.night == 6)
    revealed = best(quiz, QuizScreen, revealed_picks)[0]
    landed = stills["dreidel"][0]
    first, *others = (
        *clip(gremlins, race - 3 * SECOND, race + 2 * SECOND),
        *clip(quiz, revealed - 3 * SECOND, revealed + 2 * SECOND),
        *clip(gelt, lit, dark + 2 * SECOND),
        *clip(dreidel, landed - 1500 * MS, landed + 3 * SECOND),
    )
    film = folder / "play.gif"
    first.save(film, save_all=True, append_images=others, duration=STEP // MS, loop=0)
    if film.stat().st_size > LARGEST_FILM:
        sys.exit(f"{film} is over {LARGEST_FILM} bytes: shorten it")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
