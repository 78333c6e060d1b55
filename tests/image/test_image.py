"""The recipe on a Debian base, and the first evening of the card that it makes."""

import hashlib
import json

import pytest

from tests.boot import machine
from tests.boot.guests import in_the_lobby, on_the_tv, showing
from tests.image.pi import BOOT_PARTITION, NO_OPENGL, Pi, run

pytestmark = pytest.mark.image

IMAGERS_SETTINGS = """#cloud-config
users:
- {name: host, groups: "users,sudo", shell: /bin/bash}
runcmd:
- [systemctl, start, getty@tty1]
"""
"""Raspberry Pi OS starts that unit when it has made the account."""


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    monkeypatch.setattr(machine, "PATIENCE", 1800)


@pytest.fixture
def switch_on(tmp_path):
    running = []

    def switch_on(card, *options, **kind):
        (folder := tmp_path / str(len(running))).mkdir()
        running.append(pi := Pi(card, folder, **kind))
        pi.power_on(*options)
        return pi

    yield switch_on
    for pi in running:
        pi.pull_the_plug()


def test_the_files_beside_the_image_describe_it(built):
    run("env", "--chdir", built, "sha256sum", "--check", "partytable.img.xz.sha256")
    (entry,) = json.loads((built / "partytable.rpi-imager-manifest").read_text())["os_list"]
    image = built / "partytable.img.xz"
    assert entry["url"] == image.resolve().as_uri() and entry["init_format"] == "cloudinit-rpi"
    assert entry["image_download_sha256"] == hashlib.sha256(image.read_bytes()).hexdigest()
    unpacked = run("sh", "-c", f"xz -T0 -dc {image} | sha256sum")
    assert unpacked.startswith(entry["extract_sha256"])
    packages = (built / "partytable.packages.txt").read_text()
    assert all(name in packages for name in ("apt espeak-ng ", "pip partytable ", "pip piper_tts "))


def test_the_card_holds_no_password_no_key_and_no_identity(card):
    def on_the_card(command):
        return run("debugfs", "-R", command, f"{card}?offset={520 << 20}")

    passwords = [line.split(":")[1] for line in on_the_card("cat /etc/shadow").splitlines()]
    assert len(passwords) > 10 and set("".join(passwords)) <= set("*!")
    assert "sshd_config" in (keys := on_the_card("ls /etc/ssh")) and "ssh_host" not in keys
    assert on_the_card("cat /etc/machine-id").strip() in ("", "uninitialized")
    stored = {line.split("/")[5] for line in on_the_card("ls -p /var/lib/partytable").split()}
    assert stored == {".", "..", "voice"}


def test_a_new_card_in_a_pi_3_gives_an_evening_with_a_stick_and_a_power_cut(
    card, switch_on, tmp_path
):
    pi = switch_on(card)
    in_the_lobby(pi)
    on_the_tv(pi, "pi3-lobby")
    assert pi.run("systemctl is-active ssh userconfig", check=False).split() == ["inactive"] * 2
    assert pi.run("runuser -u partytable partytable voice").startswith("en: Piper")
    pi.wait_for("grown card", lambda: int(pi.run("df -m --output=size / | tail -n 1")) > 3300)

    pi.plug_in_a_keyboard()
    a_sticks_quiz_is_imported(pi, tmp_path)
    before = two_players_start_a_game(pi)
    pi.pull_the_plug()
    pi.power_on()
    pi.run("systemctl start partytable")
    pi.plug_in_a_keyboard()
    choose(pi, "resume")
    assert first_card(pi) == before
    assert pi.service("NRestarts") == "0"


def a_sticks_quiz_is_imported(pi, folder):
    stick, quiz = folder / "stick.img", folder / "Café quiz.csv"
    quiz.write_text("question,answer\nHow many legs has a spider?,8\n")
    run("mformat", "-C", "-i", stick, "-T", "65536")
    run("env", "LC_ALL=C.UTF-8", "mcopy", "-i", stick, quiz, "::")
    pi.plug_in(stick)
    choose(pi, "import", f"file-{quiz.name}")
    showing(pi, "Page", lambda view: "1 new card" in " ".join(view["screen"]["lines"]))
    assert "Café quiz" in pi.run("runuser -u partytable partytable deck list")
    for action in ("backup", "report"):
        choose(pi, action)
        showing(pi, "Page", lambda view: not view["screen"]["lines"][0].endswith("stick out."))
        showing(pi, "Page", lambda view: view["screen"]["lines"][0].endswith("stick out."))
    assert "partytable-stick" not in pi.run("cat /proc/mounts")
    pi.pull_out_the_stick()
    in_the_lobby(pi)
    assert "The running table" in run("mtype", "-i", stick, "::partytable-report-*.txt")
    assert ".zip" in run("mdir", "-b", "-i", stick, "::")


def two_players_start_a_game(pi):
    pi.type("al")
    showing(pi, "Lobby", lambda view: len(view["seats"]) == 2)
    pi.wait_for("their lamps", lambda: pi.lit_lamps() == {1, 2})
    pi.type("\n")
    choose(pi, "gelt", "start")
    while "spin" not in offered(pi):
        pi.type("\n")  # past the lessons
        pi.rest(5)
    return first_card(pi)


def offered(pi):
    return [option["key"] for option in (pi.view().get("menu") or {}).get("options", ())]


def choose(pi, *keys):
    """By the keyboard, since QEMU's pins raise no edges."""
    for key in keys:
        while key not in pi.wait_for(key, lambda: {key, "next-page"} & {*offered(pi)}, every=1):  # noqa: B023
            choose(pi, "next-page")
        state = pi.view()["state"]
        while (menu := pi.view()["menu"])["options"][menu["cursor"]]["key"] != key:
            pi.type("\t")
            pi.wait_for("the cursor", lambda: pi.view()["menu"]["cursor"] != menu["cursor"])
        pi.type("\n")
        if "next-page" in [option["key"] for option in menu["options"]]:  # or it is taken next
            pi.wait_for("the choice", lambda: pi.view()["state"] != state)  # noqa: B023


def first_card(pi):
    def card():
        if "spin" in offered(pi):
            choose(pi, "spin")
        return (pi.view()["screen"].get("centre") or {}).get("text")

    return pi.wait_for("a card", card, every=5)


def test_a_pi_4_boots_it_too_and_imagers_account_can_use_the_commands(card, switch_on, tmp_path):
    run("cp", "--sparse=always", card, card := tmp_path / "card.img")
    (tmp_path / "user-data").write_text(IMAGERS_SETTINGS)
    run("mcopy", "-o", "-i", f"{card}{BOOT_PARTITION}", tmp_path / "user-data", "::")
    pi = switch_on(card, model=4, outside=NO_OPENGL)
    in_the_lobby(pi)
    pi.wait_for("cloud-init", lambda: pi.run("ls /run/cloud-init/result.json 2>&-", check=False), 5)
    assert "builtin" in pi.run("runuser -u host partytable deck list")
    # With no espeak-ng to fall back on, and no network, this can only be Piper.
    pi.run("mount --bind /bin/false /usr/bin/espeak-ng")
    pi.run("runuser -u host -- partytable say Hello -o /tmp/hello.wav")
    assert int(pi.run("stat --format %s /tmp/hello.wav")) > 10_000
    assert pi.run("ls /etc/ssh/ssh_host_ed25519_key") and len(pi.run("cat /etc/machine-id")) == 32
    assert (pi.service("ActiveState"), pi.service("NRestarts")) == ("active", "0")
