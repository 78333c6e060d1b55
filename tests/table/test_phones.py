"""Phones as pads, with their own clocks, behind a modelled network."""

import re

import pygame
import pytest

from partytable.api.kit import Vote, Wait
from partytable.devices.keyboard import translate
from partytable.remote.snapshot import snapshot
from partytable.show import widgets
from partytable.signals.events import MS, SECOND
from partytable.signals.phones import PATIENCE, RollCall
from partytable.table.layout import KEYS, SEATS, Hardware
from partytable.table.messages import (
    Change,
    ClaimSeat,
    ConfirmHost,
    DropClaim,
    PhoneState,
    Reply,
    Request,
    Shortcut,
)
from partytable.table.screens.lobby import IDLE
from partytable.table.views.evening import Lobby
from partytable.table.views.view import PAUSE_HOLD
from tests.table.evening import BLUE, GREEN, RED
from tests.table.phones import EndlessRaces, PhoneEvening, crowded, quiet, races
from tests.table.test_teams import type_in


def racing(*names, delay=quiet):
    table = PhoneEvening(games=races())
    phones = table.seated(*names, delay=delay)
    table.play("race")
    return table, *phones


def restarted(table):
    return PhoneEvening(9, table.snapshot, table.hardware, table.table.games)


def names(table):
    return {seat.number: str(seat.name) for seat in table.view.seats}


def tap_to(table, phone, key):
    while table.keys[table.view.menu.cursor] != key:
        phone.tap()


# The race


def test_on_a_crowded_network_the_first_to_touch_wins_and_not_the_first_to_arrive():
    table, a, b = racing("a", "b", delay=crowded)
    results = [table.race(a, b, table.rng.randint(10 * MS, 40 * MS)) for _ in range(60)]
    assert {winner for _, winner, report, _ in results if not report.dead_heat} == {a.seat}
    assert sum(report.dead_heat for _, _, report, _ in results) < 15
    assert sum(arrived != a.seat for *_, arrived in results) > 5
    assert max(took for took, *_ in results) <= PATIENCE


def test_presses_closer_than_the_clocks_can_tell_are_a_dead_heat_that_either_may_win():
    table, a, b = racing("a", "b")
    results = [table.race(a, b, 1 * MS) for _ in range(12)]
    assert all(report.dead_heat for _, _, report, _ in results)
    assert {winner for _, winner, _, _ in results} == {a.seat, b.seat}


def test_a_wired_pad_does_not_beat_an_earlier_touch_that_is_still_on_its_way():
    table = PhoneEvening(games=races())
    table.tap(BLUE)
    (phone,) = table.seated("a")
    table.play("race")
    phone.delay = lambda rng: 100 * MS
    phone.press()
    table.press(BLUE + 1, after=20 * MS)
    table.wait(SECOND)
    assert [seat for _, seat in table.verdicts] == [phone.seat]


def test_phones_against_buttons_are_called_uneven_until_the_host_allows_for_them():
    table = PhoneEvening(games=races())
    table.tap(BLUE)
    (phone,) = table.seated("a")
    assert "uneven" in table.notices
    for key in ("enter", "table", "phone", "allowance", "40"):
        assert table.by_phone("scene", key) is None
    assert "uneven" not in table.notices
    table.table.room.scenes.to_lobby()
    table.play("race")
    table.press(BLUE + 1)
    phone.press(after=25 * MS)
    table.wait(SECOND)
    assert [seat for _, seat in table.verdicts] == [phone.seat]


def test_a_table_without_a_playing_phone_waits_for_nothing():
    table = PhoneEvening(games=races())
    table.phone("onlooker", lambda rng: 100 * MS)
    judge = table.phone("judge", lambda rng: 100 * MS)
    table.tap(RED)
    table.tap(BLUE)
    table.order(ClaimSeat(seat=RED, phone="judge"))
    table.tap(RED)
    table.play("race")
    start = table.now
    table.tap(BLUE)
    assert judge.seat == RED and table.verdicts[0][0] - start < 20 * MS
    assert not any(isinstance(each, RollCall) for each in table.outputs)
    judge.close()
    assert table.notices == ""


def test_a_lagging_phone_is_shown_and_holds_nobody_up_until_it_is_quick_again():
    table, a, b, slow = racing("a", "b", "slow")
    slow.delay = lambda rng: 200 * MS
    assert table.race(a, b, 50 * MS)[0] <= PATIENCE
    table.wait(2 * SECOND)
    assert table.view.phones.lagging == {"slow"} and "Lagging phone" in table.notices
    assert table.race(a, b, 50 * MS)[0] < 30 * MS
    assert table.race(slow, a, 400 * MS)[1] == slow.seat
    slow.delay = quiet
    table.wait(2 * SECOND)
    assert table.notices == ""


