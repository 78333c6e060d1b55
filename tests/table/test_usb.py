from collections import Counter

import pytest
from msgspec.structs import replace

from partytable.decks.card import code_of
from partytable.signals.events import MS, SECOND, ReaderState, Scan
from partytable.signals.typed_codes import uid_of
from partytable.signals.usb import ESCAPE, Button, ReaderFound, big_button
from partytable.table.layout import KEYS, Hardware
from partytable.table.messages import WINDOW, ClaimSeat, Timing, Touch
from partytable.table.saved.snapshot import DocumentWritten, Snapshot
from partytable.table.views.evening import Lobby
from tests.table.evening import BLUE, GREEN, PURPLE, RED, WHITE, YELLOW, shipped
from tests.table.usb import KEYBOARD, SERIAL_PORT, UsbEvening, buzz, gamepad

ONE, TWO = buzz(1), buzz(2)


def test_two_buzz_sets_seat_eight_and_light_their_lamps_with_no_set_up():
    table = UsbEvening(ONE, TWO).seat(PURPLE, *range(5), 6, 7)
    assert table.seated == list(range(8))
    assert (table.devices[TWO].handle, 1) in table.table.lamps(table.view.lit)
    assert table.view.lit == {PURPLE}


def pressed_in_turn(*gamepads):
    table = UsbEvening(*gamepads)
    for each in gamepads:
        table.click(each, 300)
    return table


def test_a_gamepad_takes_a_seat_only_at_its_first_press():
    table = UsbEvening(gamepad(1), gamepad(2), ONE)
    assert table.screen.wired == tuple(range(6)), "the lobby invites all who could join"
    table.tap(RED)
    table.click(gamepad(2), 300)
    assert table.seated == [RED, WHITE]


def test_a_keyboard_that_was_stored_as_a_gamepad_loses_its_seat():
    table = pressed_in_turn(replace(KEYBOARD, kind="gamepad")).restarted(KEYBOARD)
    table.click(KEYBOARD, 29)
    assert not table.seated and not table.roles.pads


def test_twins_keep_their_seats_in_whatever_order_they_come_back():
    table = pressed_in_turn(gamepad(1), gamepad(2)).restarted(gamepad(1), gamepad(2))
    table.plug()
    table.plug(gamepad(2))
    table.click(gamepad(2), 300)
    assert table.seated == [BLUE]
    table = table.restarted(gamepad(2), gamepad(1))
    table.click(gamepad(1), 301)
    assert table.seated == [RED]


def test_the_order_of_plugging_in_is_no_change_to_save():
    table = pressed_in_turn(gamepad(1), gamepad(2)).restarted(gamepad(2), gamepad(1))
    table.plug(gamepad(1))
    assert not [each for each in table.outputs if isinstance(each, DocumentWritten)]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((gamepad(1), gamepad(2)), (gamepad(3), gamepad(1))),
        ((gamepad(1, "a"), gamepad(2, "b")), (gamepad(1, "b"), gamepad(2, "a"))),
    ],
)
def test_a_device_that_has_moved_to_another_socket_keeps_its_seat(before, after):
    table = pressed_in_turn(*before).restarted(*after)
    table.click(after[0], 300)
    assert table.seated == [BLUE]


