"""Replays whole games on the display, and measures how steady the picture is."""

import gc
import pickle
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pygame

from partytable import plugins
from partytable.app.simulation import Simulation
from partytable.show.stage import Stage
from partytable.show.window import Window
from partytable.signals.events import MS, SECOND
from partytable.table.bots import SKILLS
from partytable.table.saved.snapshot import Snapshot
from partytable.table.views.view import View

GAMES = (("gremlins", 5), ("gelt", 8))
LAST_LOOK = 6 * SECOND
ANSWERS_WITHIN = 60 * MS


class Moment(NamedTuple):
    t: int
    view: View
    answers: bool = False
    """It came up in answer to a press, and is still the same kind of screen."""


class Frame(NamedTuple):
    view: View
    work: int
    """Nanoseconds of this thread's CPU time, without the present."""
    sent: int
    """Bytes."""
    unchanged: bool
    """It was presented, although no pixel differs."""
    opens: bool
    """The first frame of a view that answers no press. The last picture stays up meanwhile."""
    in_game: bool
    """The game has begun. Its results count too."""
    timed_card: bool
    """The first frame of a card from which reactions are timed."""
    rasterised: bool
    late: int
    """If this frame completes its view's picture, how long after the view it came."""


def bots_at_the_menu(
    players: int, seed: int, start: int = SECOND
) -> tuple[Simulation, list[Moment]]:
    """The timeline starts at the empty lobby, and grows as the table plays on."""
    table = Simulation(seed, Snapshot(packs=plugins.shipped_packs()), start=start)
    views = [Moment(table.now, table.view)]

    def note(view: View) -> None:
        before = views[-1].view
        held = before.menu is not None and before.menu.holding_since is not None
        pressed = held or table.now - table.last_edge < ANSWERS_WITHIN
        views.append(Moment(table.now, view, pressed and type(view.screen) is type(before.screen)))

    table.watchers.append(note)
    table.plug_in_dreidel()
    for seat in range(players):
        table.tap(seat)
        table.guests.add(seat, SKILLS["sharp"])
    table.hold(0)
    return table, views


def played(
    game: str, players: int, seed: int = 1, seconds: float | None = None, start: int = SECOND
) -> list[Moment]:
    """A game of bots, from the empty lobby to the results, or for so long after its start."""
    table, views = bots_at_the_menu(players, seed, start)
    table.choose(game, "start")
    if seconds is None:
        table.play_to_results()
    else:
        table.guests.see(table.view, table.now)
        table.wait(int(seconds * SECOND), lambda: not table.view.game)
    return views


def replay(window: Window, views: Sequence[Moment]) -> Iterator[Frame]:
    """Every frame that the table would draw. Time leaps over any pause with no work in it."""
    stage, period = Stage(), SECOND // window.quality.rate
    ends = [moment.t for moment in views[1:]] + [views[-1].t + LAST_LOOK]
    shown, stamp, in_game = window.surface.copy(), 0, False
    for (start, view, answers), end in zip(views, ends, strict=True):
        in_game, now, whole = in_game or view.can_pause, start, False
        while now < end:
            _hear(window)
            began, working, made = time.monotonic_ns(), time.thread_time_ns(), stage.rasterised
            due = stage.draw(surface := window.surface, view, now)
            work = time.thread_time_ns() - working
            sent = window.flip(stage.changed)
            unchanged = bool(sent) and not _copy_changes(surface, shown, stage.changed)
            late = (now - start) * (stage.whole and not whole)
            timed, rasterised = view.stamp != stamp, stage.rasterised != made
            opens = now == start and not answers
            yield Frame(view, work, sent, unchanged, opens, in_game, timed, rasterised, late)
            stamp, whole = view.stamp, whole or stage.whole
            pause = (end if due is None else min(end, max(due, now + period))) - now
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


class Steadiness(NamedTuple):
    """The names are those of ``partytable frames --json``."""

    size: str
    rate: int
    driver: str
    renderer: str
    frames: int
    unchanged_frames: int
    mean_bytes_presented: int
    screen_bytes: int
    median_ms: float
    p99_ms: float
    """Of the busiest game."""
    worst_ms: float
    worst_motion_ms: float
    """Of the frames that move something, or answer a press."""
    cards: int
    cards_rasterised: int
    slowest_picture_ms: float


def measure(
    window: Window, seconds: float | None = None, which: Sequence[tuple[str, int]] = GAMES
) -> Steadiness:
    # The show's views come through a pickle, so none shares a part with the one before.
    timelines = [
        [pickle.loads(pickle.dumps(moment)) for moment in played(game, players, seconds=seconds)]
        for game, players in which
    ]
    gc.freeze()  # as the show does
    games = [list(replay(window, views)) for views in timelines]
    frames = [frame for game in games for frame in game]
    presented = [frame for frame in frames if frame.sent]
    work = sorted(frame.work for frame in presented)
    in_game = [frame for frame in frames if frame.in_game] or frames
    cards = [frame for frame in frames if frame.timed_card]
    w, h = window.surface.size
    return Steadiness(
        size=f"{w}x{h}",
        rate=window.quality.rate,
        driver=pygame.display.get_driver(),
        renderer=window.renderer,
        frames=len(presented),
        unchanged_frames=sum(frame.unchanged for frame in frames),
        mean_bytes_presented=sum(frame.sent for frame in presented) // len(presented),
        screen_bytes=4 * w * h,
        median_ms=_ms(work[len(work) // 2]),
        p99_ms=_ms(max(map(_p99, games))),
        worst_ms=_ms(max(frame.work for frame in in_game)),
        worst_motion_ms=_ms(max(frame.work * (not frame.opens) for frame in in_game)),
        cards=len(cards),
        cards_rasterised=sum(frame.rasterised for frame in cards),
        slowest_picture_ms=_ms(max(frame.late for frame in in_game)),
    )


def _p99(frames: Sequence[Frame]) -> int:
    work = sorted(frame.work for frame in frames if frame.sent)
    return work[len(work) * 99 // 100]


def _ms(ns: int) -> float:
    return round(ns / MS, 2)