@pytest.mark.parametrize("lie", [-60 * SECOND, -300 * MS, 60 * SECOND])
def test_a_stamp_that_cannot_be_true_wins_nothing(lie):
    table, honest, liar = racing("a", "b")
    honest.press()
    liar.press(after=30 * MS, lie=lie)
    table.wait(SECOND)
    assert [(slap.seat, slap.won) for slap in table.screen.race.slaps] == [
        (honest.seat, True),
        (liar.seat, False),
    ]


# Dropping out


def test_a_phone_that_is_cut_off_under_a_thumb_completes_no_hold():
    table = PhoneEvening()
    (phone,) = table.seated("a")
    for wait in range(0, 200, 40):  # wherever between two pings it happens
        table.wait(wait * MS)
        phone.send("down")
        table.wait(20 * MS)
        assert table.table.room.pads.down == {phone.seat}
        phone.cut_off = True
        table.wait(12 * SECOND)
        assert isinstance(table.screen, Lobby) and not table.table.room.pads.down
        assert "No phone" in table.notices and "Stuck" not in table.notices
        phone.connect()
        table.wait(SECOND)
        assert (phone.seat, table.notices) == (RED, "")


def test_while_a_phone_sleeps_others_work_its_menu_and_races_go_on():
    table, a, b, c = racing("a", "b", "c")
    assert table.by_phone("game", "pause", sender=c.seat) is None
    assert table.view.offers["scene"].seats == (c.seat,)
    assert "not this phone’s" in table.by_phone("scene", "resume", sender=a.seat)
    c.close()
    assert table.by_phone("scene", "resume", sender=a.seat) is None
    table.wait(2 * SECOND)
    assert table.race(a, b, 50 * MS)[0] < 30 * MS
    c.offset -= 20 * SECOND
    c.connect()
    assert table.race(c, a, 15 * MS)[1] == c.seat == GREEN


@pytest.mark.parametrize("first", ["", "Ben"])
def test_a_teams_phone_brings_the_team_back_unless_a_member_sits_elsewhere(first):
    table = PhoneEvening()
    table.seated("Ana")
    assert not type_in(table, "Ana, Ben", RED)
    (team,) = table.view.seats
    table = restarted(table)
    if first:
        table.phone("other")
        assert not table.order(ClaimSeat(first, phone="other")).refusal
    table.phone("Ana")
    table.wait(SECOND)
    assert (team.name in names(table).values()) == (not first)
    assert len(table.view.seats) == 1 + bool(first)


def test_after_a_restart_in_a_game_each_phone_has_its_seat_again():
    table = restarted(racing("a", "b")[0])
    assert "No phone" in table.notices
    b, a = table.phone("b"), table.phone("a")
    table.wait(SECOND)
    assert (a.seat, b.seat, table.notices) == (RED, BLUE, "")
    assert table.by_phone("scene", "resume", sender=b.seat) is None
    table.wait(2 * SECOND)
    assert table.race(b, a, 15 * MS)[1] == BLUE


def test_after_a_restart_in_the_lobby_a_phone_sits_down_again_unless_it_had_left():
    table = PhoneEvening()
    for name in ("Ana", "Ben", "Cy"):
        table.order(ClaimSeat(name, phone=name))
    table.order(DropClaim("Cy"))
    assert names(table) == {RED: "Ana", BLUE: "Ben"}
    table = restarted(table)
    table.tap(RED)
    table.order(Change("name", table.view.seat(RED).name, "Dee", RED))
    for name in ("Ben", "Ana", "Cy"):
        table.phone(name)
        table.wait(SECOND)
    assert names(table) == {RED: "Dee", BLUE: "Ben", GREEN: "Ana"}


def test_a_flat_phone_is_replaced_in_a_pause_once_another_guest_agrees():
    table, a, b = racing("a", "b")
    spare = table.phone("spare")
    a.close()
    assert "in a pause" in table.order(ClaimSeat(seat=RED, phone="spare")).refusal
    assert table.by_phone("game", "pause", sender=BLUE) is None
    assert table.order(ClaimSeat(seat=RED, phone="spare")) is None
    assert f"{names(table)[BLUE]}: if {names(table)[RED]} has a new phone" in table.notices
    b.tap()
    assert spare.seat is None
    b.hold()
    assert spare.seat == RED and table.view.paused


