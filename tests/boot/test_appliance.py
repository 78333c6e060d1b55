"""An evening in the life of the box, from the installer's own disk, with nobody logged in."""

import json
from contextlib import suppress
from urllib.parse import urljoin

import pytest

from partytable.devices import wiring
from tests.boot import pictures
from tests.boot.guests import (
    choose,
    choose_the_first_country,
    in_the_lobby,
    on_the_tv,
    open_the_menu,
    showing,
    shows_a_card,
    start,
    start_a_game,
)
from tests.boot.image import CLONE

pytestmark = pytest.mark.boot

PATIENT_WATCHDOG = "/etc/systemd/system/partytable.service.d/watchdog.conf"
TV_OFF = "video=Virtual-1:d"
HOME_NETWORK = {"name": "Café: home", "password": "- a \\ b; c"}


def test_an_evening_with_a_pulled_plug_a_late_tv_and_a_hang(box):
    """One test, because every boot takes a minute or two."""
    it_boots_into_the_lobby(box)
    the_login_console_outlasts_the_installer(box)
    before = the_pads_start_a_game(box)
    box.pull_the_plug()
    it_boots_without_a_tv_and_finds_one_later(box)
    the_game_resumes(box, before)
    the_watchdog_ends_a_hang(box)
    a_phone_joins_the_hotspot(box)
    the_phone_is_kept_out_of_a_cables_network(box)
    the_phone_gives_the_box_a_network(box)
    the_hotspot_gives_way_to_that_network(box)
    the_menu_powers_off(box)


def test_a_show_that_is_killed_or_stopped_in_mid_race_gets_the_tv_back(box):
    def cards_left(view):
        return sum(hand["deck"] for hand in view["screen"]["players"])

    def is_racing(view):
        return view["screen"]["flipper"] is not None

    box.power_on()
    box.watch_views()
    start(box, "gremlins", "GremlinsTable")
    table = box.service("MainPID")
    for signal in ("KILL", "STOP"):
        showing(box, "GremlinsTable", is_racing)
        box.run(f"kill -{signal} $(cat /proc/{table}/task/*/children)")
        showing(box, "Page", lambda view: "had to start again" in str(view["screen"]))
        last = next(v for v in map(json.loads, box.heard[::-1]) if v["kind"] == "GremlinsTable")
        on_the_tv(box, f"after-{signal}")
        seen = len(box.heard)
        choose(box, box.view()["menu"]["options"][0]["key"])
        showing(box, "GremlinsTable")
        first = next(v for v in map(json.loads, box.heard[seen:]) if v["kind"] == "GremlinsTable")
        assert cards_left(first) == cards_left(last)

    def was_shown(view):
        """Only a card that was really up is followed by another, or glows as a match."""
        glows = any(spot["glowing"] for spot in view["screen"]["spots"])
        return glows or cards_left(view) < cards_left(first) - 1

    showing(box, "GremlinsTable", was_shown)
    log = box.run("cat /var/lib/partytable/log.txt")
    assert log.count("The show ") == 2 and "status -9" in log and "hung" in log, log
    assert (box.service("MainPID"), box.service("NRestarts")) == (table, "0")


def it_boots_into_the_lobby(box):
    box.power_on("slow")
    box.watch_views()
    in_the_lobby(box)
    on_the_tv(box, "1-lobby")
    assert box.run("systemctl is-active sysinit.target", check=False) == "inactive"
    box.run("echo > /run/go-on")
    assert box.run("systemctl is-system-running --wait") == "running"
    box.run("systemctl start polkit")  # on demand, D-Bus would give it only 25 s
    assert box.run("loginctl list-sessions --no-legend") == ""
    process = box.run(f"cat /proc/{box.service('MainPID')}/status").replace("\t", " ")
    assert f"Uid: {box.run('id -u partytable')} " in process
    assert "CapBnd: 0000000000000000" in process and "Seccomp: 2" in process


def the_login_console_outlasts_the_installer(box):
    def console_says(words):
        box.wait_for(words, lambda: words in box.run("cat /dev/vcs1"), every=1)

    open_the_menu(box)
    choose(box, "table", "service", "console", "yes")
    console_says("login:")
    box.type("host\n")
    console_says("host@box")

    box.run("rm /etc/udev/rules.d/70-partytable.rules")
    assert "When you are ready" in box.run(f"{CLONE}/systemd/install")
    found = box.run("runuser -u host -- partytable doctor --seconds 1", check=False)
    assert "ok    Screen        960x540 through KMSDRM" in found, found
    assert "FAULT Sound" in found, "this machine has no sound card"

    assert box.service("ActiveState") == "inactive"
    box.heard.clear()
    box.type("exit\n")
    in_the_lobby(box)


def the_pads_start_a_game(box):
    view = start_a_game(box)
    assert not any("saved" in notice["text"] for notice in view["notices"])
    assert "lamps" not in box.journal() and "GPIO" not in box.journal()
    # Debian has no lgpio, so these are lit through gpiod.
    pins = wiring.load(None).lamps.values()
    values = " ".join(f"/sys/bus/gpio/devices/gpiochip0/sim_gpio{pin}/value" for pin in pins)
    box.wait_for("lamp", lambda: "1" in box.run(f"cat {values}"))
    on_the_tv(box, "2-game")
    return view


