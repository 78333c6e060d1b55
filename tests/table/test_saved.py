"""What is saved stays whole, and stays its owner's."""

from unittest.mock import Mock

import pytest

from partytable import plugins
from partytable.app.loop import TableLoop
from partytable.app.services import Services
from partytable.signals.events import SECOND
from partytable.table.bots import SKILLS
from partytable.table.game import Catalogue
from partytable.table.messages import Change, Reloaded
from partytable.table.saved.snapshot import DocumentWritten, GameEnded, GameWritten, Snapshot
from partytable.table.views.evening import Lobby
from tests.store.samples import Table, stored
from tests.table.evening import BLUE, GREEN, RED, Evening
from tests.table.stored import NOBODY, Stored, save


def test_a_games_end_its_wins_and_its_points_are_one_transaction(home):
    evening, rounds = Evening().start("gremlins", RED), []
    run = evening._session.run
    evening._session.run = lambda now: rounds.append(run(now)) or rounds[-1]
    evening.play_to_results()
    (last,) = (each for each in rounds if any(isinstance(out, GameEnded) for out in each))
    save(home, evening.outputs[: evening.outputs.index(last[0])])

    writer, states = Table(home), set()

    def put_and_commit(*writes):
        writer.put(*writes)
        writer.after(0)
        now = stored(home)
        games = now.documents["season"]["games"]
        states.add((now.unfinished is None, "fame" in now.documents, games))

    loop = TableLoop(Mock(), evening._session)
    box = Mock(_writer=Mock(put=put_and_commit))
    loop.listeners.append(lambda *outputs: Services.route(box, *outputs))
    loop._publish(last)
    writer.close()
    assert states == {(True, True, 1)}


def without_gremlins(table):
    games = Catalogue(game for game in plugins.installed().values() if game.key != "gremlins")
    save(table.home, table.outputs)
    return Stored(table.home, 5, games=games)


def started(home, **settings):
    """Red plays Gremlins against a bot, and needs no lessons."""
    people = Evening().snapshot.documents["people"]
    save(home, [DocumentWritten("people", people), DocumentWritten("settings", settings)])
    return Stored(home).start("gremlins", RED)


@pytest.mark.parametrize("between_games", [False, True])
def test_a_game_waits_for_its_plug_in_while_others_are_played(home, between_games):
    first = started(home, best_of=3)
    first.play_to_results() if between_games else first.wait(20 * SECOND)
    game = first.table.room.games.unfinished

    table = without_gremlins(first)
    assert isinstance(table.screen, Lobby) and "kept until gremlins is back" in table.notices
    table = without_gremlins(table).start("gelt", RED)
    table.guests.add(RED, SKILLS["sharp"])
    table.play_to_results()
    season = table.snapshot.documents["season"]

    table = table.after_a_power_cut().after_a_power_cut()
    assert table.table.room.games.unfinished == game
    table.choose("resume")
    table.play_to_results()
    assert "next" in table.keys
    assert table.snapshot.documents["season"]["games"] == season["games"] + (not between_games)


def box(*names):
    """These guests have started a game. The one without a name goes by an animal."""
    table = Evening(snapshot=Snapshot(NOBODY)).seat(*range(len(names)))
    for number, name in enumerate(names):
        if name:
            table.order(Change("name", table.view.seats[number].name, name, number))
        table.table.room.seating.person_at(number)
    table.wait(SECOND)
    return table


@pytest.mark.parametrize("with_a_game", [False, True])
def test_another_boxs_backup_turns_no_guest_into_somebody_else(with_a_game):
    theirs = box("Avi", "", "Dana", "Noa")
    if with_a_game:
        theirs.table.room.seating.remember_game(["gremlins"], range(4), theirs.now)
        theirs.choose("gremlins", "start")
    table = box("Noa", "", "Ben")
    assert [seat.person for seat in table.view.seats] == ["#1", "#2", "#3"]
    table.send(Reloaded(table.now, theirs.snapshot, restored=True))
    assert {seat.number: (seat.name, seat.person) for seat in table.view.seats} == {
        RED: ("Noa", "#4"),
        BLUE: ("Owl 2", ""),
        GREEN: ("Ben", ""),
    }
    table.hold(RED)
    assert ("resume" in table.keys) == with_a_game


def test_the_people_menu_comes_a_page_at_a_time():
    people = {f"#{n}": {"typed_name": f"Guest {n}", "last_seen": n} for n in range(45)}
    table = Evening(snapshot=Snapshot({"people": {"people": people}})).seat(RED)
    table.choose("players", "people")
    pages = []
    for _ in range(12):
        pages.append([option.key for option in table.view.menu.options])
        table.choose("next-page")
    assert [len(page) for page in pages] == [6] * 11 + [3]
    listed = [key.removeprefix("person-") for page in pages for key in page if "#" in key]
    assert listed == list(reversed(people))


def test_a_damaged_shelf_does_not_cost_the_games_record():
    shelf = {"games": {"gremlins": {"id": "g", "lines": "rot", "notes": {}}}}
    table = Evening(snapshot=Snapshot({"shelf": shelf}))
    table.wait(SECOND)
    assert "set aside" in table.notices
    assert not any(isinstance(output, GameWritten) for output in table.outputs)