@pytest.mark.parametrize("leaves_first", [False, True])
def test_nobody_takes_a_sleeping_rivals_seat_alone(leaves_first):
    table, a, b = racing("a", "b")
    a.close()
    table.by_phone("game", "pause", sender=BLUE)
    if leaves_first:
        table.order(DropClaim("b"))
    assert table.order(ClaimSeat(seat=RED, phone="b")) is None
    if not leaves_first:
        b.hold()
    table.wait(30 * SECOND)
    assert b.seat != RED


def test_a_lone_guest_among_bots_plays_on_with_another_phone():
    table = PhoneEvening()
    (flat,) = table.seated("Ana")
    table.play("dreidel")
    flat.close()
    assert table.order(ClaimSeat(seat=RED, phone="new")).refusal is None
    assert table.view.phones.seats["new"] == RED and table.view.game


def test_between_games_the_first_phone_that_is_back_needs_no_witness():
    table = PhoneEvening()
    for phone in table.seated("a", "b"):
        phone.close()
    assert table.order(ClaimSeat(seat=RED, phone="new")).refusal is None
    assert table.view.phones.seats["new"] == RED


# Seats


def test_a_phone_is_a_newcomer_and_leaves_the_seats_of_real_pads_for_last():
    table = PhoneEvening(hardware=Hardware(pads=(1, 2)))
    phones = table.seated(*"abcdefgh")
    assert [phone.seat for phone in phones] == [*range(2, SEATS), RED, BLUE]
    assert not any(seat.person for seat in table.view.seats)
    table.phone("ninth").tap()
    assert "Every seat is taken" in table.notices and len(table.view.phones.seats) == SEATS


def test_a_known_name_is_that_person_and_a_bad_one_takes_no_seat():
    table = PhoneEvening()
    assert "24 characters" in table.order(ClaimSeat("x" * 25, phone="a")).refusal
    assert "Somebody else" in table.order(ClaimSeat("Pink Bot", phone="a")).refusal
    assert table.view.seats == ()
    assert table.order(ClaimSeat(" pink ", phone="a")).refusal is None
    assert table.view.seat(RED).person == "Pink"


def test_a_phone_can_join_a_running_game():
    table, *_ = racing("a", "b")
    assert table.order(ClaimSeat("Ana", phone="c")).refusal is None
    assert names(table)[GREEN] == "Ana" and "Welcome, Ana!" in table.notices


def test_a_second_phone_shares_a_seat_once_the_first_has_held_its_pad():
    table = PhoneEvening(games=races())
    a, b = table.seated("a", "b")
    mate = table.phone("mate")
    assert table.order(ClaimSeat(seat=a.seat, phone="mate")) is None
    a.tap()
    b.tap()
    assert mate.seat is None
    a.hold()
    assert mate.seat == a.seat
    table.play("race")
    assert table.race(mate, b, 15 * MS)[1] == table.race(a, b, 15 * MS)[1] == a.seat
    a.close()
    assert table.notices == ""


def test_a_teams_members_join_it_by_name_and_a_double_needs_its_consent():
    table = PhoneEvening(games=races())
    table.tap(RED)
    assert table.order(Change("members", "", "Ana, Ben", RED)).refusal is None
    for name in ("Ana", "Ben"):
        assert table.order(ClaimSeat(name, phone=name)).refusal is None
    assert table.order(ClaimSeat("Ben", phone="double")) is None
    assert (table.view.phones.seats, len(table.view.seats)) == ({"Ana": RED, "Ben": RED}, 1)


def test_in_a_game_a_members_name_alone_opens_no_teams_seat():
    table = PhoneEvening(games=races())
    a, _ = table.seated("a", "b")
    assert table.order(Change("members", "", "Ana, Ben", RED)).refusal is None
    table.play("race")
    assert "in a pause" in table.order(ClaimSeat("Ben", phone="c")).refusal
    table.by_phone("game", "pause", sender=BLUE)
    assert table.order(ClaimSeat("Ben", phone="c")) is None
    a.hold()
    assert table.view.phones.seats["c"] == RED


