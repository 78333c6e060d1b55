"""Teams: made from the phone or the pads, counted for each member, and kept through anything."""

from dataclasses import replace

import pytest

from partytable.signals.events import SECOND
from partytable.table.bots import SKILLS
from partytable.table.messages import Change, ClaimSeat, ConfirmHost, Reloaded, Reply
from partytable.table.saved.snapshot import Snapshot
from partytable.table.views.evening import Lobby, Ready, Results
from partytable.table.views.view import member_list
from tests.table.evening import BLUE, GREEN, RED, Evening, shipped
from tests.table.stored import NOBODY


def strangers(*seats, **settings):
    table = Evening(snapshot=Snapshot(packs=(shipped(),), documents=NOBODY))
    for name, value in settings.items():
        assert not table.order(Change(name, table.view.settings[name], value)).refusal
    for seat in seats:
        table.tap(seat)
    return table


def type_in(table, names, seat=None):
    was = None if seat is None else member_list(table.view.seat(seat))
    return table.order(Change("members", was, names, seat)).refusal


def two_teams(**settings):
    table = strangers(RED, BLUE, **settings)
    assert not type_in(table, "Ana, Ben, +2", RED)
    assert not type_in(table, "Cy, Di, Ed", BLUE)
    return table


def teams(table):
    return [member_list(seat) for seat in table.view.seats]


def who(table, name):
    return table.table.room.saved.people.named(name)


def begin(table, game="gremlins"):
    table.hold(RED)
    table.choose(game, "start")
    table.until(lambda: isinstance(table.screen, Ready))
    for seat in table.view.seats:
        table.tap(seat.number)
    table.until(lambda: table.view.can_pause)


def play_out(table):
    for seat in table.view.seats:
        table.guests.add(seat.number, SKILLS["sleepy" if seat.number else "sharp"])
    table.guests.see(table.view, table.now)
    table.until(lambda: isinstance(table.screen, Results), seconds=3000)


def test_thirty_are_dealt_evenly_onto_eight_pads_with_the_little_ones_apart():
    table = strangers(RED)
    little = [f"Tot {n}" for n in range(8)]
    for name in little:
        table.order(Change("name", table.view.seat(RED).name, name, RED))
        table.order(Change("little_one", False, True, RED))
    everyone = [*little, *(f"Guest {n}" for n in range(19))]
    assert not type_in(table, "\n".join(everyone) + " +3")
    assert not table.by_phone("teams", "deal", "8")
    seats = table.view.seats
    assert sorted(seat.team.size for seat in seats) == [3, 3, 4, 4, 4, 4, 4, 4]
    assert sorted(name for seat in seats for name in seat.members) == sorted(everyone)
    assert [len({*seat.members} & {*little}) for seat in seats] == [1] * 8
    assert not any(seat.options["little_one"] for seat in seats)
    assert len({seat.name for seat in seats}) == 8


def test_the_pads_alone_deal_those_who_have_a_seat_and_can_take_it_back():
    table = strangers(*range(5))
    names = sorted(seat.name for seat in table.view.seats)
    table.hold(RED)
    table.choose("players", "teams", "deal", "2")
    assert isinstance(table.screen, Lobby)
    assert [(seat.number, seat.team.size) for seat in table.view.seats] == [(RED, 3), (BLUE, 2)]
    assert sorted(name for seat in table.view.seats for name in seat.members) == names
    table.hold(RED)
    table.choose("players", "teams", "disband")
    assert [seat.team for seat in table.view.seats] == [None, None]
    assert table.table.room.teams.present.size == 5


def test_the_pads_alone_pick_a_team():
    table = two_teams()
    table.hold(RED)
    table.choose("players", "teams", "pick", "seat-0", f"person-{who(table, 'Ed')}", "guests", "1")
    assert teams(table) == ["Ana, Ben, Ed, +1", "Cy, Di"]


def test_dealing_again_and_again_leaves_no_old_teams_behind():
    table = two_teams()
    for count in "323232":
        assert not table.by_phone("teams", "deal", count)
    assert sum(bool(person.team) for person in table.view.people.values()) == 2
    assert sum(seat.team.size for seat in table.view.seats) == 7


def test_a_guests_phone_follows_them_from_team_to_team():
    table, names = strangers(), ("Ana", "Ben", "Cy", "Di", "Ed")
    for name in names:
        assert not table.order(ClaimSeat(name, phone=name)).refusal
    for count in "232":
        assert not table.by_phone("teams", "deal", count)
        places = {name: seat.number for seat in table.view.seats for name in seat.members}
        assert table.table.room.phones.seats == places and len(places) == len(names)


def test_nobody_plays_twice():
    table = two_teams()
    table.tap(GREEN)
    table.order(Change("name", table.view.seat(GREEN).name, "ben", GREEN))
    assert teams(table) == ["Ana, +2", "Cy, Di, Ed", ""]
    type_in(table, "Ben, Ana, ana", BLUE)
    assert teams(table) == ["+2", "Ben, Ana"]


@pytest.mark.parametrize("names", ["Team Fox", "Red Bot", "x" * 99, "+101", "a," * 101, 7])
def test_a_bad_list_is_refused_and_changes_nothing(names):
    table = two_teams()
    people = table.view.people
    assert table.view.seat(RED).name == "Team Fox"
    assert type_in(table, names, BLUE)
    assert table.view.people == people


def test_a_result_counts_for_each_member_and_not_for_the_team():
    table = two_teams()
    begin(table)
    play_out(table)
    ana, ben, cy, di, ed = (who(table, name) for name in ("Ana", "Ben", "Cy", "Di", "Ed"))
    boards = table.table.room.leaderboards
    assert boards.hall.wins == {ana: 1, ben: 1}
    assert boards.season.points == {ana: 2, ben: 2, cy: 1, di: 1, ed: 1}
    assert boards.hall.holders <= {ana, ben, cy, di, ed}
    assert table.view.people[ed].knows