def it_boots_without_a_tv_and_finds_one_later(box):
    box.power_on(TV_OFF)
    box.watch_views()
    assert box.run("systemctl is-system-running --wait") == "running"
    showing(box, "Page")
    assert pictures.difference(box.screenshot(), box.view(), box.folder) > pictures.ALIKE
    box.run("echo detect | tee /sys/class/drm/card*-Virtual-1/status")
    on_the_tv(box, "3-welcome-back")


def the_game_resumes(box, before):
    choose(box, "resume")
    after = showing(box, "GeltTable", shows_a_card)
    assert shows_a_card(after) == shows_a_card(before)
    for part in ("purses", "turn", "round"):
        assert after["screen"][part] == before["screen"][part]
    on_the_tv(box, "4-resumed")
    assert '"do": "spin"' in box.run("runuser -u host partytable games export last")
    assert box.service("NRestarts") == "0"


def the_watchdog_ends_a_hang(box):
    # From here on there is no picture, which is what takes so long to emulate.
    box.run("echo SDL_VIDEODRIVER=dummy >> /etc/default/partytable")
    box.run(f"mv {PATIENT_WATCHDOG} /tmp && systemctl daemon-reload && systemctl stop partytable")
    assert (box.service("Result"), box.service("ExecMainStatus")) == ("success", "0")
    box.run("systemctl start partytable")
    box.run(f"kill -STOP {box.service('MainPID')}")
    box.heard.clear()
    box.run(f"mv /tmp/watchdog.conf {PATIENT_WATCHDOG} && systemctl daemon-reload")
    box.wait_for("restart", lambda: box.service("NRestarts") == "1", every=5)
    assert "Watchdog timeout (limit 20s)" in box.journal()
    assert "Fatal Python error: Aborted" in box.run("cat /var/lib/partytable/log.txt")
    box.run("systemctl start partytable")


def codes_on(box, network):
    def ready(view):
        return network in (view["screen"]["url"] or "")

    return showing(box, "Phone", ready)["screen"]


def a_phone_joins_the_hotspot(box):
    """As on a new Pi, the radio is off and has no country."""
    box.run("systemctl start polkit && nmcli radio wifi off && radios plug-in")
    choose(box, "fresh")
    open_the_menu(box)
    choose(box, "table", "phone", "hotspot")
    country = choose_the_first_country(box)

    codes = codes_on(box, "//10.42.")
    assert f"country {country}" in box.run("iw reg get")
    hotspot = box.wait_for("join code", lambda: box.view()["screen"]["hotspot"])
    joined = box.run("radios phone-joins '{name}' {password}".format(**hotspot))
    assert joined.startswith("10.42.")
    assert "<title>Party Table" in box.run(f"radios get phone {codes['url']}")


def the_phone_is_kept_out_of_a_cables_network(box):
    box.run("radios cable")
    page = codes_on(box, "//192.168.9.2")["url"]
    assert "<title>Party Table" in box.run(f"radios get phone {page}")
    assert box.run("radios reaches phone 192.168.9.1") == "no"
    box.run("busybox ip rule delete priority 1")  # to show that nothing else stood in the way
    assert box.run("radios reaches phone 192.168.9.1") == "yes"
    box.run("busybox ip link delete cable")
    codes_on(box, "//10.42.")


def the_phone_gives_the_box_a_network(box):
    code = box.view()["screen"]["url"]
    number = json.dumps({"number": 123})
    box.run(f"setsid -f radios post phone {code}host '{number}' > /tmp/host.json 2> /dev/console")
    choose(box, "yes")
    key = json.loads(box.wait_for("host's key", lambda: box.run("cat /tmp/host.json")))["key"]
    page = urljoin(code, f"/{key}/")
    box.run("radios router '{name}' '{password}'".format(**HOME_NETWORK))
    box.run(f"radios post phone {page}wifi '{json.dumps({'join': HOME_NETWORK})}'")
    page = urljoin(codes_on(box, "//192.168.7.")["url"], f"/{key}/")
    box.run(f"radios post router {page}wifi '{json.dumps({'scan': True})}'")
    box.wait_for("scan", lambda: box.view()["for_host"]["wifi"]["nearby"] == [HOME_NETWORK["name"]])


def the_hotspot_gives_way_to_that_network(box):
    box.wait_for("hotspot's end", lambda: not box.view()["screen"]["hotspot"])
    choose(box, "hotspot")
    codes_on(box, "//10.42.")
    box.wait_for("hotspot", lambda: box.view()["screen"]["hotspot"])
    choose(box, "hotspot")
    codes_on(box, "//192.168.7.")
    assert "hotspot" not in box.run("nmcli connection")
    choose(box, "back")


def the_menu_powers_off(box):
    choose(box, "power-off")
    with suppress(box.Off):
        choose(box, "yes")
    assert "Power down" in box.wait_until_off()