def test_a_vote_is_tapped_in_private_and_can_be_changed():
    results = []

    class Voting(EndlessRaces):
        async def script(self):
            results.append(await Vote(self.present))
            await Wait()

    table = PhoneEvening(games=races(Voting))
    table.seated("a", "b", "c")
    table.play("race")
    state = table.view.state
    for voter, candidate in [(RED, BLUE), (RED, GREEN), (BLUE, GREEN), (GREEN, BLUE)]:
        assert table.by_phone("private", str(candidate), sender=voter) is None
    assert [menu.picked for menu in table.view.phones.private.values()] == [2, 2, 1]
    assert table.view.state == state and table.by_phone("private", "0", sender="host")
    table.wait(2 * SECOND)
    assert results == [[GREEN]]


def test_everyone_picks_in_their_own_language():
    table = PhoneEvening()
    table.seated("a", "b")
    assert table.order(Change("language", "", "he", BLUE)).refusal is None
    table.play("quiz")
    table.until(lambda: table.view.phones.private, seconds=900)
    english, hebrew = (table.view.phones.private[seat] for seat in (RED, BLUE))
    assert [option.label for option in english.options] == list(table.screen.card.choices)
    assert re.search("[א-ת]", hebrew.title) and len(hebrew.options) == len(english.options)


def test_two_phones_held_together_pause():
    table, a, b = racing("a", "b")
    for phone in (a, b):
        phone.press(lasting=PAUSE_HOLD + SECOND)
    table.wait(PAUSE_HOLD + 2 * SECOND)
    assert table.view.paused


def test_a_laptops_lobby_offers_phones_in_one_press_and_then_shows_their_code():
    table = PhoneEvening(hardware=Hardware(keys=KEYS))
    assert table.screen.phones_key == "F9" and Request("phone-on") not in table.outputs
    table.send(translate(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_F9), table.now))
    assert Request("phone-on") in table.outputs
    table.send(PhoneState(table.now, True, "http://here/"))
    assert isinstance(table.screen, Lobby) and not table.screen.phones_key
    table.wait(IDLE + SECOND)
    assert table.screen.url == "http://here/"


def test_a_guest_with_a_phone_is_told_of_no_key():
    table = PhoneEvening(hardware=Hardware(keys=KEYS))
    (phone,) = table.seated("Ana")
    assert widgets.key_of(table.view, phone.seat) == ""
    assert not widgets.anyone_has_a_key(table.view)
    table.tap(GREEN)
    assert widgets.key_of(table.view, GREEN) == KEYS[GREEN]
    assert widgets.anyone_has_a_key(table.view)


def test_without_a_network_the_laptop_says_why_there_is_no_code():
    table = PhoneEvening(hardware=Hardware(keys=KEYS))
    table.send(PhoneState(table.now, on=True))
    assert "no network" in table.screen.lines[0]


# What takes a pad or key at the table


@pytest.mark.parametrize(
    "path",
    [
        "players people person-Pink delete yes",
        "table power-off yes",
        "table phone off",
        "table phone new-key",
    ],
)
def test_neither_the_pad_nor_the_buttons_of_a_phone_take_a_local_choice(path):
    table = PhoneEvening(hardware=Hardware(can_power_off=True))
    (phone,) = table.seated("a")
    *way, last = "enter", *path.split()
    assert [table.by_phone("scene", key, sender=RED) for key in way] == [None] * len(way)
    assert "A phone cannot" in table.by_phone("scene", last, sender=RED)
    tap_to(table, phone, last)
    state, sent = table.view.state, len(table.outputs)
    phone.hold()
    assert table.view.state == state and "A phone cannot" in table.notices
    assert table.outputs[sent:] == table.cues[-1:]


def test_a_phone_cannot_confirm_itself_as_the_host_but_a_key_can():
    table = PhoneEvening()
    (phone,) = table.seated("a")
    table.order(ConfirmHost(123))
    tap_to(table, phone, "yes")
    phone.hold()
    assert table.by_phone("scene", "yes", sender=RED)
    assert None not in [each.refusal for each in table.outputs if isinstance(each, Reply)]
    table.send(Shortcut(table.now, "confirm"))
    assert [each for each in table.outputs if isinstance(each, Reply)][-1].refusal is None


def test_a_phone_says_who_has_the_menu_and_how_to_take_it():
    def prompts():
        return [snapshot(table.view, "guest", seat)["prompt"] for seat in (RED, BLUE, None)]

    table, advice = PhoneEvening(), "{} has the menu. Hold your pad to take it."
    red, blue = table.seated("a", "b")
    table.wait(7 * SECOND)
    assert prompts() == ["", "", ""]
    red.hold()
    assert prompts() == ["", advice.format(names(table)[RED]), ""]
    blue.hold()
    assert prompts() == [advice.format(names(table)[BLUE]), "", ""]
