import random

import pytest

from partytable.signals.events import MS, SECOND, ReaderState, Scan
from partytable.signals.reader import BACKLOG_TIME, LONGEST_LINE, Link, body_of, is_phone
from tests.devices.cable import line_of

UID = "0419EEB2757181"
CARD = line_of(f"CARD {UID}")
HELLO = line_of("HELLO 1")


def heard(*arrivals):
    """UIDs and states, from (milliseconds after opening, bytes)."""
    link = Link(0)
    signals = [signal for ms, data in arrivals for signal in link.feed(data, ms * MS)]
    return [s.uid if isinstance(s, Scan) else s.state for s in signals]


def test_the_checksum_is_the_xor_of_the_body():
    assert line_of("HELLO 1") == b"HELLO 1*53\r\n"
    assert body_of(b"HELLO 1*53") == body_of(b"HELLO 1*53\r") == "HELLO 1"


@pytest.mark.parametrize("uid", ["AC8C5E0A", "00000000", UID, "0400A1B2C3D4E5F60700"])
def test_a_scan_carries_the_whole_uid_and_its_time(uid):
    signals = Link(0).feed(line_of(f"CARD {uid}"), SECOND)
    assert signals == [ReaderState(SECOND, "ready"), Scan(SECOND, uid)]


def test_half_lines_wait_for_their_other_half():
    assert heard((1000, CARD[:9]), (1500, b""), (2000, CARD[9:])) == ["ready", UID]


@pytest.mark.parametrize(
    "junk",
    [
        CARD.replace(b"81*", b"80*"),
        f"CARD {UID}\n".encode(),
        b"\xff\x00\xfe*\n\n\r\n*00\n",
        b"Traceback (most recent call last):\r\n",
        b"A" * 100_000 + CARD,
        line_of("CARD 0419EEB275"),
        line_of("CARD 0419EEBZ"),
        line_of("CARD"),
        line_of(f"TEMPERATURE {UID}"),
        line_of("ERROR weather"),
    ],
    ids=lambda junk: repr(junk[:24]),
)
def test_junk_is_ignored_and_the_next_line_counts(junk):
    assert heard((1000, junk)) == []
    assert heard((1000, junk), (1100, CARD)) == ["ready", UID]


def test_an_endless_line_takes_no_room_and_its_tail_is_no_scan():
    link = Link(0)
    for _ in range(100):
        link.feed(b"A" * 4096, SECOND)
    assert len(repr(vars(link))) < 4 * LONGEST_LINE
    assert link.feed(CARD, SECOND) == []


def test_no_flipped_bit_makes_a_scan():
    for at in range(len(CARD)):
        for bit in range(8):
            broken = bytearray(CARD)
            broken[at] ^= 1 << bit
            assert heard((1000, bytes(broken))) == []


@pytest.mark.parametrize("seed", range(30))
def test_every_good_line_among_noise_counts_once_however_it_is_cut(seed):
    rng = random.Random(seed)
    stream, sent = b"", []
    for _ in range(60):
        sent.append(rng.randbytes(rng.choice((4, 7, 10))).hex().upper())
        line = line_of(f"CARD {sent[-1]}")
        noise = rng.choice((b"", rng.randbytes(rng.randrange(400)), line[: rng.randrange(12)]))
        stream += noise + b"\n" + rng.choice((line, line.replace(b"\r", b"")))
    cuts = sorted(rng.sample(range(len(stream)), 300))
    pieces = [stream[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    assert heard(*((1000, piece) for piece in pieces)) == ["ready", *sent]


@pytest.mark.parametrize("data", [CARD, HELLO + CARD, CARD + HELLO, HELLO + HELLO + CARD])
def test_a_scan_just_after_opening_is_kept(data):
    assert heard((1, data), (BACKLOG_TIME // MS, b"")) == ["ready", UID]


def test_the_picos_own_backlog_is_dropped_up_to_its_last_hello():
    stale = line_of("CARD AC8C5E0A")
    arrivals = (20, b"O 1*53\r\n" + stale + HELLO), (22, HELLO + CARD), (300, b"")
    assert heard(*arrivals) == ["ready", UID]


def test_a_host_that_stalled_loses_no_scan():
    assert heard((100, HELLO), (5000, CARD + HELLO * 4)) == ["ready", UID]


def test_unplugging_at_once_keeps_the_scan():
    link = Link(0)
    link.feed(CARD, MS)
    assert link.close(2 * MS) == [Scan(2 * MS, UID), ReaderState(2 * MS, "absent")]


@pytest.mark.parametrize(("word", "state"), [("crowd", "crowd"), ("reader", "fault")])
def test_trouble_lasts_while_it_is_repeated(word, state):
    beat = line_of(f"ERROR {word}") + HELLO
    assert heard((1000, beat), (2000, beat), (3000, beat)) == [state]
    assert heard((1000, beat), (2000, HELLO)) == [state, "ready"]
    assert heard((1000, beat), (1200, CARD), (2000, HELLO)) == [state, "ready", UID]


def test_a_silent_reader_is_absent_until_it_speaks():
    assert heard((1000, HELLO), (4000, b"")) == ["ready"]
    assert heard((1000, HELLO), (5000, b"noise\n"), (9000, HELLO)) == ["ready", "absent", "ready"]


def test_only_a_short_uid_starting_08_is_a_phone():
    uids = ["08A1B2C3", "08A1B2C3D4E5F6", "AC8C5E08"]
    assert [is_phone(uid) for uid in uids] == [True, False, False]
