"""Dreidel at the table."""

from partytable.app.narration import Narration
from partytable.signals.events import SECOND
from partytable.table.bots import SKILLS
from partytable.table.messages import Change
from partytable.table.views.evening import Results
from tests.table.evening import BLUE, GREEN, RED, YELLOW, Evening


def begun(*seats, wired=True, **settings):
    table = Evening(**settings)
    if wired:
        table.plug_in_dreidel()
    table.start("dreidel", *seats or (RED, BLUE), first=RED)
    table.get_ready()
    return table


def turn_of(table):
    table.until(lambda: table.view.can_pause and table.view.menu)
    return table.screen.turn


def land(table, face):
    turn_of(table)
    table.spin(face)
    table.until(lambda: table.screen.centre.face == face)


def shown(table):
    return [line.score for line in table.screen.scores], table.screen.pot


def flying(table):
    return [(each.count, each.source, each.taker) for each in table.screen.flights]


def test_the_winnings_fly_first_and_the_ante_after_them():
    table = begun()
    table.until(lambda: table.view.can_pause)
    assert shown(table) == ([10, 10], 0)
    turn_of(table)
    assert shown(table) == ([9, 9], 2)
    land(table, "gimmel")
    assert shown(table) == ([11, 9], 0) and flying(table) == [(2, None, RED)]
    table.until(lambda: table.screen.pot)
    assert shown(table) == ([10, 8], 2) and flying(table) == [(1, RED, None), (1, BLUE, None)]
    land(table, "shin")
    assert shown(table) == ([10, 7], 3) and flying(table) == [(1, BLUE, None)]


def test_a_spin_made_while_the_coins_fly_counts_for_the_next_player():
    table = begun()
    land(table, "gimmel")
    table.spin("shin")
    table.until(lambda: table.game.spins == 2)
    assert table.game.gelt == (10, 7)


def test_the_face_of_a_familys_own_dreidel_is_entered_and_can_be_put_right():
    table = begun(wired=False, spinner="die")
    turn_of(table)
    table.choose("gimmel")
    table.pause()
    assert "Red’s spin: Gimmel" in table.table.room.scenes.top.ask().choices[1].option.help
    table.choose("undo", "resume")
    table.get_ready()
    assert turn_of(table) == RED and table.game.gelt == (9, 9)
    table.choose("shin")
    assert table.game.gelt == (8, 9)


def test_neither_an_undo_nor_a_power_cut_changes_a_spin_on_screen():
    for seed in range(4):
        table = begun(wired=False, seed=seed)
        turn_of(table)
        table.tap(RED)
        table.until(lambda table=table: table.game.spins)
        spun = table.record[1]
        table.pause()
        table.choose("undo")
        table = table.after_a_power_cut()
        table.choose("resume")
        table.get_ready()
        assert turn_of(table) == RED
        table.tap(RED)
        table.until(lambda table=table: table.game.spins)
        assert table.record[1:] == [spun]


def test_a_late_guest_spins_when_the_turn_reaches_their_seat():
    table = begun(RED, YELLOW)
    turn_of(table)
    table.hold(GREEN)
    table.wait(SECOND)
    assert shown(table) == ([9, 9, 9], 2)
    land(table, "nun")
    assert turn_of(table) == GREEN


def test_those_who_stepped_out_play_on_once_all_the_others_have_left():
    table = begun(RED, BLUE, GREEN, YELLOW)
    assert not table.by_phone("game", "pause")
    for seat, way in {RED: "step-out", BLUE: "step-out", GREEN: "leave", YELLOW: "leave"}.items():
        assert not table.by_phone("correct", f"seat-{seat}", way)
    assert not table.by_phone("game", "resume")
    assert [line.absent for line in table.screen.scores] == ["", ""]
    seat = turn_of(table)
    table.hold(seat)
    table.until(lambda: table.game.spins == 1)


def test_a_little_one_is_reminded_and_told_what_they_won():
    table, said = Evening(), []
    Narration(table, said.append)
    table.tap(RED)
    table.order(Change("little_one", False, True, RED))
    table.start("dreidel", RED, BLUE, first=RED).get_ready()
    turn_of(table)
    table.wait(15 * SECOND)
    assert table.view.lit == {RED} and "Red, slap your button!" in repr(said)
    table.guests.add(BLUE, SKILLS["steady"])
    while not isinstance(table.screen, Results):
        table.tap(RED)
        table.wait(SECOND // 3)
    assert table.game.over and "gelt for you!" in repr(said)
    assert repr(said).count("Everyone puts one in") < 4 and repr(said).count("gadol") < 4


def test_a_whole_game_ends_with_awards_a_record_and_season_points():
    table = begun()
    for face in ["shin", "nun"] * 7 + ["shin", "gimmel"]:
        land(table, face)
    table.until(lambda: isinstance(table.screen, Results) and table.screen.final)
    assert [(each.seat, each.score) for each in table.screen.standings] == [(BLUE, 19), (RED, 1)]
    assert [(each.title, each.detail, each.seats) for each in table.screen.awards] == [
        ("Jackpot", "10 gelt in one spin", (BLUE,)),
        ("Heart of gold", "8 Shins", (RED,)),
        ("Endless patience", "7 Nuns", (BLUE,)),
    ]
    boards = table.table.room.leaderboards
    assert boards.hall.boards["dreidel-pot"].rows == [("Blue", 10)]
    assert boards.season.points == {"Blue": 2, "Red": 1}
