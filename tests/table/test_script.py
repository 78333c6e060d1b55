"""Scenes that are written as an ``async def``."""

from partytable.signals.events import SECOND, Scan
from partytable.table.script import (
    Callback,
    Choose,
    Delay,
    Heard,
    Scripted,
    Touched,
    Wait,
    hold,
    slap,
)
from partytable.table.views.evening import Page
from partytable.table.views.view import Option
from tests.table.evening import BLUE, RED, Evening


class Resumed(Wait):
    def resumed(self):
        self.done(None)


class Blank(Scripted):
    def screen(self):
        return Page("")


def running(*waits):
    """An evening whose top scene awaits each of these, and the list of their results."""
    evening, results = Evening().seat(RED, BLUE), []
    scene = Blank(evening.table.room)

    async def script():
        for wait in waits:
            results.append(await wait)

    scene.room.scenes.push(scene)
    scene.run(script(), then=lambda: results.append("end"))
    evening.send(Scan(evening.now, "04aa"))  # any input has the table look at its top scene
    return evening, results


def test_each_question_gives_its_answer():
    numbers = Choose({Option("one", "One"): 1, Option("two", "Two"): 2}, BLUE)
    evening, results = running(numbers, slap("go", "Slap", RED), hold("go", "Hold"))
    evening.choose("two")
    evening.tap(BLUE)
    assert results == [2]
    evening.tap(RED)
    evening.tap(BLUE)
    assert results == [2, None]
    evening.hold(BLUE)
    assert results == [2, None, None, "end"]


def test_the_first_of_several_ends_the_wait_and_the_others_are_dropped():
    evening, results = running(
        Touched([BLUE]) | Delay(5 * SECOND).giving("late"),
        Heard(Scan) | Delay(60 * SECOND),
        Touched([BLUE]) | Delay(5 * SECOND).giving("late"),
    )
    assert evening.view.lit == {BLUE}
    evening.tap(RED)
    evening.tap(BLUE)
    evening.wait(10 * SECOND)
    evening.send(Scan(evening.now, "04bb"))
    evening.wait(60 * SECOND)
    touch, scan, *rest = results
    assert (touch.seat, scan.uid, rest) == (BLUE, "04bb", ["late", "end"])


def test_a_delay_starts_again_after_another_scene():
    evening, results = running(Delay(5 * SECOND), Resumed().giving("back"))
    room = evening.table.room
    for expected in ([None], [None, "back", "end"]):
        before = list(results)
        room.scenes.push(Blank(room))
        evening.tap(RED)
        evening.wait(9 * SECOND)
        assert results == before
        room.scenes.pop()
        evening.tap(RED)
        assert None not in results[len(before) :]
        evening.wait(5 * SECOND)
        assert results == expected


def test_a_callback_may_come_at_once_or_later_and_counts_once():
    later = []
    _, results = running(Callback(lambda done: done(1)), Callback(later.append), Resumed())
    later[0](2)
    later[0](3)
    assert results == [1, 2]


def test_a_new_script_drops_the_old_one_and_what_was_to_follow_it():
    evening, results = running(Delay(SECOND))

    async def other():
        results.append(await Delay(2 * SECOND).giving("other"))

    evening.table.room.scenes.top.run(other())
    evening.tap(RED)
    evening.wait(3 * SECOND)
    assert results == ["other"]
