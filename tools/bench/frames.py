"""A steady picture at 1080p: what ``partytable frames`` reports, beside the plain frame.

Times are the drawing thread's CPU time in each whole game, without the present on either side.
Bytes are counted on a real GL path, Mesa under Xvfb, which is too slow for whole games.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import closing
from statistics import median, quantiles

from partytable.app.link import ALLOCATOR
from partytable.app.replay import played, replay, steadiness
from partytable.app.simulation import Simulation
from partytable.show.stage import Stage
from partytable.show.window import Window
from partytable.signals.events import MS, Edge
from tools.bench.plain import SIZE, plain_frame
from tools.bench.table import GAMES, QUICK

SECONDS_ON_GL = 60
SECONDS = 100 if QUICK else None
RUNS = 3
ANSWERS_WITHIN = 60 * MS
WINDOW = "{}x{}".format(*SIZE)
ON_GL = [
    *("xvfb-run", "--auto-servernum", f"--server-args=-screen 0 {WINDOW}x24"),
    *("env", "SDL_VIDEODRIVER=x11"),
]


def plain_times(count=1500):
    draw, times = plain_frame(), []
    for _ in range(count):
        start = time.thread_time_ns()
        draw(present=False)
        times.append((time.thread_time_ns() - start) / 1e6)
    return times


class WatchedTable(Simulation):
    def __init__(self):
        super().__init__(seed=1)
        self.answers = set()
        """When a view came up in answer to a press, and was still the same kind of screen."""
        self._edges, self._before = [0], self.view
        self.watchers.append(self._note)

    def schedule(self, events, late=0):
        super().schedule(events := list(events), late)
        self._edges += [event.t for event in events if isinstance(event, Edge)]

    def _note(self, view):
        before, self._before = self._before, view
        self._edges = [t for t in self._edges if self.now - t < ANSWERS_WITHIN]
        held = before.menu is not None and before.menu.holding_since is not None
        pressed = held or any(t <= self.now for t in self._edges)
        if pressed and type(view.screen) is type(before.screen):
            self.answers.add(self.now)


class WatchedStage(Stage):
    def draw(self, *arguments):
        before = self.rasterised
        due = super().draw(*arguments)
        self.has_rasterised = self.rasterised != before
        return due


def measure(window, game):
    """The figures of ``partytable frames``, and those that say where a hitch comes from."""
    table, stage = WatchedTable(), WatchedStage()
    views = played(table, game, GAMES[game], SECONDS)
    starts, frames, motions, cards, lates, stamp = dict(views), [], [], [], [0], 0
    unseen, waits = [], [0]
    for frame in replay(window, stage, views):
        frames.append(frame._replace(sent=1) if stage.opens_by else frame)  # its work counts too
        if view := starts.get(frame.t):
            start, whole = frame.t, False
            if view.stamp != stamp:  # reactions are timed from this frame
                cards.append(stage.has_rasterised)
            stamp = view.stamp
        unseen.append(frame)
        if not stage.opens_by:
            # While a view that answers no press opens, the last picture stays up. One that does
            # answer is charged with all the frames that went into it.
            first = unseen[0].t
            if frame.in_game and (first not in starts or first in table.answers):
                motions.append(sum(each.work for each in unseen))
            waits.append(frame.t - first)
            unseen = []
        if frame.in_game and stage.whole and not whole:
            lates.append(frame.t - start)
        whole = whole or stage.whole
    return steadiness(window, [frames]) | {
        "worst_motion_ms": max(motions) / MS,
        "cards": len(cards),
        "cards_rasterised": sum(cards),
        "longest_opening_ms": max(waits) / MS,
        "slowest_picture_ms": max(lates) / MS,
    }


def replayed(game):
    """In a new process with the show's allocator, so that nothing is in a cache."""
    command = [sys.executable, "-m", __name__, game]
    return json.loads(subprocess.check_output(command, env=os.environ | ALLOCATOR))


def times():
    peer, runs = [], {game: [] for game in GAMES}
    for _ in range(RUNS):
        for game in GAMES:
            peer += plain_times(200)
            runs[game].append(replayed(game))
    usual, p99 = median(peer), quantiles(peer, n=100)[98]

    def each(figure):
        return {game: median(run[figure] for run in runs[game]) for game in GAMES}

    for label, figure, beside, goal in (
        ("Median frame", "median_ms", usual, None),
        ("p99 frame, beside the plain p99", "p99_ms", p99, 1),
        ("Worst frame of a motion, or in answer to a press", "worst_motion_ms", usual, 3),
        ("Worst frame, with those that open a screen", "worst_ms", usual, None),
    ):
        ms = each(figure)
        ours = ", ".join(f"{game} {ms[game]:.1f}" for game in GAMES)
        yield label, f"{ours} ms", f"{beside:.1f} ms", max(ms.values()) / beside, goal
    for label, figure in (
        ("Longest that the last screen stays up while the next is prepared", "longest_opening_ms"),
        ("Longest until a new picture is whole", "slowest_picture_ms"),
    ):
        yield label, f"{max(each(figure).values()):.0f} ms", "", None, None
    for label, figure, among in (
        ("Race cards whose first frame rasterises", "cards_rasterised", "cards"),
        ("Frames that change nothing", "unchanged_frames", "frames"),
    ):
        yield label, sum(each(figure).values()), f"of {sum(each(among).values()):,}", None, None


def presented():
    frames = ["partytable", "frames", "--json", f"--size={WINDOW}", f"--seconds={SECONDS_ON_GL}"]
    ours = json.loads(subprocess.check_output([*ON_GL, sys.executable, "-m", *frames]))
    sent, whole = ours["mean_bytes_presented"], ours["screen_bytes"]
    label = f"Bytes in a mean frame, through {ours['renderer']}"
    yield label, f"{sent / 1e6:.2f} MB", f"{whole / 1e6:.2f} MB", sent / whole, 0.1


if __name__ == "__main__":
    with closing(Window(SIZE)) as window:
        window.open()
        print(json.dumps(measure(window, sys.argv[1])))
