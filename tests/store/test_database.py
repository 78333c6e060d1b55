import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from partytable.decks.card import Pack, Tag
from partytable.errors import BadInput
from partytable.remote.fields import Refusal
from partytable.store import connection, schema
from partytable.store.database import Store
from partytable.store.faults import Damaged, PacksChanged
from partytable.store.home import STORE
from partytable.store.home import home as find_home
from partytable.table.saved.snapshot import (
    CardSeen,
    DocumentWritten,
    GameEnded,
    GameWritten,
    SavedGame,
    Snapshot,
    TagBound,
    TagRemoved,
)
from tests.store.samples import (
    FLIP,
    HEADER,
    PROMPT,
    QUESTION,
    SUMMARY,
    TAG,
    add_cards,
    edit,
    fill,
    stored,
)


@pytest.fixture
def store(home):
    with Store.open(home) as opened:
        yield opened


def test_everything_comes_back(home):
    fill(home)
    assert stored(home) == Snapshot(
        documents={"settings": {"volume": 3}},
        packs=(Pack("family", (QUESTION, PROMPT)),),
        tags={TAG.uid: TAG},
        seen=(QUESTION.id,),
        unfinished=SavedGame("open", (HEADER, FLIP, FLIP), {"seats": [0, 3]}),
    )


def test_the_home_is_the_named_one_or_the_platforms(home, monkeypatch):
    assert find_home() == home
    monkeypatch.setenv("PARTYTABLE_HOME", "")
    assert find_home().name == "partytable"


def test_a_home_may_have_any_name(tmp_path):
    folder = tmp_path / "what? #1 100% שלום"
    assert fill(folder) == stored(folder)
    assert (folder / STORE).exists()


def test_commits_reach_the_disk(home):
    db = connection.for_writing(home / STORE, may_create=True)
    assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    assert db.execute("PRAGMA synchronous").fetchone() == (2,)
    db.close()


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=12))
def test_a_record_follows_actions_and_undos(store, steps):
    lines = [HEADER]
    writes = [GameWritten("g", 0, (HEADER,))]
    for step, (undone, added) in enumerate(steps):
        keep = max(1, len(lines) - undone)
        new = tuple({"step": step, "n": n} for n in range(added))
        lines[keep:] = new
        writes.append(GameWritten("g", keep, new))
    store.apply(writes)
    assert store.record("g") == tuple(lines)


def test_undoing_the_last_action_reopens_a_game_with_its_notes(store):
    store.apply([GameWritten("g", 0, (HEADER, FLIP), {"n": 1}), GameEnded("g", SUMMARY)])
    assert store.snapshot().unfinished is None
    store.apply([GameWritten("g", 1, ())])
    assert store.snapshot().unfinished == SavedGame("g", (HEADER,), {"n": 1})


def test_a_record_never_gets_a_hole(store):
    store.apply([GameWritten("g", 0, (HEADER,)), GameWritten("g", 2, (FLIP,))])
    store.apply([GameWritten("unknown", 5, (FLIP,))])
    assert store.record("g") == (HEADER,)
    assert [game.id for game in store.games()] == ["g"]


def test_games_keep_their_order_when_the_wall_clock_jumps_back(store, monkeypatch):
    store.apply([GameWritten("first", 0, (HEADER,))])
    monkeypatch.setattr("time.time", lambda: 0)
    store.apply([GameWritten("second", 0, (HEADER,))])
    assert [game.id for game in store.games()] == ["second", "first"]
    assert store.snapshot().unfinished.id == "second"


def test_a_batch_is_all_or_nothing(store):
    with pytest.raises(TypeError):
        store.apply([CardSeen("a"), DocumentWritten("bad", {"x": object()})])
    assert store.snapshot() == Snapshot()


def test_a_card_seen_again_goes_to_the_back(store):
    store.apply(map(CardSeen, "abcac"))
    assert store.snapshot().seen == ("b", "a", "c")


def test_tags_are_rebound_and_removed(store):
    other = Tag("AC8C5E0A", "pot-o-gelt", effect=PROMPT.effect)
    store.apply([TagBound(replace(other, deck="spin-class")), TagBound(TAG), TagBound(other)])
    store.apply([TagRemoved(TAG.uid)])
    assert store.tags() == {"AC8C5E0A": other}


def test_a_card_is_stored_once_whatever_pack_brings_it(store):
    for name, cards in [("a", [QUESTION, QUESTION]), ("a", [QUESTION]), ("c", [])]:
        add_cards(store, name, cards)
        assert store.packs() == (Pack("a", (QUESTION,)),)
    add_cards(store, "a", [QUESTION, PROMPT])
    assert store.packs() == (Pack("a", (QUESTION, PROMPT)),)
    for smaller in (Pack("a", (PROMPT,)), Pack("a", ())):
        known = store.packs()
        store.save_packs(known, [smaller])
        with pytest.raises(PacksChanged):
            store.save_packs(known, [smaller])
    assert store.packs() == ()
    with pytest.raises(BadInput, match="another name"):
        add_cards(store, "builtin", [QUESTION])


