"""A phone without a browser, and the real server in front of an evening on a virtual clock."""

import json
import secrets
import threading
import time
from concurrent.futures import Future
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from itertools import count
from urllib.parse import urlsplit

from msgspec.structs import replace
from websockets.sync.client import connect

from partytable.decks.card import TRIVIA_DECKS, Card, Pack
from partytable.remote import addresses
from partytable.remote.access import Keys, TableAccess
from partytable.remote.server import Server
from partytable.signals.phones import PhoneTouch
from partytable.table.messages import Command, Reply
from partytable.table.saved.snapshot import Snapshot
from tests.table.evening import BLUE, GREEN, RED, Evening, shipped

PATIENCE = 300
"""Only ever waited out by a test that fails."""
OPEN_QUESTIONS = Pack(
    "aloud",
    tuple(
        Card(deck, f"Question {n} of {deck}?", f"Hush-hush {deck} {n}")
        for deck in TRIVIA_DECKS
        for n in range(9)
    ),
)


def eventually(condition):
    give_up = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.01)
    return result


def aloud(questions=OPEN_QUESTIONS, **settings):
    """An evening where the spin is entered by pad, and every question is answered aloud."""
    snapshot = Snapshot(packs=(shipped(), questions))
    return Evening(snapshot=snapshot, spinner="die", packs_left_out=["builtin"], **settings)


def ask_red(evening):
    """From the main menu to a question for Red, which Blue reads."""
    evening.choose("gelt", "starter", f"seat-{RED}", "start")
    evening.until(lambda: "hey" in evening.keys)
    evening.choose("hey")
    evening.until(lambda: evening.view.secret)
    return evening


@dataclass
class Answer:
    status: int
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def ok(self):
        assert self.status == 200, self.body
        return self.json

    @property
    def refusal(self):
        assert self.status >= 400, self.body
        return self.json["refusal"]


class Phone:
    def __init__(self, url):
        self.url = urlsplit(url)
        self.ticket = secrets.token_hex(16)

    def connect(self):
        return closing(HTTPConnection(self.url.netloc, timeout=PATIENCE))

    def send(self, method, path, body=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        with self.connect() as connection:
            target = path if path.startswith("/") else self.url.path + path
            connection.request(method, target, body, {"seat-ticket": self.ticket, **headers})
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    def get(self, path, **headers):
        return self.send("GET", path, **headers)

    def post(self, path, /, **fields):
        return self.send("POST", path, json.dumps(fields), content_type="application/json")

    def claim(self, seat):
        return self.post("claim", seat=seat)

    def socket(self, **options):
        address = f"ws://{self.url.netloc}{self.url.path}socket?ticket={self.ticket}"
        return connect(address, proxy=None, open_timeout=PATIENCE, **options)

    def select(self, *path, state=None):
        return self.post("select", state=self.table["state"] if state is None else state, path=path)

    def upload(self, kind, data, title="quiz.csv"):
        path = f"upload-{kind}?title={title}"
        return self.send("POST", path, data, content_type="application/octet-stream")

    @property
    def table(self):
        return self.get("state").ok


class Party:
    def __init__(self, home, evening=None):
        self.evening = evening or aloud().seat(RED, BLUE, GREEN)
        self.restored = []
        self.waiting = {}
        """The orders that have no reply yet."""
        self._tickets, self._lock = count(), threading.Lock()
        self.watchers = self.evening.watchers
        link = TableAccess(
            lambda: self.evening.view,
            self.watchers,
            [],
            self._put,
            self._order,
            home,
            lambda path: self.restored.append(path.read_bytes()),
        )
        listener, self.keys = addresses.listen("127.0.0.1", 0), Keys()
        self.port = listener.getsockname()[1]
        self.server = Server(listener, "127.0.0.1", self.keys, link)
        self.host = self.phone(self.keys.host)

    def close(self):
        self.server.stop()

    def phone(self, key=None):
        return Phone(addresses.url("127.0.0.1", self.port, key or self.keys.guest))

    @contextmanager
    def pads(self):
        with self._lock:
            yield self.evening
            for output in self.evening.outputs:
                if isinstance(output, Reply) and output.ticket in self.waiting:
                    self.waiting.pop(output.ticket).set_result(output)

    def _put(self, signal):
        """The evening's clock is not the server's, so no race can be run here."""
        if isinstance(signal, PhoneTouch):
            with self.pads() as evening:
                evening.send(replace(signal, t=evening.now))

    def _order(self, order):
        with self.pads() as evening:
            ticket = next(self._tickets)
            reply = self.waiting[ticket] = Future()
            evening.send(Command(evening.now, ticket, order))
        return reply

    def meanwhile(self, request):
        """Makes a request that waits for the pads. Returns its future, once the table has it."""
        answer = in_background(request)
        eventually(lambda: self.waiting or answer.done())
        return answer

    def guest_at(self, seat, phone=None):
        phone = phone or self.phone()
        claim = self.meanwhile(lambda: phone.claim(seat))
        with self.pads() as evening:
            evening.hold(seat)
        assert claim.result(PATIENCE).ok == {}
        return phone

    def ask_red(self):
        with self.pads() as evening:
            return ask_red(evening).view


def party_rules(party):
    with party.pads() as evening:
        evening.table.room.saved.set(*evening.table.games["gelt"].party)


def in_background(call):
    result = Future()

    def run():
        try:
            result.set_result(call())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return result
