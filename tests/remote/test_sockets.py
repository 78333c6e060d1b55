"""The phones' WebSocket: who may open it, what it says, and its limits."""

import json
from contextlib import ExitStack

import pytest
from websockets import ConnectionClosed, InvalidStatus

from partytable.remote import limits
from partytable.remote.sockets import REPLACED
from partytable.signals import phones
from partytable.signals.events import SECOND
from tests.remote.phones import PATIENCE, eventually
from tests.table.evening import BLUE, YELLOW


@pytest.fixture(autouse=True)
def nobody_has_to_answer(monkeypatch):
    monkeypatch.setattr(phones, "LOST", PATIENCE * SECOND)


def hear(socket, wanted):
    while not wanted(news := json.loads(socket.recv(PATIENCE))):
        pass
    return news


def state(socket, wanted=lambda table: True):
    return hear(socket, lambda news: isinstance(news, dict) and wanted(news))


def closed_with(socket):
    with pytest.raises(ConnectionClosed) as closing:
        hear(socket, lambda news: False)
    return closing.value.rcvd.code


def test_a_phone_hears_the_news_and_pings(party):
    with party.host.socket() as socket:
        hear(socket, lambda news: news == "ping")
        party.host.post("change", name="volume", was=70, value=25)
        assert state(socket, lambda table: table["settings"]["volume"] == 25)
        socket.send('["now", 1]')
        hear(socket, lambda news: news == "ping")


def test_a_press_takes_a_free_seat_and_its_lamp_follows_the_table(party):
    phone = party.phone()
    with phone.socket() as socket:
        assert "settings" not in state(socket)
        socket.send('["down", 1]')
        eventually(lambda: phone.table["mine"] == YELLOW)
        # A phone may skip any view but the newest, so each step ends in one that lasts.
        for host, key, lamp in [(YELLOW, "gelt", "lit"), (BLUE, "back", "dark")]:
            with party.pads() as evening:
                evening.table.room.seating.host = host
                evening.by_phone("scene", key)
                assert (YELLOW in evening.view.lit) == (lamp == "lit")
            hear(socket, lambda news, lamp=lamp: news == lamp)


def test_a_phone_presses_only_its_own_seat(party):
    with party.guest_at(BLUE).socket() as socket:
        socket.send('["down", 1]')
        eventually(lambda: party.evening.table.room.pads.down)
        socket.send('["down", 2, 0]')
        assert closed_with(socket) == 1008
    assert party.evening.table.room.pads.down == {BLUE}


def test_a_wrong_key_ticket_path_or_site_gets_no_socket(party):
    forger, elsewhere = party.phone(), party.phone(f"{party.keys.guest}/page")
    forger.ticket = "made-up"
    for phone, options in [
        (party.phone("x" * 22), {}),
        (forger, {}),
        (elsewhere, {}),
        (party.phone(), {"origin": "http://elsewhere.example"}),
    ]:
        with pytest.raises(InvalidStatus, match="403"):
            phone.socket(**options).close()


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("", 1008),
        (b'["down", 1]', 1008),
        ('["press", 1]', 1008),
        ('["down", 1e300]', 1008),
        ('["down", NaN]', 1008),
        ('["down", 1]'.ljust(limits.MESSAGE_BYTES + 1), 1009),
    ],
)
def test_a_message_that_is_none_of_ours_or_too_long_ends_the_socket(party, message, code):
    with party.phone().socket() as socket:
        socket.send(message)
        assert closed_with(socket) == code
    assert len(party.host.table["seats"]) == 3


def test_a_flood_ends_the_socket(party, monkeypatch):
    monkeypatch.setattr(limits, "WINDOW", PATIENCE)
    monkeypatch.setattr(limits, "MESSAGES_PER_WINDOW", 5)
    with party.phone().socket() as socket:
        for _ in range(6):
            socket.send('["up", 1]')
        assert closed_with(socket) == 1008


def test_guests_sockets_are_limited_and_do_not_use_up_the_hosts(party, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS", 2)
    with ExitStack() as stack:
        for _ in range(2):
            stack.enter_context(party.phone().socket())
        with pytest.raises(InvalidStatus, match="403"):
            party.phone().socket().close()
        assert state(stack.enter_context(party.host.socket()))


def test_a_phones_second_socket_replaces_its_first(party):
    phone = party.guest_at(BLUE)
    with phone.socket() as first, phone.socket() as second:
        assert closed_with(first) == REPLACED
        assert state(second)["mine"] == BLUE


def test_a_phone_that_never_answers_is_dropped(party, monkeypatch):
    monkeypatch.setattr(phones, "SILENT", 0)
    monkeypatch.setattr(phones, "LOST", 0)
    with party.phone().socket() as socket:
        assert closed_with(socket) == 1001
