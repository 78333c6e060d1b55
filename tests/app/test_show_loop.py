from partytable.app.show_loop import IDLE, RACING, _poll_interval
from partytable.games.gremlins.views import RealTable
from tests.table.evening import BLUE, RED, Evening


def test_keys_are_looked_for_seldom_at_one_guests_menu():
    assert _poll_interval(Evening().seat(RED, BLUE).view) == IDLE


def test_keys_are_looked_for_every_millisecond_in_a_race_that_also_offers_a_menu():
    table = Evening().seat(RED, BLUE)
    table.choose("gremlins", "deck", "start")
    table.until(lambda: isinstance(table.screen, RealTable))
    assert table.view.menu and _poll_interval(table.view) == RACING
