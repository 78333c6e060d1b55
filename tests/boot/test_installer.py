"""The real installer, in a chroot. test_appliance.py boots what it made."""

import pytest

from tests.boot.image import CLONE, System
from tools import pins

pytestmark = pytest.mark.boot

CMDLINE = "boot/firmware/cmdline.txt"


def fingerprint(system, folder="/"):
    found = system.run(f"find {folder} -xdev ! -type d -printf '%p %s %T@ %m %u %l\\n'")
    return set(found.stdout.splitlines())


@pytest.fixture
def system(installed, tmp_path):
    """An installed system whose host has stored something."""
    with installed.copy(tmp_path / "copy") as copy:
        (copy / "home/host/quiz.csv").write_text("question,answer\nHow many nights?,8\n")
        copy.run("cd /home/host && partytable deck import quiz.csv", user="host")
        yield copy


def test_a_dry_run_tells_all_and_changes_nothing(workshop):
    system = System.fresh(workshop / "untouched")
    before = fingerprint(system)
    told = system.install("--dry-run").stdout
    for step in ("apt-get install", "useradd", "pip install", "systemctl enable", "cmdline.txt"):
        assert step in told
    system.run(f"{CLONE}/systemd/install --dry-run", user="host")
    assert "with sudo" in system.run(f"{CLONE}/systemd/install", user="host", check=False).stdout
    assert system.install("--dry-rum", check=False).returncode == 2
    assert system.install("--uninstall").stdout == "Nothing to do.\n"
    assert fingerprint(system) == before


def test_lgpio_is_taken_where_apt_has_it_and_is_no_loss_where_it_fails(system):
    assert "lgpio" not in system.install("--dry-run").stdout
    # Raspberry Pi OS's own list offers it. Here, nothing is there to download.
    offer = (
        "Package: python3-rpi-lgpio\nVersion: 0.6\nArchitecture: all\nFilename: no.deb\nSize: 1\n"
    )
    (system / "srv/Packages").write_text(offer)
    (system / "etc/apt/sources.list").write_text("deb [trusted=yes] file:/srv ./\n")
    system.run("apt-get update")
    assert "going on without python3-rpi-lgpio" in system.install().stdout


def test_it_installs_the_tested_versions(installed):
    listed = installed.run("/opt/partytable/current/bin/pip list --local --format freeze").stdout
    versions = {line.lower().replace("_", "-") for line in listed.split()}
    assert {pin.partition("==")[0] for pin in versions - set(pins.pinned())} == {
        "partytable",
        "pip",
    }


def test_a_second_run_changes_nothing(installed):
    before = fingerprint(installed)
    assert installed.install().stdout == "Nothing to do.\n"
    assert fingerprint(installed) == before


def test_the_boot_file_is_backed_up_and_stays_one_line(installed):
    original = (installed / f"{CMDLINE}.backup-1").read_text()
    assert (installed / CMDLINE).read_text() == original.strip() + " consoleblank=0\n"


@pytest.mark.parametrize("own", ["", " video=HDMI-A-1:1280x720@60D"], ids=["as left", "edited"])
def test_an_upgrade_takes_out_the_words_that_forced_the_connector(system, own):
    video, rest = "video=HDMI-A-1:1920x1080@60D", "vc4.force_hotplug=1 consoleblank=0"
    (system / "opt/partytable/cmdline-words").write_text(f"{video} {rest} \n")
    (system / CMDLINE).write_text(f"rootwait{own or ' ' + video} {rest} quiet\n")
    told = system.install().stdout
    assert (system / CMDLINE).read_text() == f"rootwait{own} consoleblank=0 quiet\n"
    assert ("forces an HDMI port" in told) == bool(own)
    assert (system / "opt/partytable/cmdline-words").read_text().split() == ["consoleblank=0"]


def test_systemd_finds_no_fault_in_the_unit(installed):
    units = "partytable.service partytable-console.service partytable-country@GB.service"
    units += " partytable-accounts.service partytable-stick@sda1.service"
    assert installed.run(f"systemd-analyze verify --man=no {units}").stdout == ""


def test_the_host_and_the_service_share_one_store_and_nobody_else_does(system):
    system.run("partytable backup /tmp/b.zip && partytable restore /tmp/b.zip")  # as with sudo
    assert "quiz" in system.run("partytable deck list", user="partytable").stdout
    assert system.run("find /var/lib/partytable ! -writable", user="partytable").stdout == ""
    assert "only the group" in system.run("partytable games", user="nobody", check=False).stdout


def test_an_upgrade_keeps_the_store_and_added_games_and_a_failed_one_keeps_the_old_program(system):
    store, old = fingerprint(system, "/var/lib/partytable"), fingerprint(system, "/opt")
    loaded_late = system / f"{CLONE}/pi/partytable/remote/jobs/broken.py"
    loaded_late.write_text("import a_library_that_is_not_there\n")
    told = system.install(check=False).stdout
    assert "a_library_that_is_not_there" in told and "still runs" in told
    assert fingerprint(system, "/opt") == old

    loaded_late.unlink()
    (system / f"{CLONE}/pi/partytable/__init__.py").write_text("UPGRADED = True\n")
    example = next((system / CLONE).glob("examples/*/pyproject.toml")).parent.name
    pip = f"/opt/partytable/current/bin/pip install --quiet {CLONE}/examples/{example}"
    system.run(pip, **system.sudos_variables())
    game = next(system.root.glob(f"opt/partytable/release-*/lib/*/*/{example}/__init__.py"))
    working = game.read_text()
    game.write_text("from partytable.api import a_name_that_is_gone\n")
    told = system.install(check=False).stdout
    assert f"do not load in the new release: {example}" in told and "still runs" in told

    game.write_text(working)
    system.install()
    system.run(f"partytable simulate {example} --players 2")
    system.run("/opt/partytable/current/bin/python -c 'from partytable import UPGRADED'")
    assert len(list((system / "opt/partytable").glob("release-*"))) == 1
    assert fingerprint(system, "/var/lib/partytable") == store


def test_an_upgrade_forgets_the_sound_card_that_was_chosen_for_one_model(system):
    (folder := system / "etc/systemd/system/partytable.service.d").mkdir()
    (folder / "sound.conf").write_text("[Service]\nEnvironment=ALSA_CARD=vc4hdmi0\n")
    system.install()
    assert not folder.exists()


def test_uninstalling_leaves_only_the_store_and_the_hosts_own_edits(system):
    store = fingerprint(system, "/var/lib/partytable")
    original = (system / f"{CMDLINE}.backup-1").read_text()
    (system / CMDLINE).write_text((system / CMDLINE).read_text().strip() + " quiet\n")
    before = fingerprint(system)
    system.install("--uninstall --dry-run")
    assert fingerprint(system) == before

    system.install("--uninstall")
    assert system.run("find /etc /opt /usr -name '*partytable*'").stdout == ""
    assert (system / CMDLINE).read_text() == original.strip() + " quiet\n"
    assert (system / f"{CMDLINE}.backup-2").exists()
    assert fingerprint(system, "/var/lib/partytable") == store
