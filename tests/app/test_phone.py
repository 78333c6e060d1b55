"""Switching the phone page on and off. The network is pretended, and is always loopback."""

import logging
import os
import subprocess
import sys
import zipfile
from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from partytable.app import phone
from partytable.errors import BadInput
from partytable.remote import addresses
from partytable.store import backups
from partytable.store.database import Store
from partytable.table.views.evening import Page
from partytable.table.views.view import View
from tests.remote.phones import Phone, eventually


@pytest.fixture
def box(home, monkeypatch):
    states = SimpleQueue()
    loop = SimpleNamespace(
        view=View(Page("")), watchers=[], listeners=[], order=None, put=states.put
    )

    def told():
        box.switch.poll()
        return None if states.empty() else states.get()

    box = SimpleNamespace(address="127.0.0.1", loop=loop, told=told)
    monkeypatch.setattr(addresses, "home_address", lambda: box.address)
    monkeypatch.setattr(phone, "USUAL_PORT", 0)
    box.switch = phone.PhoneSwitch(loop, home, None)
    yield box
    box.switch.close()
    assert loop.watchers == []


def asked(box, what):
    box.switch.carry_out(what)
    return box.told()


def role(url):
    return Phone(url).get("about").ok["role"]


def hosts_url(box, state):
    return f"{state.url.rsplit('/', 2)[0]}/{box.switch._keys.host}/"


def test_a_new_key_shuts_out_the_guests_and_the_host(box):
    state = asked(box, "phone-on")
    old = hosts_url(box, state), state.url
    assert [role(url) for url in old] == ["host", "guest"]
    new = asked(box, "phone-new-key")
    assert [Phone(url).get("").status for url in old] == [403, 403]
    assert (role(hosts_url(box, new)), role(new.url)) == ("host", "guest")


def test_no_hosts_key_outlives_its_run(box, home):
    """So a host's code that an earlier release put on the TV opens nothing."""
    old = hosts_url(box, asked(box, "phone-on"))
    box.switch.close()
    box.switch = phone.PhoneSwitch(box.loop, home, None)
    box.switch.serve("127.0.0.1", Phone(old).url.port)
    box.told()
    assert Phone(old).get("").status == 403


def test_off_closes_the_port_and_on_again_has_new_keys(box):
    first = asked(box, "phone-on")
    off = asked(box, "phone-off")
    assert (off.on, off.url) == (False, None)
    with pytest.raises(ConnectionRefusedError):
        Phone(first.url).get("")
    assert role(asked(box, "phone-on").url) == "guest"
    assert Phone(first.url).get("").status == 403


def test_the_codes_follow_the_network(box):
    box.address = None
    waiting = asked(box, "phone-on")
    assert (waiting.on, waiting.url, waiting.problem) == (True, None, None)
    for box.address in ("127.0.0.1", None, "localhost"):
        if box.address is None:
            assert box.told().url is None
        else:
            url = eventually(lambda: box.told().url)
            assert (Phone(url).url.hostname, role(url)) == (box.address, "guest")


def test_if_the_usual_port_is_taken_another_serves(box):
    with addresses.listen("127.0.0.1", 0) as other:
        box.switch._port = other.getsockname()[1]
        assert role(asked(box, "phone-on").url) == "guest"


def test_a_server_that_fails_is_reported_and_can_be_switched_on_again(box, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("partytable.remote.server.Server._run", lambda self: None)
        box.switch.carry_out("phone-on")
        assert "failed" in eventually(lambda: (state := box.told()) and state.problem)
    box.switch.carry_out("phone-on")
    assert role(eventually(lambda: box.told().url)) == "guest"


def test_no_key_reaches_the_journal_the_log_or_a_backup(box, home, capfd, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("JOURNAL_STREAM", "{0.st_dev}:{0.st_ino}".format(os.fstat(2)))
    box.switch.serve("127.0.0.1", 0)
    state = box.told()
    for url in hosts_url(box, state), state.url:
        assert Phone(url).get("nothing").status == 404
        assert Phone(url).post("select", state=0, path=[]).status == 500  # this table is not there
    Store.open(home).close()
    backups.backup(home, home / "stick.zip")
    with zipfile.ZipFile(home / "stick.zip") as backup:
        saved = repr([backup.read(name) for name in backup.namelist()])
    journal, keys = capfd.readouterr().err, box.switch._keys
    assert f":{Phone(state.url).url.port}/" in journal and "Traceback" in caplog.text
    assert not any(key in journal + caplog.text + saved for key in (keys.host, keys.guest))


def test_remote_prints_the_hosts_address_and_then_the_one_on_the_tv(box, capsys, monkeypatch):
    monkeypatch.setenv("JOURNAL_STREAM", "0:0")  # inherited from a desktop's session
    box.switch.serve("127.0.0.1", 0)
    state = box.told()
    host = hosts_url(box, state)
    assert capsys.readouterr() == ("", f"Phone page: {host}\nFor guests: {state.url}\n")
    assert (role(host), role(state.url)) == ("host", "guest")


def test_a_busy_port_or_a_bad_address_is_bad_input(box):
    with addresses.listen("127.0.0.1", 0) as other, pytest.raises(BadInput, match="already in use"):
        box.switch.serve(*other.getsockname())
    with pytest.raises(BadInput, match="no address or known name"):
        box.switch.serve("x" * 64, 0)  # too long for a name, so nothing is looked up


def test_the_web_framework_is_loaded_only_when_used():
    heavy = {"asyncio", "psutil", "starlette", "uvicorn"}
    script = f"import sys, partytable.app.phone; print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []


def restart(box, home):
    box.switch.close()
    box.switch = phone.PhoneSwitch(box.loop, home, None)


def test_nothing_listens_until_the_host_has_chosen_phones_and_then_the_address_lasts(box, home):
    assert box.told() is None and box.switch._listening is None
    first = asked(box, "phone-on")
    restart(box, home)
    assert box.told().url == first.url and role(first.url) == "guest"
    assert (home / phone.MEMORY).stat().st_mode & 0o077 == 0
    renewed = asked(box, "phone-new-key")
    restart(box, home)
    assert box.told().url == renewed.url != first.url
    asked(box, "phone-off")
    restart(box, home)
    assert box.told() is None and box.switch._listening is None


def test_remote_keeps_the_guests_key_but_leaves_the_next_start_silent(box, home):
    box.switch.serve("127.0.0.1", 0)
    first = box.told()
    restart(box, home)
    assert box.told() is None and box.switch._listening is None
    box.switch.serve("127.0.0.1", Phone(first.url).url.port)
    assert box.told().url == first.url


@pytest.mark.parametrize("stored", [b"", b"\xff", b'{"guest_key": "", "port": 1, "chosen": true}'])
def test_with_a_damaged_memory_the_page_is_off(box, home, stored):
    home.mkdir(exist_ok=True)
    (home / phone.MEMORY).write_bytes(stored)
    restart(box, home)
    assert box.told() is None and box.switch._listening is None
    assert role(asked(box, "phone-on").url) == "guest"