def test_in_a_game_a_late_guest_can_join_a_team_but_no_seat_is_emptied():
    table = strangers(RED, BLUE)
    type_in(table, "Ana", RED)
    begin(table)
    assert not type_in(table, "Ana, Flo", RED)
    assert type_in(table, table.view.seat(BLUE).name, RED)
    assert table.by_phone("teams", "deal", "2")
    assert teams(table.after_a_power_cut()) == ["Ana, Flo", ""]


def test_teams_keep_their_names_and_wins_through_a_power_cut_between_games():
    table = two_teams(best_of=3)
    table.order(Change("name", "Team Fox", "The Latkes", RED))
    begin(table)
    play_out(table)
    table = table.after_a_power_cut()
    table.choose("resume")
    table.until(lambda: "next" in table.keys)
    assert teams(table) == ["Ana, Ben, +2", "Cy, Di, Ed"]
    assert table.screen.note == "The Latkes leads 1–0"
    assert table.table.room.leaderboards.hall.wins[who(table, "Ben")] == 1


def test_same_as_last_time_seats_the_teams_whole():
    table = strangers(RED, BLUE)
    table.order(Change("name", table.view.seat(BLUE).name, "Ana", BLUE))
    begin(table)
    table = Evening(snapshot=replace(table.snapshot, unfinished=None))
    table.tap(RED)
    table.tap(GREEN)
    type_in(table, "Ana, Ben", RED)
    begin(table)
    table = Evening(snapshot=replace(table.snapshot, unfinished=None))
    table.hold(BLUE)
    assert teams(table) == ["Ana, Ben", ""]


@pytest.mark.parametrize(("language", "owl"), [("en", "Owl"), ("es", "Búho"), ("he", "ינשוף")])
def test_a_ready_made_name_is_typed_as_it_is_shown(language, owl):
    table = strangers(RED, BLUE, language=language)
    taken = table.order(Change("rename", "Fox", owl, RED)).refusal
    assert taken == "Somebody else has that name. Add an initial."
    assert not table.order(Change("name", "Fox", owl, RED)).refusal
    assert [seat.name for seat in table.view.seats] == ["Owl", "Fox"]
    owls_id = table.view.seat(RED).person
    assert not type_in(table, f"{owl.upper()}, Ana", BLUE)
    assert table.view.seat(BLUE).team.members == (owls_id, who(table, "Ana"))


def test_a_guest_keeps_a_name_that_is_an_animals_in_another_language():
    table = strangers(RED, BLUE)
    assert not table.order(Change("name", "Fox", "Búho", RED)).refusal
    assert not table.order(Change("language", "en", "es")).refusal
    guest = table.view.seat(RED).person
    assert not type_in(table, "Búho", BLUE)
    assert table.view.seat(BLUE).team.members == (guest,)


def test_renaming_merging_and_deleting_reach_a_teams_members():
    table = two_teams()
    begin(table)
    table.order(Change("rename", "Ana", "Anna", person=who(table, "Ana")))
    assert not table.by_phone("people", who(table, "Ben"), "delete", "yes")
    di, anna = who(table, "Di"), who(table, "Anna")
    assert not table.by_phone("people", di, "merge", f"person-{anna}", "yes")
    assert teams(table) == teams(table.after_a_power_cut()) == ["Anna, +2", "Cy, Ed"]
    assert "Ben" not in repr((table.snapshot.documents, table.snapshot.unfinished))


def test_no_team_takes_in_strangers_from_another_boxs_backup():
    other = strangers(RED, BLUE)
    other.order(Change("name", other.view.seat(RED).name, "Zed", RED))
    other.order(Change("name", other.view.seat(BLUE).name, "Ben", BLUE))
    table = two_teams()
    table.send(Reloaded(table.now, other.snapshot, restored=True))
    table.wait(SECOND)
    assert not table.view.seats
    assert table.view.people == other.view.people
    assert table.notices == "The backup is restored. Join and make the teams again."


def test_a_restore_leaves_the_backups_teams_and_phones_as_they_were_stored():
    table = two_teams()
    assert not table.order(ClaimSeat("Ana", phone="Ana's")).refusal
    begin(table)
    table.pause()
    table.choose("quit", "yes")
    backup = table.snapshot
    assert backup.documents["phones"]["seats"]
    table.send(Reloaded(table.now, backup, restored=True))
    assert not table.view.seats and not table.view.phones.seats
    assert table.snapshot.documents == backup.documents
    table.hold(RED)  # "Same as last time?"
    assert teams(table) == ["Ana, Ben, +2", "Cy, Di, Ed"]


def test_the_open_list_of_members_is_made_again_only_after_a_change():
    table = two_teams()
    table.hold(RED)
    table.choose("players", "teams", "pick", "seat-0")
    listed, ana = table.table.room.scenes.top.menu.choices, f"person-{who(table, 'Ana')}"
    before = listed()
    table.wait(SECOND)
    assert listed() is before
    for mark in ("", "In"):
        table.choose(ana)
        assert [each.option.value for each in listed() if each.option.key == ana] == [mark]


def test_a_phones_question_is_answered_when_a_new_team_sends_the_tv_to_the_lobby():
    table = strangers(RED, BLUE)
    assert table.order(ConfirmHost(123)) is None
    assert not table.order(Change("members", "", table.view.seat(BLUE).name, RED)).refusal
    assert isinstance(table.screen, Lobby)
    refusals = [each.refusal for each in table.outputs if isinstance(each, Reply) and each.refusal]
    assert refusals == ["Nobody confirmed it at the pads."]
