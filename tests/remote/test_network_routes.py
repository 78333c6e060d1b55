"""The host's phone gives the box a network. tests/app/test_wifi.py goes on from there."""

from contextlib import closing

import pytest

from partytable.table.layout import Hardware
from partytable.table.network import Network, WifiRequest, WifiState
from tests.remote.browser import shot
from tests.remote.phones import Party
from tests.table.evening import Evening

NEARBY = ["Home", "<b>Bubbe’s</b>"]


@pytest.fixture
def box(home):
    evening = Evening(hardware=Hardware(can_change_network=True))
    evening.send(WifiState(evening.now, nearby=tuple(NEARBY)))
    with closing(Party(home, evening)) as party:
        yield party


def join(phone, name, password=""):
    return phone.post("wifi", join={"name": name, "password": password})


def joined(box):
    return [
        each.join for each in box.evening.outputs if isinstance(each, WifiRequest) and each.join
    ]


@pytest.mark.parametrize("password", ["", " spaces kept ", "f" * 64])
def test_the_name_and_password_arrive_as_typed(box, password):
    assert box.host.table["wifi"]["nearby"] == NEARBY
    assert join(box.host, "-- בית ", password).ok == {}
    assert joined(box) == [Network("-- בית ", password)]


@pytest.mark.parametrize(
    ("name", "password", "blamed"),
    [
        *((name, "", "name") for name in ("", "é" * 17, "a\nb", "a\0", 7)),
        ("\ud800", "", "malformed"),
        *(("Home", word, "password") for word in ("short", "z" * 64, "long enough\n", "pässword")),
    ],
)
def test_what_no_network_could_have_is_refused(box, name, password, blamed):
    assert blamed in join(box.host, name, password).refusal
    assert joined(box) == []


def test_one_change_at_a_time(box):
    with box.pads() as evening:
        evening.send(WifiState(evening.now, busy="Joining Home…"))
    assert box.host.table["wifi"]["news"] == "Joining Home…"
    assert "already" in join(box.host, "Home").refusal


def test_a_guest_cannot_move_the_box(box):
    assert join(box.phone(), "Home").status == 404


def test_a_laptop_offers_none_of_it(party):
    assert party.host.table["wifi"] is None
    assert "installed box" in join(party.host, "Home").refusal


@pytest.mark.browser
def test_the_host_picks_a_network_on_the_page(box, phones):
    page = phones.open(box.host.url.geturl() + "#settings")
    page.get_by_role("button", name="Join a network").click()
    page.get_by_role("button", name="<b>Bubbe’s</b>").click()
    page.get_by_label("Password").fill("latkes4ever")
    shot(page, "network")
    page.get_by_role("button", name="Join", exact=True).click()
    page.get_by_text("The TV says how it went").wait_for()
    assert joined(box) == [Network("<b>Bubbe’s</b>", "latkes4ever")]