def test_an_unplugged_seat_is_named_and_holds_up_nobody():
    table = UsbEvening(ONE, TWO).seat(RED, WHITE)
    table.push(ONE, big_button(0), 60 * SECOND)
    table.wait(SECOND // 10)
    table.plug(TWO)
    assert "Unplugged: Red." in table.notices
    assert table.view.menu.seat is None and table.view.menu.holding_since is None
    table.plug(TWO, ONE)
    assert (table.notices, table.view.menu.seat) == ("", RED)


def test_a_stuck_button_silences_only_itself():
    table = UsbEvening(gamepad(1))
    table.push(gamepad(1), 300, 1000 * SECOND)
    table.wait(11 * SECOND)
    assert "Stuck pad: Red" in table.notices
    table.click(gamepad(1), 301)
    table.long_click(gamepad(1), 301)
    assert "gremlins" in table.keys and "Stuck" not in table.notices


def test_an_encoder_is_set_up_with_its_own_buttons_and_remembered():
    encoder = gamepad(1)
    table = UsbEvening(encoder)
    table.buttons = {RED: (encoder, 290)}
    table.click(encoder, 291)
    table.seat(RED)
    assert "USB devices" in table.notices
    table.choose("table", "usb", "buttons")
    for code in (295, 295, 288, 291):
        table.click(encoder, code)
    table.long_click(encoder, 288)
    assert "3 buttons are learnt" in table.notices
    table = table.restarted(encoder)
    for code in (291, 288, 290):
        table.click(encoder, code)
    assert table.seated == [BLUE, GREEN]


def test_a_box_with_only_a_keyboard_encoder_is_set_up_by_holding_a_button():
    table = UsbEvening(KEYBOARD)
    table.click(KEYBOARD, 29)
    assert "hold one" in table.notices and not table.roles.pads
    table.click(KEYBOARD, 29, 4 * SECOND)
    for code in range(40, 48):
        table.click(KEYBOARD, code)
    table.click(KEYBOARD, 43)
    assert table.seated == [YELLOW]
    assert table.roles.pads == {table.devices[KEYBOARD].handle}


def test_learning_that_is_abandoned_changes_nothing():
    table = UsbEvening(ONE).seat(RED)
    table.choose("table", "usb", "buttons")
    table.tap(GREEN)
    table.wait(31 * SECOND)
    table.tap(GREEN)
    assert table.seated == [RED, GREEN]


def test_a_damaged_memory_of_devices_is_set_aside():
    broken = {"devices": [{"model": "054c:0002", "name": "Buzz", "seats": {"704": 9}}]}
    table = UsbEvening(ONE, snapshot=Snapshot(documents={"usb": broken})).seat(RED)
    assert table.seated == [RED] and "set aside" in table.notices


def race(table, *presses):
    """Takes ``(seat, milliseconds)``. Seats of no Buzz! set are wired."""
    table.until(lambda: table.screen.phase == "armed")
    for seat, ms in presses:
        if (device := buzz(1 + seat // 4)) in table.devices:
            table.push(device, big_button(seat % 4), after=round(ms * MS))
        else:
            table.press(seat + 1, after=round(ms * MS))
    table.wait(SECOND // 4)
    return table.screen.race


@pytest.fixture
def buzzer():
    table = UsbEvening(ONE, TWO).seat(RED, BLUE, WHITE)
    table.choose("gremlins", "deck", "start")
    return table


@pytest.mark.parametrize("presses", [[(RED, 0), (BLUE, 0)], [(RED, 0), (WHITE, 9.9)]])
def test_what_the_devices_cannot_tell_apart_is_a_dead_heat_that_favours_nobody(buzzer, presses):
    races = [race(buzzer, *presses) for _ in range(40)]
    assert all(each.dead_heat and each.margin == "" for each in races)
    assert min(Counter(each.slaps[0].seat for each in races).values()) in range(12, 21)


@pytest.mark.parametrize(
    ("presses", "margin"),
    [
        ([(BLUE, 0), (RED, 9.97)], "about 10 ms"),
        ([(WHITE, 0), (RED, 10.2)], "about 10 ms"),
        ([(WHITE, 0), (RED, 27.345)], "about 30 ms"),
    ],
)
def test_a_margin_is_no_finer_than_the_devices(buzzer, presses, margin):
    called = race(buzzer, *presses)
    assert (called.slaps[0].seat, called.margin) == (presses[0][0], margin)
    assert called.slaps[1].after % (10 * MS) == 0


def test_an_uneven_race_is_named_until_the_host_allows_for_it():
    table = UsbEvening(ONE, hardware=Hardware())
    table.press(WHITE + 1)
    table.seat(RED)
    assert "uneven" in table.notices
    table.choose("gremlins", "deck", "start")
    assert race(table, (WHITE, 0), (RED, 15)).slaps[0].seat == WHITE
    table.table.room.scenes.to_lobby()
    table.hold(RED)
    table.choose("table", "usb", "allowance", "20", "gremlins", "start")
    assert "uneven" not in table.notices
    called = race(table, (WHITE, 0), (RED, 15))
    assert (called.slaps[0].seat, called.dead_heat) == (RED, False)


def test_a_printed_code_brings_its_card_and_a_colour_answers_it():
    table = UsbEvening(ONE).seat(RED, BLUE)
    table.choose("gelt", "cards", "start")
    table.send(ReaderState(table.now, "ready"))
    cards = {card.deck: card for card in shipped().cards if len(card.choices) == 4}

    def wanted():
        centre = getattr(table.screen, "centre", None)
        return getattr(centre, "wanted", False) and cards.get(centre.deck)

    while not (card := wanted()):
        table.until(lambda: table.view.menu)
        if not wanted():
            table.choose(next((k for k in ("screen", "done") if k in table.keys), table.keys[0]))
    table.send(Scan(table.now, uid_of(code_of(card))))
    menu, right = table.view.menu, card.choices.index(card.answer)
    assert table.screen.centre.text == card.text
    assert [o.icon for o in menu.options] == [
        f"buzz-{colour}" for colour in ("blue", "orange", "green", "yellow")
    ]
    table.click(ONE, big_button(1 - menu.seat) + 1)
    assert table.view.menu == menu
    table.click(ONE, big_button(menu.seat) + 4 - right)
    assert table.screen.centre.right


def test_a_reader_is_remembered_and_escape_gives_a_desk_its_keyboard_back():
    desk = Hardware(pads=(), can_exit=True)
    table = UsbEvening(KEYBOARD)
    table.send(ReaderFound(table.now, table.devices[KEYBOARD].handle))
    table = UsbEvening(KEYBOARD, snapshot=table.snapshot, hardware=desk)
    assert table.roles.readers == {table.devices[KEYBOARD].handle}
    table.click(KEYBOARD, ESCAPE)
    assert not table.roles.readers


def test_no_serial_port_is_used_until_the_host_has_chosen_it():
    table = UsbEvening(ONE, SERIAL_PORT, replace(SERIAL_PORT, handle="/dev/ttyUSB1", socket="2"))
    table.seat(RED).choose("table", "usb", "reader")
    assert table.roles.learning_a_reader and table.roles.pn532 is None
    table.choose("port-1", "port-0")
    table.send(Scan(table.now, "AC8C5E0A"))
    assert not table.roles.learning_a_reader
    assert table.restarted(SERIAL_PORT).roles.pn532.startswith("/dev/ttyUSB0")


LAPTOP = Hardware(pads=(), keys=KEYS, can_exit=True)


def press_reds_key(table):
    down = Touch(table.now + MS, RED, True, timing=Timing(WINDOW))
    table.schedule([down, Touch(table.now + 50 * MS, RED, False)])
    table.wait(SECOND)


def test_a_scanners_first_code_is_not_taken_for_a_held_button():
    table = UsbEvening(KEYBOARD)
    handle = table.devices[KEYBOARD].handle
    table.send(Button(table.now, handle, 28, True))  # Enter, after which its keys are only codes
    table.send(ReaderFound(table.now, handle))
    table.wait(5 * SECOND)
    assert isinstance(table.screen, Lobby)


def test_new_devices_leave_the_seats_of_keys_and_phones_alone():
    table = UsbEvening(gamepad(1), hardware=LAPTOP)
    press_reds_key(table)
    table.order(ClaimSeat(phone="phone", seat=None, name="Ana"))
    table.click(gamepad(1), 300)
    table.plug(gamepad(1), ONE)
    table.click(ONE, big_button(0))
    assert table.seated == [RED, BLUE, GREEN, YELLOW]


def test_learning_buttons_unseats_no_guest_who_plays_by_phone():
    table = UsbEvening(ONE)
    table.order(ClaimSeat(phone="phone", seat=None, name="Ana"))
    table.seat(RED).choose("table", "usb", "buttons")
    table.tap(RED)
    table.hold(RED)
    assert "is learnt" in table.notices and table.seated == [RED, WHITE]


def test_at_a_laptop_an_encoders_button_is_learnt_though_it_is_also_a_key():
    table = UsbEvening(KEYBOARD, hardware=LAPTOP)
    press_reds_key(table)
    for key in ("enter", "table", "usb", "buttons"):
        assert table.by_phone("scene", key) is None
    table.push(KEYBOARD, 57)  # space
    press_reds_key(table)
    assert [row.value for row in table.screen.rows] == ["I-PAC", "tap its button"]


def test_at_a_laptop_a_guest_with_a_handset_is_shown_no_key():
    table = UsbEvening(ONE, hardware=LAPTOP)
    assert table.view.keys == ("", "", "", "", *KEYS[4:])
    assert table.screen.lines == ("Slap a pad to join",)


def test_a_ninth_pad_is_told_why_it_has_no_seat():
    table = UsbEvening(ONE, TWO, gamepad(1))
    table.click(gamepad(1), 300)
    assert "All eight seats have a pad" in table.notices and not table.seated
