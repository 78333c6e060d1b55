"""The whole program, killed. test_kills.py does it to a table without a show, hundreds of times."""

import time

import pytest

from tests.app.program import Program
from tests.devices.cable import eventually
from tests.store import losses

pytestmark = pytest.mark.system


def card_on_screen(table):
    eventually(lambda: table.keys and (table.screen.get("centre") or {}).get("text"))
    return table.screen["centre"]["text"], table.screen["turn"], table.screen["purses"]


def test_a_table_killed_at_a_card_comes_back_to_that_card(tmp_path):
    with Program(tmp_path) as table:
        table.shows("to join")
        table.type("a", "l", "return")
        table.choose("gelt", "start", "spin")
        before = card_on_screen(table)
        time.sleep(losses.LIMIT)
    for _ in range(2):
        with Program(tmp_path) as table:
            table.choose("resume")
            assert card_on_screen(table) == before
