from queue import SimpleQueue
from unittest.mock import Mock

from partytable.app.loop import TableLoop
from partytable.signals.events import SECOND
from tests.table.evening import BLUE, RED, Evening


def test_a_winners_lamp_is_lit_before_the_next_view_is_built():
    evening = Evening().seat(RED, BLUE)
    evening.choose("gremlins", "deck", "start")
    evening.wait(2 * SECOND)
    loop, calls = TableLoop(SimpleQueue(), evening._session), Mock()
    loop.beat, loop.light = evening.now, calls.light
    calls.view.side_effect, evening.table.view = evening.table.view, calls.view
    evening.tap(BLUE)
    assert calls.mock_calls[0][:2] == ("light", (evening.table.lamps(frozenset([BLUE])),))
    assert calls.view.called
