"""From the pads and the phone to a pretended radio. tests/boot uses NetworkManager itself."""

from queue import SimpleQueue

import pytest
from msgspec.structs import replace

from partytable.app import wifi as switching
from partytable.devices import wifi
from partytable.devices.system import CommandFailed
from partytable.table.layout import Hardware
from partytable.table.messages import PhoneState, Request
from partytable.table.network import Hotspot, Network, WifiRequest
from partytable.table.screens.wifi import countries
from tests.table.evening import BLUE, RED, Evening


class Radio:
    """Stands in for ``devices.wifi``. It starts on the home network, with no country."""

    def __init__(self, monkeypatch):
        self.code, self.network, self.known, self.failure = None, "Home", "Home", None
        for name in vars(Radio):
            if not name.startswith("_"):
                monkeypatch.setattr(wifi, name, getattr(self, name))

    def radio(self):
        if self.failure:
            raise self.failure

    def country(self):
        return self.code

    def set_country(self, code):
        self.code = code

    def nearby(self):
        return [] if self.hotspot_is_up() else ["Bubbe’s", "Home"]

    def start_hotspot(self, name, password):
        self.network = Hotspot(name, password)

    def hotspot_is_up(self):
        return isinstance(self.network, Hotspot)

    def stop_hotspot(self):
        self.network = self.known

    def join(self, name, password, hidden):
        assert not self.hotspot_is_up()
        if name != "Bubbe’s":
            raise wifi.OutOfReach
        if password != "latkes4ever":
            raise wifi.WrongPassword
        self.network = self.known = name


class Box(Evening):
    def __init__(self, radio):
        super().__init__(hardware=Hardware(can_change_network=True, can_open_console=True))
        self.radio, self._states = radio, SimpleQueue()
        self.switch = switching.WifiSwitch(self._states.put)
        self.seat(RED, BLUE).choose("table", "phone")
        self.send(PhoneState(self.now, on=True))

    def ask(self, *keys):
        """Chooses at the pads, and lets the radio finish what that asks of it."""
        before = len(self.outputs)
        self.choose(*keys)
        self._carry_out(before)

    def join(self, name, password):
        before = len(self.outputs)
        assert self.order(WifiRequest(join=Network(name, password))).refusal is None
        self._carry_out(before)

    def _carry_out(self, before):
        for request in self.outputs[before:]:
            if isinstance(request, WifiRequest):
                self.switch.carry_out(request)
                self.settle()

    def settle(self):
        self.switch.poll()
        while not self._states.empty():
            self.send(replace(self._states.get(), t=self.now))


@pytest.fixture
def box(monkeypatch):
    monkeypatch.setattr(switching, "REPLY_SECONDS", 0)
    box = Box(Radio(monkeypatch))
    yield box
    box.switch.close()
    assert not box.radio.hotspot_is_up()


@pytest.fixture
def hotspot(box):
    box.radio.code = "GB"
    box.ask("hotspot")
    return box.radio.network


def way_to(box, code):
    """Opens the range in which the country lies, until it is on offer itself."""
    order = [country.code for country in countries("en")]
    while code not in box.keys:
        assert len(box.keys) <= 8
        box.choose(next(key for key in box.keys if order.index(key[-2:]) >= order.index(code)))


def test_the_hotspot_is_off_until_asked_and_asks_for_a_country_once(box):
    assert (box.keys[0], box.radio.network) == ("hotspot", "Home")
    box.ask("hotspot")
    assert "country" in box.screen.title and box.radio.network == "Home"
    way_to(box, "IL")
    box.ask("IL")
    assert box.radio.code == "IL" and box.screen.hotspot == box.radio.network
    box.ask("hotspot")
    assert (box.screen.hotspot, box.radio.network) == (None, "Home")
    box.ask("hotspot")
    assert box.screen.hotspot == box.radio.network


def test_a_host_may_back_out_of_the_countries(box):
    box.ask("hotspot")
    box.ask("back")
    assert (box.keys[0], box.radio.code, box.radio.network) == ("hotspot", None, "Home")


def test_every_country_is_listed_where_one_looks_for_it():
    names = [country.name for country in countries("en")]
    assert len(names) == 249
    assert names[:3] == ["Afghanistan", "Åland Islands", "Albania"]
    assert ("DE", "Alemania") in countries("es")[:4]
    assert countries("pseudo") == countries("en")


def test_the_service_menu_changes_the_country_and_opens_a_console(box):
    box.choose("back", "service", "country")
    way_to(box, "ZW")
    box.ask("ZW")
    assert (box.radio.code, box.radio.network) == ("ZW", "Home")
    assert "country is set" in box.notices
    box.choose("console", "yes")
    assert Request("console") in box.outputs


def test_a_laptops_network_is_left_alone():
    evening = Evening().seat(RED, BLUE)
    evening.choose("table", "phone")
    assert "hotspot" not in evening.keys
    evening.choose("back", "service")
    assert not {"country", "console"} & set(evening.keys)


def test_switching_the_page_off_ends_the_hotspot(box, hotspot):
    box.ask("off")
    assert box.radio.network == "Home"


def test_the_password_is_random_and_the_code_holds_it(hotspot):
    assert hotspot.code == f"WIFI:T:WPA;S:{hotspot.name};P:{hotspot.password};;"
    assert switching.new_hotspot().password != hotspot.password
    assert Hotspot("a;b", 'c:"\\').code == 'WIFI:T:WPA;S:a\\;b;P:c\\:\\"\\\\;;'


@pytest.mark.parametrize(
    ("failure", "words"),
    [
        (wifi.NoRadio(), "has no Wi-Fi"),
        (CommandFailed("Not authorized"), "failed: Not authorized."),
    ],
)
def test_a_failure_is_put_into_words_and_can_be_tried_again(box, failure, words):
    box.radio.code, box.radio.failure = "GB", failure
    box.ask("hotspot")
    assert words in box.screen.lines[0] and box.screen.hotspot is None
    box.radio.failure = None
    box.ask("hotspot")
    assert box.screen.hotspot and words not in box.screen.lines[0]


def test_a_hotspot_that_drops_is_no_longer_offered(box):
    box.radio.code = "GB"
    box.ask("hotspot")
    box.radio.network = None
    box.settle()
    assert box.screen.hotspot is None and "hotspot is off" in box.screen.lines[0]


def test_a_new_network_takes_the_hotspots_place(box, hotspot):
    assert box.view.for_host.wifi.nearby == ("Bubbe’s", "Home")
    box.join("Bubbe’s", "latkes4ever")
    assert (box.radio.network, box.screen.hotspot) == ("Bubbe’s", None)
    assert "has joined Bubbe’s" in box.screen.lines[0]


@pytest.mark.parametrize(
    ("name", "words"), [("Bubbe’s", "did not take that password"), ("Bubbes", "cannot find")]
)
def test_after_a_typing_mistake_the_same_hotspot_comes_back(box, hotspot, name, words):
    box.join(name, "latkes4never")
    assert box.radio.network == box.screen.hotspot == hotspot
    assert words in box.screen.lines[0]


def test_a_scan_reaches_the_hosts_phone(box):
    assert box.view.for_host.wifi.nearby is None
    box.switch.carry_out(WifiRequest(scan=True))
    box.settle()
    assert box.view.for_host.wifi.nearby == ("Bubbe’s", "Home")