def test_a_corrected_card_keeps_its_place_and_its_sticker(home, store):
    fill(home)
    corrected = replace(QUESTION, text="How many candles?", deck="spin-class")
    edit(home, "family", QUESTION, text=corrected.text, deck=corrected.deck)
    assert store.packs() == (Pack("family", (corrected, PROMPT)),)
    assert store.tags() == {TAG.uid: Tag(TAG.uid, "spin-class", QUESTION.id)}
    assert store.packs()[0].cards[0].id == QUESTION.id
    with pytest.raises(Refusal, match="in the meantime"):
        edit(home, "family", QUESTION)
    with pytest.raises(Refusal, match="already has that card"):
        edit(home, "family", corrected, deck=PROMPT.deck, text=PROMPT.text, answer="", choices=[])


def test_a_pack_keeps_its_place_and_only_its_changed_rows_are_written(store):
    cards = [replace(QUESTION, text=f"Why {n}?") for n in range(50)]
    add_cards(store, "a", cards)
    add_cards(store, "b", [PROMPT])
    before = store._db.total_changes
    store.save_packs(store.packs(), [Pack("a", (*store.packs()[0].cards[1:], QUESTION))])
    assert store._db.total_changes - before == 3  # one card goes, one comes, and the revision
    assert store.packs() == (Pack("a", (*cards[1:], QUESTION)), Pack("b", (PROMPT,)))


def test_text_that_is_not_unicode_is_no_crash(store):
    card = replace(QUESTION, text="half \ud83d an emoji \0")
    add_cards(store, "caf\udce9", [card])
    assert store.packs() == (Pack("caf?", (card,)),)
    assert store.record("\udce9") == ()


@pytest.mark.parametrize("garbled", [{"effect": {"reward": "\ud83d"}}, {"\ud83d": 1}])
def test_half_an_emoji_where_no_text_belongs_is_damage(store, garbled):
    add_cards(store, "a", [PROMPT])
    row = json.dumps(asdict(PROMPT) | garbled)
    store._db.execute("UPDATE cards SET card = ?", (row,))
    with pytest.raises(Damaged):
        store.packs()


def test_whatever_was_written_is_not_taken_for_damage(store):
    store.apply([GameWritten("g", 0, ({"name": "\ud83d\0"},), {"best": float("inf")})])
    store.verify()
    assert store.snapshot().unfinished.notes == {"best": float("inf")}


def test_many_may_create_and_write_one_store_at_once(home):
    def write(name):
        with Store.open(home) as store:
            store.apply([CardSeen(name)])

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(write, "abcdef"))
    assert sorted(stored(home).seen) == list("abcdef")


def test_the_start_does_the_same_work_however_many_games_there_are(home, monkeypatch):
    steps = []
    connect = connection.connect

    def counting(*arguments):
        db = connect(*arguments)
        db.set_progress_handler(lambda: steps.append(1), 1)
        return db

    def work_after(games):
        with Store.open(home) as store:
            store.apply(GameWritten(f"{games}-{n}", 0, (HEADER, FLIP)) for n in range(games))
        steps.clear()
        with monkeypatch.context() as patch:
            patch.setattr(connection, "connect", counting)
            stored(home)
        return len(steps)

    assert 0 < work_after(2) == work_after(2000)


def test_an_older_store_is_migrated_whole(home, monkeypatch):
    before = fill(home)
    monkeypatch.setattr(schema, "STEPS", [*schema.STEPS, ("ALTER TABLE games ADD place TEXT",)])
    with Store(connection.for_reading(home / STORE), home / STORE) as on_a_read_only_disk:
        on_a_read_only_disk.verify()
    with Store.open(home) as store:
        store.verify()
        assert store.snapshot() == before


def test_a_migration_that_fails_leaves_the_old_format(home, monkeypatch):
    before = fill(home)
    with monkeypatch.context() as patch:
        patch.setattr(schema, "STEPS", [*schema.STEPS, ("DELETE FROM cards", "nonsense")])
        with pytest.raises(Damaged) as raised:
            Store.open(home)
    assert isinstance(raised.value.__cause__, sqlite3.OperationalError)
    assert stored(home) == before


def test_a_pack_is_saved_although_another_has_changed_meanwhile(home):
    photo = replace(QUESTION, picture=f"{'a' * 32}.jpg")
    with Store.open(home) as store:
        add_cards(store, "a", [QUESTION])
        known = store.packs()
        store.save_packs(known, [Pack("b", (photo,))], {photo.picture: b"photo"})
        with pytest.raises(BadInput, match="just been changed"):
            store.save_packs(known, [Pack("b", (PROMPT,))])
        store.save_packs(known, [Pack("a", (PROMPT,))])
        assert store.packs() == (Pack("b", (photo,)), Pack("a", (PROMPT,)))
        assert store.media([photo.picture]) == {photo.picture: b"photo"}
