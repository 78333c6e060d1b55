"""Who gets in, and how much they may ask for."""

import json
import re
import socket
import time
from contextlib import ExitStack, suppress

import pytest
from starlette.routing import Route
from websockets import ConnectionClosed

from partytable.remote import limits
from partytable.remote.access import Keys
from partytable.remote.site import FOLDERS, PACKAGE, router
from tests.remote.phones import PATIENCE, eventually, in_background

FILES = ["", "page/main.js", "art/logo.svg", "fonts/Fredoka-Medium.ttf"]
JSON, BYTES = "application/json", "application/octet-stream"


def routes(role):
    found = [each for each in router(role).routes if isinstance(each, Route)]
    return {("POST" if "POST" in each.methods else "GET", each.path[1:]) for each in found}


def plain_socket(party):
    return socket.create_connection(("127.0.0.1", party.port), PATIENCE)


def head(party, method, path, **headers):
    lines = [f"{method} /{party.keys.host}/{path} HTTP/1.1", "host: 127.0.0.1"]
    lines += [f"{name.replace('_', '-')}: {value}" for name, value in headers.items()]
    return "\r\n".join([*lines, "", ""]).encode()


def hung_up(connection):
    with suppress(ConnectionError):
        return connection.recv(1) == b""
    return True


def test_every_route_and_file_needs_the_key(party):
    everything = routes("host") | routes("guest") | {("GET", file) for file in FILES}
    for start in ("/", f"/{Keys().host}/", f"/{party.keys.host[:-1]}/", "/%D7%A9%FF/", "//"):
        for method, path in everything:
            assert party.host.send(method, start + path).status == 403, (start, path)


def test_the_guests_key_reaches_none_of_the_hosts_routes(party):
    hosts_own = routes("host") - routes("guest")
    assert ("POST", "browse") in hosts_own
    for method, path in hosts_own:
        assert party.phone().send(method, path, "{}", content_type=JSON).status == 404, path


def test_every_answer_keeps_the_key_and_the_page_to_itself(party):
    for path in (*FILES, "state", "nothing-here", "/"):
        answer = party.host.get(path)
        assert answer.status == {"nothing-here": 404, "/": 403}.get(path, 200)
        assert "default-src 'none'" in answer.headers["content-security-policy"]
        assert answer.headers["referrer-policy"] == "no-referrer"
        assert "set-cookie" not in answer.headers
    assert party.host.get("state").headers["cache-control"] == "no-store"


def test_an_address_typed_without_its_last_slash_works(party):
    answer = party.host.get(party.host.url.path.rstrip("/"))
    assert answer.headers["location"] == party.host.url.path


def test_files_outside_the_pages_folders_are_not_served(party):
    for path in ("page/../keys.py", "page/%2e%2e/keys.py", "art/..%2ftheme.py", "page/%00"):
        assert party.host.get(path).status == 404, path


def test_another_site_cannot_act_even_with_the_key(party):
    mute = json.dumps({"name": "mute", "was": False, "value": True})

    def status(**headers):
        return party.host.send("POST", "change", mute, **{"content_type": JSON, **headers}).status

    assert status(origin="http://other.example") == 403
    assert status(origin="null") == 403
    assert status(host="other.example", origin="http://other.example") == 403
    assert status(host="[") == 403
    assert status(content_type="text/plain") == 415
    assert party.host.table["settings"]["mute"] is False
    assert status(origin=f"http://{party.host.url.netloc}") == 200
    assert party.host.get("", host=f"localhost:{party.port}").status == 200


def test_malformed_orders_are_refused(party):
    bodies = ["", "[]", "{", "[" * 4000, '{"state": true, "path": [1]}', b"\xff", '{"state": 1}']
    for body in bodies:
        for path in ("select", "browse", "change"):
            assert party.host.send("POST", path, body, content_type=JSON).status == 400
    assert party.host.post("select", state=1, path="undo").status == 400


@pytest.mark.parametrize(
    ("path", "media_type", "most"),
    [
        ("upload-deck", BYTES, limits.DECK_BYTES),
        ("upload-backup", BYTES, limits.BACKUP_BYTES),
        ("change", JSON, limits.ORDER_BYTES),
    ],
)
def test_an_oversized_body_is_refused_before_it_is_sent(party, path, media_type, most):
    with plain_socket(party) as phone:
        phone.sendall(head(party, "POST", path, content_type=media_type, content_length=most + 1))
        assert phone.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize(("size", "status"), [(15_000, 200), (17_000, 400), (60_000, 400)])
def test_a_long_request_head_is_refused_even_in_one_piece(party, size, status):
    with plain_socket(party) as phone:
        phone.sendall(head(party, "GET", "state", padding="x" * size))
        assert phone.recv(12) == b"HTTP/1.1 %d" % status


