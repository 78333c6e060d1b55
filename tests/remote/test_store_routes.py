"""Uploads and downloads, through real child processes."""

import asyncio
import os
import sys

import pytest

from partytable.remote import job_runner as workshop
from partytable.remote import limits
from partytable.remote.fields import Refusal
from partytable.remote.transfers import Transfers
from partytable.store.database import Store
from tests.decks.media_files import recording
from tests.remote.phones import PATIENCE

QUIZ = b"question,answer\nWho?,Judah\nWhere?,Modiin\nWhen?,\n"


def test_a_deck_is_previewed_and_then_imported_once(party, home):
    file = party.host.upload("deck", QUIZ).ok["file"]
    preview = party.host.post("examine", file=file).ok
    assert [card["answer"] for card in preview["cards"]] == ["Judah", "Modiin"]
    assert preview["left_out"]["shown"] == [{"line": 4, "text": "Line 4: no answer to “When?”."}]
    assert party.host.post("import", file=file, pack="Ours").ok == {
        "pack": "Ours",
        "added": 2,
        "changed": 0,
    }
    assert party.host.post("import", file=file, pack="Ours").status == 410
    with Store.open(home) as store:
        assert [card.answer for card in store.packs()[0].cards] == ["Judah", "Modiin"]


def test_a_phone_gets_a_games_own_drawings(party):
    assert party.phone().get("art/flame.svg").status == 200


def test_any_phone_gets_a_cards_sound_whole_or_in_parts(party):
    file = party.host.upload("media", recording(), "Eiffel.wav").ok["file"]
    path = "media/" + party.host.post("add-media", file=file, kind="sound").ok["id"]
    guest = party.phone()
    whole, part = guest.get(path), guest.get(path, range="bytes=1-2")
    assert whole.headers["content-type"] == "audio/mpeg"
    assert b"Eiffel" not in whole.body + whole.headers.as_bytes()
    assert (part.status, part.body) == (206, whole.body[1:3])
    assert part.headers["content-range"] == f"bytes 1-2/{len(whole.body)}"
    assert guest.get(path, range="bytes=99999-").status == 416
    assert guest.get(f"media/{'0' * 32}.mp3").status == 404
    assert guest.post("add-media", file=file, kind="sound").status == 404


def test_a_backup_comes_back_only_once_the_pads_agree(party):
    host = party.host
    download = host.get("download/" + host.post("backup").ok["file"])
    assert download.headers["content-disposition"].startswith('attachment; filename="partytable-')
    file = host.upload("backup", download.body).ok["file"]
    for key, status, restored in [("no", 409, []), ("yes", 200, [download.body])]:
        asking = party.meanwhile(lambda: host.post("restore", file=file))
        assert host.post("restore", file=file).status == 410
        assert party.restored == []
        with party.pads() as evening:
            evening.choose(key)
        assert (asking.result(PATIENCE).status, party.restored) == (status, restored)


def test_the_shelf_keeps_only_a_few_whole_files(tmp_path):
    shelf, files = Transfers(tmp_path), []
    for _ in range(limits.FILES_KEPT + 1):
        with shelf.adding("quiz.csv") as file:
            file.touch()
        files.append(file)
    with pytest.raises(Refusal), shelf.adding("half.csv") as file:
        file.touch()
        raise Refusal("cut short")
    assert set(tmp_path.iterdir()) == set(files[1:])
    for name in (files[0].name, "../home"):
        with pytest.raises(Refusal):
            shelf.find(name)


def test_an_upload_whose_use_fails_does_not_stay_on_the_disk(tmp_path):
    transfers = Transfers(tmp_path)
    with transfers.adding("quiz.csv") as file:
        file.write_bytes(QUIZ)
    with pytest.raises(OSError, match="full"), transfers.consuming(file.name):
        raise OSError("the disk is full")
    assert not file.exists()


def test_jobs_beyond_the_queue_or_the_time_limit_are_refused(home, monkeypatch):
    monkeypatch.setattr(workshop, "COMMAND", (sys.executable, "-c", "import time; time.sleep(999)"))
    for name, value in {"JOBS_AT_ONCE": 1, "JOBS_WAITING": 1, "LONGEST_JOB": 0.01}.items():
        monkeypatch.setattr(limits, name, value)

    async def three():
        shop = workshop.JobRunner(home)
        return await asyncio.gather(*(shop.run("x", {}) for _ in "abc"), return_exceptions=True)

    assert [refusal.status for refusal in asyncio.run(three())] == [503, 503, 429]


def test_a_job_gives_way_to_the_table(home, monkeypatch):
    script = (
        "import os, runpy; from partytable.remote.jobs import history;"
        "history.nice = lambda job: {'nice': os.nice(0), 'session': os.getsid(0)};"
        "runpy.run_module('partytable.remote.jobs', run_name='__main__')"
    )
    monkeypatch.setattr(workshop, "COMMAND", (sys.executable, "-c", script))
    job = asyncio.run(workshop.JobRunner(home).run("history.nice", {}))
    assert job["nice"] == min(os.nice(0) + 10, 19)
    assert job["session"] != os.getsid(0)


def test_files_that_come_together_share_the_limit_of_a_deck(party, monkeypatch):
    host = party.host
    into = host.post("zip", file=host.upload("deck", QUIZ).ok["file"]).ok["file"]
    monkeypatch.setattr("partytable.remote.limits.DECK_BYTES", 1000)
    picture = host.upload("deck", b"x" * 900, "large.png").ok["file"]
    assert host.post("zip", file=picture, into=into).status == 413
    assert len(host.post("examine", file=into).ok["cards"]) == 2
