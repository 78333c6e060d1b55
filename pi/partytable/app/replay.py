"""Replays whole games on the display, and measures how steady the picture is."""

import pickle
import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pygame

from partytable.app.simulation import Simulation
from partytable.show.budget import keep_collections_out_of_frames
from partytable.show.stage import Stage
from partytable.show.window import Window
from partytable.signals.events import MS, SECOND
from partytable.table.views.view import View

GAMES = (("gremlins", 5), ("gelt", 8))
LAST_LOOK = 6 * SECOND


class Moment(NamedTuple):
    t: int
    view: View


class Frame(NamedTuple):
    t: int
    work: int
    """Nanoseconds of this thread's CPU time, without the present."""
    sent: int
    """Bytes."""
    unchanged: bool
    """It was presented, although no pixel differs."""
    in_game: bool
    """The game has begun. Its results count too."""


def timeline(table: Simulation) -> list[Moment]:
    """Its views from now on. The list grows as the table plays."""
    views = [Moment(table.now, table.view)]
    table.watchers.append(lambda view: views.append(Moment(table.now, view)))
    return views


def played(table: Simulation, game: str, players: int, seconds: float | None) -> list[Moment]:
    """A game of bots, from the empty lobby to the results, or for so long after its start."""
    views = timeline(table)
    table.seat_bots(players)
    table.choose(game, "start")
    if seconds is None:
        table.play_to_results()
    else:
        table.guests.see(table.view, table.now)
        table.wait(int(seconds * SECOND), lambda: not table.view.game)
    # The show's views come through a pickle, so none shares a part with the one before.
    return [pickle.loads(pickle.dumps(moment)) for moment in views]


def replay(window: Window, stage: Stage, views: Sequence[Moment]) -> Iterator[Frame]:
    """Every frame that the table would draw. Time leaps over any pause with no work in it."""
    keep_collections_out_of_frames()  # as the show does
    period = SECOND // window.quality.rate
    ends = [moment.t for moment in views[1:]] + [views[-1].t + LAST_LOOK]
    shown, in_game = window.surface.copy(), False
    for (now, view), end in zip(views, ends, strict=True):
        in_game = in_game or view.can_pause
        while now < end:
            _hear(window)
            began, working = time.monotonic_ns(), time.thread_time_ns()
            due = stage.draw(surface := window.surface, view, now)
            work = time.thread_time_ns() - working
            sent = window.flip(stage.changed)
            unchanged = bool(sent) and not _copy_changes(surface, shown, stage.changed)
            yield Frame(now, work, sent, unchanged, in_game)
            soonest = now if stage.opens_by else now + period
            pause = (end if due is None else min(end, max(due, soonest))) - now
            _let_it_prepare(stage, until=began + pause)
            now += pause


def _hear(window: Window) -> None:
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            raise KeyboardInterrupt
        window.handle(event)


def _let_it_prepare(stage: Stage, until: int) -> None:
    while time.monotonic_ns() < until:
        if not stage.use_spare_time():
            if not stage.preparing:
                return
            time.sleep(0.001)


def _copy_changes(new: pygame.Surface, old: pygame.Surface, areas: Sequence[pygame.Rect]) -> bool:
    """Says whether any pixel differs. It goes by strips, to stop comparing at the first."""
    differs = new.size != old.size
    for area in () if differs else (area.clip(new.get_rect()) for area in areas):
        for y in range(area.top, area.bottom, 32):
            strip = pygame.Rect(area.x, y, area.w, min(32, area.bottom - y))
            differs = differs or _pixels(new, strip) != _pixels(old, strip)
            old.blit(new, strip, strip)
    return differs


def _pixels(surface: pygame.Surface, area: pygame.Rect) -> bytes:
    return pygame.image.tobytes(surface.subsurface(area), "RGB")


def measure(window: Window, seconds: float | None) -> dict[str, Any]:
    timelines = [played(Simulation(1), game, players, seconds) for game, players in GAMES]
    return steadiness(window, [list(replay(window, Stage(), views)) for views in timelines])


def steadiness(window: Window, games: Sequence[Sequence[Frame]]) -> dict[str, Any]:
    """What ``partytable frames --json`` prints. The p99 is that of the busiest game."""
    frames = [frame for game in games for frame in game]
    presented = [frame for frame in frames if frame.sent]
    in_game = [frame for frame in frames if frame.in_game] or frames
    width, height = window.surface.size
    return {
        "size": f"{width}x{height}",
        "rate": window.quality.rate,
        "driver": pygame.display.get_driver(),
        "renderer": window.renderer,
        "frames": len(presented),
        "unchanged_frames": sum(frame.unchanged for frame in frames),
        "mean_bytes_presented": sum(frame.sent for frame in presented) // len(presented),
        "screen_bytes": 4 * width * height,
        "median_ms": _percentile_ms(frames, 50),
        "p99_ms": max(_percentile_ms(game, 99) for game in games),
        "worst_ms": round(max(frame.work for frame in in_game) / MS, 2),
    }


def _percentile_ms(frames: Sequence[Frame], percent: int) -> float:
    work = sorted(frame.work for frame in frames if frame.sent)
    return round(work[len(work) * percent // 100] / MS, 2)