def test_an_oversized_upload_that_hides_its_length_is_refused(party):
    answer = party.host.upload("media", iter([b"x" * limits.MB] * 21))
    assert (answer.status, answer.refusal) == (413, "That is larger than 20 MB.")
    assert party.host.upload("deck", b"small").status == 200


def test_a_stalled_upload_holds_up_only_other_uploads(party):
    with plain_socket(party) as phone:
        start = head(party, "POST", "upload-deck", content_type=BYTES, content_length=99)
        phone.sendall(start[:-2] + b"expect: 100-continue\r\n\r\n")
        assert phone.recv(12) == b"HTTP/1.1 100"
        assert party.host.upload("deck", b"x").status == 429
        assert party.host.post("change", name="mute", was=False, value=True).status == 200
    eventually(lambda: party.host.upload("deck", b"x").status == 200)


def test_a_silent_connection_is_dropped(party, monkeypatch):
    monkeypatch.setattr(limits, "SILENCE", 0.05)
    with plain_socket(party) as phone:
        phone.sendall(b"GET / HT")
        assert hung_up(phone)


@pytest.mark.system
def test_a_socket_and_a_request_that_waits_outlast_the_silence(party, monkeypatch):
    monkeypatch.setattr(limits, "SILENCE", 2.0)
    monkeypatch.setattr("partytable.signals.phones.LOST", PATIENCE * 10**9)
    with party.host.socket() as link:
        claim = party.meanwhile(lambda: party.phone().claim(0))
        time.sleep(1.5 * limits.SILENCE)
        assert link.ping().wait(PATIENCE) and not claim.done()


def test_a_request_that_takes_too_long_is_told_so(party, monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_REQUEST", 0.05)
    answer = party.phone().claim(0)
    assert (answer.status, answer.refusal) == (503, "The table stopped waiting.")


@pytest.mark.parametrize("limit", ["CONNECTIONS", "CONNECTIONS_PER_PHONE"])
def test_idle_connections_give_way_to_a_phone(party, monkeypatch, limit):
    monkeypatch.setattr(limits, "SILENCE", 10 * PATIENCE)
    monkeypatch.setattr(limits, limit, 3)
    with ExitStack() as stack:
        idlers = [stack.enter_context(plain_socket(party)) for _ in range(3)]
        assert party.host.table["seats"]
        assert hung_up(idlers[0])


def test_one_connection_too_many_is_refused_at_once(party, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_PER_PHONE", 1)
    party.meanwhile(lambda: party.phone().claim(0))
    with plain_socket(party) as phone:
        assert phone.recv(12) == b"HTTP/1.1 503"


def test_a_flood_is_refused_and_does_not_use_up_the_hosts_share(party, monkeypatch):
    monkeypatch.setattr(limits, "WINDOW", 10 * PATIENCE)
    monkeypatch.setattr(limits, "REQUESTS_PER_WINDOW", 2)
    assert [party.phone().get("state").status for _ in range(3)] == [200, 200, 429]
    assert party.host.get("state").status == 200


def test_stopping_cuts_off_phones_that_wait(party):
    claim = party.meanwhile(lambda: party.phone().claim(0))
    with party.host.socket() as link:
        party.server.stop()
        with pytest.raises(ConnectionClosed):
            while link.recv(PATIENCE):
                pass
    assert claim.exception(PATIENCE) or claim.result().status == 503
    assert party.watchers == []
    with party.pads() as evening:
        evening.tap(0)  # the reply finds nobody, and harms nothing


def test_stopping_cuts_off_phones_that_are_just_connecting(party):
    phones = []

    def keep_connecting():
        with suppress(OSError):
            while len(phones) < limits.CONNECTIONS:
                phones.append(socket.create_connection(("127.0.0.1", party.port), 5))

    assert party.host.table
    connecting = in_background(keep_connecting)
    while len(phones) < 3 and not connecting.done():
        time.sleep(0)
    party.server.stop()
    connecting.result(PATIENCE)
    assert len(phones) >= 3
    for phone in phones:
        with phone, suppress(ConnectionError):
            phone.sendall(b"G")
            assert phone.recv(99) == b""


def test_the_page_needs_nothing_from_outside_and_never_writes_markup():
    page = PACKAGE / FOLDERS["page"]
    text = "".join(file.read_text() for file in page.iterdir())
    assert not re.search(r"https?:|innerHTML|insertAdjacentHTML|document\.write", text)
    pictures = re.findall(r'art/([\w-]+)\.svg|(?:art|empty)\("([\w-]+)"', text)
    pictures += re.findall(r'"([\w-]+)"', re.search(r"const ICONS = .*", text)[0])
    assert len(pictures) > 20
    for name in map("".join, pictures):
        assert (PACKAGE / FOLDERS["art"] / f"{name}.svg").is_file(), name
